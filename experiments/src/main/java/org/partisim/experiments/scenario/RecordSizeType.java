package org.partisim.experiments.scenario;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.RecordSize;

/** The size of a producer's values: fixed, uniform, lognormal or a weighted list. */
record RecordSizeType() implements Type<RecordSizeType.Sizes> {
  private static final Amount SIZE = new Amount(Quantity.BYTES, 1, 0x1p30);
  private static final Type<Double> WEIGHT = new Types.Decimal(0, Long.MAX_VALUE);

  private static final Key<Double> MIN = Key.optional("min", SIZE, "The least of a uniform range.");
  private static final Key<Double> MAX = Key.optional("max", SIZE, "The greatest of that range.");
  private static final Key<Double> MEAN = Key.optional("mean", SIZE, "The mean, with a deviation.");
  private static final Key<Double> DEVIATION =
      Key.optional(
          "deviation", new Amount(Quantity.BYTES, 0, SIZE.most()), "The standard deviation.");
  private static final Key<Double> MEDIAN =
      Key.optional("median", SIZE, "The median of a lognormal.");
  private static final Key<Double> P99 = Key.optional("p99", SIZE, "Its 99th percentile.");
  private static final Key<Sizes> MIX =
      Key.optional("mix", new Mix(), "Sizes, each with its weight.");
  private static final Section SECTION = new Section(MIN, MAX, MEAN, DEVIATION, MEDIAN, P99, MIX);

  /** The 99th percentile of the standard normal distribution. */
  private static final double Z_99 = 2.3263478740408408;

  /** A distribution, and a size that its records are sure to reach. */
  record Sizes(RecordSize distribution, double largestBytes) {}

  @Override
  public String expected() {
    return "a size such as 1KiB, {min, max}, {median, p99}, {mean, deviation} or {mix}";
  }

  @Override
  public Sizes read(Field field) {
    if (!field.isMap()) {
      double bytes = SIZE.read(field);
      return new Sizes(RecordSize.fixed(bytes), bytes);
    }
    SECTION.read(field);
    if (hasOnly(field, MIN, MAX)) {
      double most = notBelow(field, MAX, MIN);
      double least = field.get(MIN);
      return new Sizes(new RecordSize((least + most) / 2, (most - least) / Math.sqrt(12)), most);
    }
    if (hasOnly(field, MEDIAN, P99)) {
      double sigma = StrictMath.log(notBelow(field, P99, MEDIAN) / field.get(MEDIAN)) / Z_99;
      double mean = field.get(MEDIAN) * StrictMath.exp(sigma * sigma / 2);
      return new Sizes(
          new RecordSize(mean, mean * Math.sqrt(StrictMath.expm1(sigma * sigma))),
          Math.max(mean, field.get(P99)));
    }
    if (hasOnly(field, MEAN, DEVIATION)) {
      return new Sizes(new RecordSize(field.get(MEAN), field.get(DEVIATION)), field.get(MEAN));
    }
    if (hasOnly(field, MIX)) {
      return field.get(MIX);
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
    return SECTION.step(field, path);
  }

  @Override
  public Map<String, Object> schema() {
    return Schemas.either(SIZE.schema(), SECTION.schema());
  }

  private record Mix() implements Type<Sizes> {
    @Override
    public String expected() {
      return "a map from size to weight, such as {200B: 9, 10KiB: 1}";
    }

    @Override
    public Sizes read(Field field) {
      Map<Double, Double> weights = new TreeMap<>();
      field.readEntries(
          expected(),
          entry ->
              weights.merge(
                  SIZE.read(entry.holding(entry.node().withText(entry.name()))),
                  WEIGHT.read(entry),
                  Double::sum));
      weights.values().removeIf(weight -> weight == 0);
      if (weights.isEmpty()) {
        throw field.invalid("expected a size whose weight is above 0");
      }
      double mean = average(weights, size -> size);
      double variance = average(weights, size -> (size - mean) * (size - mean));
      return new Sizes(
          new RecordSize(mean, Math.sqrt(variance)), Collections.max(weights.keySet()));
    }

    private static double average(Map<Double, Double> weights, DoubleUnaryOperator ofSize) {
      double sum = 0;
      double total = 0;
      for (Map.Entry<Double, Double> entry : weights.entrySet()) {
        sum += ofSize.applyAsDouble(entry.getKey()) * entry.getValue();
        total += entry.getValue();
      }
      return sum / total;
    }

    @Override
    public Map<String, Object> schema() {
      return Schemas.object(Map.of(), WEIGHT.schema());
    }
  }
}
