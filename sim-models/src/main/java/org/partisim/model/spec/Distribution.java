package org.partisim.model.spec;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.partisim.core.RandomStream;

/**
 * A quantity that varies from record to record, such as its value or the time to process it. The
 * model draws the total for a whole batch.
 *
 * @param mix each value with its share of the records; when it is empty, the values are taken to be
 *     lognormal
 */
public record Distribution(double mean, double deviation, Map<Double, Double> mix) {
  public Distribution {
    mix = ImmutableSortedMap.copyOf(mix);
  }

  public Distribution(double mean, double deviation) {
    this(mean, deviation, Map.of());
  }

  public static Distribution fixed(double value) {
    return new Distribution(value, 0);
  }

  /** Values that occur in proportion to their weights. */
  public static Distribution mixOf(Map<Double, Double> weights) {
    double total = weights.values().stream().mapToDouble(weight -> weight).sum();
    Map<Double, Double> shares = Maps.transformValues(weights, weight -> weight / total);
    double mean = sum(shares, value -> value);
    return new Distribution(
        mean, Math.sqrt(sum(shares, value -> (value - mean) * (value - mean))), shares);
  }

  private static double sum(Map<Double, Double> shares, DoubleUnaryOperator ofValue) {
    return shares.entrySet().stream()
        .mapToDouble(entry -> ofValue.applyAsDouble(entry.getKey()) * entry.getValue())
        .sum();
  }

  /** The mean if no value of a mix counts for more than a limit. */
  public double meanWithin(double limit) {
    return mix.isEmpty() ? mean : sum(mix, value -> Math.min(value, limit));
  }

  /** Draws the total for some records. */
  public double draw(long records, RandomStream random) {
    if (mix.isEmpty() || records == 0) {
      return random.lognormal(records * mean, Math.sqrt((double) records) * deviation);
    }
    double total = 0;
    double shareLeft = 1;
    long left = records;
    for (Map.Entry<Double, Double> value : mix.entrySet()) {
      double share = value.getValue();
      long count = share >= shareLeft - 1e-12 ? left : random.binomial(left, share / shareLeft);
      total += count * value.getKey();
      shareLeft -= share;
      left -= count;
    }
    return total;
  }
}
