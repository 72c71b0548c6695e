package org.partisim.experiments.results;

import com.google.common.math.Stats;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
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

  private static double studentsT(int freedom) {
    return T_QUANTILES.computeIfAbsent(
        freedom, unused -> new TDistribution(null, freedom).inverseCumulativeProbability(0.975));
  }

  public boolean exists() {
    return !Double.isNaN(mean);
  }
}
