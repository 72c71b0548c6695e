package org.partisim.experiments.results;

import com.google.common.math.Stats;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;

/**
 * A figure's mean over the replications.
 *
 * @param mean NaN if there is no such figure
 * @param halfWidth half the width of the mean's 95% interval; NaN with one replication
 */
public record Estimate(double mean, double halfWidth) {
  public static final Estimate NONE = new Estimate(Double.NaN, Double.NaN);

  private static final Map<Integer, Double> T_QUANTILES = new ConcurrentHashMap<>();

  /**
   * There is a mean only if every replication has a value. The runs that lack one are those whose
   * event outlasted the run, so a mean of the rest would flatter the cluster.
   */
  public static Estimate of(double... values) {
    if (values.length == 0 || Arrays.stream(values).anyMatch(Double::isNaN)) {
      return NONE;
    }
    if (values.length == 1) {
      return new Estimate(values[0], Double.NaN);
    }
    Stats stats = Stats.of(values);
    return new Estimate(
        Csv.rounded(stats.mean()),
        studentsT(values.length - 1) * stats.sampleStandardDeviation() / Math.sqrt(values.length));
  }

  /** The mean of each run's second value less its first. */
  public static Estimate ofPairs(double[] first, double[] second) {
    return of(
        IntStream.range(0, first.length).mapToDouble(run -> second[run] - first[run]).toArray());
  }

  /**
   * The second mean less the first, for runs that have nothing in common. The interval is Welch's,
   * with the freedom of the smaller side. A single run is taken to vary as the other side's do.
   */
  public static Estimate ofDifference(double[] first, double[] second) {
    Estimate before = of(first);
    Estimate after = of(second);
    double difference = Csv.rounded(after.mean - before.mean);
    if (Double.isNaN(difference) || first.length + second.length == 2) {
      return new Estimate(difference, Double.NaN);
    }
    Stats one = Stats.of(first.length > 1 ? first : second);
    Stats other = Stats.of(second.length > 1 ? second : first);
    double variance = one.sampleVariance() / first.length + other.sampleVariance() / second.length;
    return new Estimate(
        difference,
        studentsT((int) Math.min(one.count(), other.count()) - 1) * Math.sqrt(variance));
  }

  private static double studentsT(int freedom) {
    return T_QUANTILES.computeIfAbsent(
        freedom, unused -> new TDistribution(null, freedom).inverseCumulativeProbability(0.975));
  }

  public boolean exists() {
    return !Double.isNaN(mean);
  }
}
