package org.partisim.experiments.scenario;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.Distribution;

/** An amount that may vary from record to record: fixed, uniform, lognormal or a weighted list. */
final class DistributionType implements Type<DistributionType.Stated> {
  static final DistributionType SIZES =
      new DistributionType(
          new Amount(Quantity.BYTES, 1, 0x1p30), "size", "1KiB", "{200B: 9, 10KiB: 1}");
  static final DistributionType TIMES =
      new DistributionType(Amount.TIME, "time", "5ms", "{1ms: 9, 50ms: 1}");

  private static final Type<Double> WEIGHT = new Types.Decimal(0, Long.MAX_VALUE);

  /** The 99th percentile of the standard normal distribution. */
  private static final double Z_99 = 2.3263478740408408;

  /** A distribution, and a value that it is sure to reach. */
  record Stated(Distribution distribution, double largest) {}

  private final Amount amount;
  private final String noun;
  private final String example;
  private final Key<Double> min;
  private final Key<Double> max;
  private final Key<Double> mean;
  private final Key<Double> deviation;
  private final Key<Double> median;
  private final Key<Double> p99;
  private final Key<Stated> mix;
  private final Section section;

  private DistributionType(Amount amount, String noun, String example, String mixExample) {
    this.amount = amount;
    this.noun = noun;
    this.example = example;
    min = Key.optional("min", amount, "The least of a uniform range.");
    max = Key.optional("max", amount, "The greatest of that range.");
    mean = Key.optional("mean", amount, "The mean, with a deviation.");
    deviation =
        Key.optional(
            "deviation",
            new Amount(amount.quantity(), 0, amount.most()),
            "The standard deviation.");
    median =
        Key.optional(
            "median",
            new Amount(amount.quantity(), 1, amount.most()),
            "The median of a lognormal.");
    p99 = Key.optional("p99", amount, "Its 99th percentile.");
    mix = Key.optional("mix", new Mix(amount, noun, mixExample), "Values, each with its weight.");
    section = new Section(min, max, mean, deviation, median, p99, mix);
  }

  @Override
  public String expected() {
    return "a %s such as %s, {min, max}, {median, p99}, {mean, deviation} or {mix}"
        .formatted(noun, example);
  }

  @Override
  public Stated read(Field field) {
    if (!field.isMap()) {
      double value = amount.read(field);
      return new Stated(Distribution.fixed(value), value);
    }
    section.read(field);
    if (hasOnly(field, min, max)) {
      double most = notBelow(field, max, min);
      double least = field.get(min);
      return new Stated(new Distribution((least + most) / 2, (most - least) / Math.sqrt(12)), most);
    }
    if (hasOnly(field, median, p99)) {
      double sigma = StrictMath.log(notBelow(field, p99, median) / field.get(median)) / Z_99;
      double average = field.get(median) * StrictMath.exp(sigma * sigma / 2);
      return new Stated(
          new Distribution(average, average * Math.sqrt(StrictMath.expm1(sigma * sigma))),
          Math.max(average, field.get(p99)));
    }
    if (hasOnly(field, mean, deviation)) {
      return new Stated(new Distribution(field.get(mean), field.get(deviation)), field.get(mean));
    }
    if (hasOnly(field, mix)) {
      return field.get(mix);
    }
    throw field.invalid("expected " + expected());
  }

  private static boolean hasOnly(Field field, Key<?>... keys) {
    return field.node().entries().size() == keys.length && Stream.of(keys).allMatch(field::has);
  }

  private static double notBelow(Field field, Key<Double> high, Key<Double> low) {
    if (field.get(high) < field.get(low)) {
      throw field.at(high).expected("no less than " + low.name());
    }
    return field.get(high);
  }

  @Override
  public Step step(Field field, String path) {
    return section.step(field, path);
  }

  @Override
  public Map<String, Object> schema() {
    return Schemas.either(amount.schema(), section.schema());
  }

  private record Mix(Amount amount, String noun, String example) implements Type<Stated> {
    @Override
    public String expected() {
      return "a map from %s to weight, such as %s".formatted(noun, example);
    }

    @Override
    public Stated read(Field field) {
      Map<Double, Double> weights = new TreeMap<>();
      field.readEntries(
          expected(),
          entry ->
              weights.merge(
                  amount.read(entry.holding(entry.node().withText(entry.name()))),
                  WEIGHT.read(entry),
                  Double::sum));
      weights.values().removeIf(weight -> weight == 0);
      if (weights.isEmpty()) {
        throw field.invalid("expected a " + noun + " whose weight is above 0");
      }
      return new Stated(Distribution.mixOf(weights), Collections.max(weights.keySet()));
    }

    @Override
    public Map<String, Object> schema() {
      return Schemas.object(Map.of(), WEIGHT.schema());
    }
  }
}
