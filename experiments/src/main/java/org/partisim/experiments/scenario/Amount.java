package org.partisim.experiments.scenario;

import static org.partisim.core.Time.SECOND;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Invalid;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.model.profile.Quantity;

/** A number with a unit, within limits, in its {@link Quantity}'s base unit. */
record Amount(Quantity quantity, double least, double most) implements Type<Double> {
  static final double LONGEST_NANOS = Limits.DAYS * 86_400.0 * SECOND;
  static final Amount TIME = new Amount(Quantity.TIME, 0, LONGEST_NANOS);

  /** A number, and whatever follows it. */
  static final Pattern FORM =
      Pattern.compile("\\+?([\\d_.]+(?:[eE][-+]?\\d+)?)[\\s\\h]*(.*)", Pattern.DOTALL);

  private static final Pattern BITS_OR_BYTES = Pattern.compile("[kKMG]b/s");

  /** Other spellings of units, in lower case. */
  private static final ImmutableMap<String, String> SPELLINGS =
      spellings(
          "us µs μs usec",
          "ms msec millis",
          "s sec secs second seconds",
          "min mins minute minutes",
          "h hr hrs hour hours",
          "d day days",
          "B byte bytes",
          "KiB ki",
          "MiB mi",
          "GiB gi",
          "TiB ti",
          " msg msgs message messages rec record records");

  private static ImmutableMap<String, String> spellings(String... groups) {
    ImmutableMap.Builder<String, String> units = ImmutableMap.builder();
    for (String group : groups) {
      String[] words = group.split(" ", -1);
      for (int i = 1; i < words.length; i++) {
        units.put(words[i], words[0]);
      }
    }
    return units.buildOrThrow();
  }

  /** The amount in a text, if it is one of this kind. */
  static OptionalDouble parse(Quantity quantity, String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches() || BITS_OR_BYTES.matcher(parts.group(2)).matches()) {
      return OptionalDouble.empty();
    }
    // Quantity ignores case, and would take MBps for Mbps.
    StringJoiner unit = new StringJoiner("/");
    for (String word : parts.group(2).replace("Bps", "B/s").split("/", -1)) {
      unit.add(SPELLINGS.getOrDefault(word.strip().toLowerCase(Locale.ROOT), word));
    }
    try {
      return OptionalDouble.of(quantity.parse(parts.group(1) + unit));
    } catch (IllegalArgumentException e) {
      return OptionalDouble.empty();
    }
  }

  /** Records why a field's text isn't the amount that was expected. */
  static Invalid refusal(Field field, String expected) {
    Matcher parts = FORM.matcher(field.text(expected));
    String unit = parts.matches() ? parts.group(2) : "?";
    if (BITS_OR_BYTES.matcher(unit).matches()) {
      char prefix = unit.charAt(0);
      return field.invalid(
          "%s could be bits or bytes; write %sbit/s or %sB/s".formatted(unit, prefix, prefix));
    }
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
        parse(quantity, field.text(expected())).orElseThrow(() -> refusal(field, expected()));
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
