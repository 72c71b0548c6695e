package org.partisim.experiments.scenario;

import static org.partisim.core.Time.SECOND;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Invalid;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.model.profile.Quantity;

/** A number with a unit, within limits, in its {@link Quantity}'s base unit. */
record Amount(Quantity quantity, double least, double most) implements Type<Double> {
  static final double LONGEST_NANOS = Limits.DAYS * 86_400.0 * SECOND;
  static final Amount TIME = new Amount(Quantity.TIME, 0, LONGEST_NANOS);

  /** Records why a field's text isn't the amount that was expected. */
  static Invalid refusal(Field field, String expected) {
    String text = field.text(expected);
    Optional<String> ambiguity = Quantity.ambiguity(text);
    if (ambiguity.isPresent()) {
      return field.invalid(ambiguity.get());
    }
    String unit = Quantity.unitOf(text).orElse("?");
    if (unit.startsWith(",")) {
      return field.expected("a number without a comma, such as 1500 or 1.5");
    }
    return field.expected(unit.isEmpty() ? "a unit: " + expected : expected);
  }

  static long nanos(Field section, Key<Double> key) {
    return Math.round(section.get(key));
  }

  @Override
  public String expected() {
    return quantity.expected();
  }

  @Override
  public Double read(Field field) {
    double amount =
        quantity.tryParse(field.text(expected())).orElseThrow(() -> refusal(field, expected()));
    if (amount < least) {
      throw field.expected("at least " + quantity.format(least));
    }
    if (amount > most) {
      throw field.expected("at most " + quantity.format(most));
    }
    return amount;
  }

  @Override
  public Map<String, Object> schema() {
    return quantity == Quantity.NUMBER
        ? ImmutableMap.of("type", List.of("number", "string"), "pattern", "^[0-9.][0-9_.eE+-]*$")
        : ImmutableMap.of(
            "type",
            List.of("string", "integer"),
            "pattern",
            "^(0|[0-9.].*[A-Za-z])$",
            "maximum",
            0);
  }
}
