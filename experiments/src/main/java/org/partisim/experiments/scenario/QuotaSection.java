package org.partisim.experiments.scenario;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.profile.Quantity;

/** The {@code quota} of a producer, an output or a group. */
final class QuotaSection {
  static final QuotaSection PRODUCER =
      new QuotaSection("producer_byte_rate", "takes from all the processes");
  static final QuotaSection CONSUMER =
      new QuotaSection("consumer_byte_rate", "gives all the members");

  final Key<Node> key;
  private final Key<Double> rate;

  private QuotaSection(String name, String what) {
    rate =
        Key.required(
            name,
            new OrWord<>(new ByteRate(), "none", 0.0),
            "The most that each broker " + what + " together. A plain number is bytes a second.");
    key =
        Key.optional(
            "quota",
            new Section(rate),
            "Kafka's client quota on each broker, as `{" + name + ": 10MB/s}`.");
  }

  /** The bytes a second, or 0 without a quota. */
  double of(Field client) {
    return client.has(key) ? client.at(key).get(rate) : 0;
  }

  /** Kafka's tools give a quota without a unit. */
  private record ByteRate() implements Type<Double> {
    private static final Amount AMOUNT = new Amount(Quantity.BYTE_RATE, 1, 1e19);

    @Override
    public String expected() {
      return AMOUNT.expected();
    }

    @Override
    public Double read(Field field) {
      Optional<Double> plain = Types.decimal(field.text(expected())).map(BigDecimal::doubleValue);
      if (plain.isPresent() && plain.get() < 1) {
        throw field.expected("at least one byte a second, or none");
      }
      return plain.orElseGet(() -> AMOUNT.read(field));
    }

    @Override
    public Map<String, Object> schema() {
      return Schemas.of("number", "string");
    }
  }
}
