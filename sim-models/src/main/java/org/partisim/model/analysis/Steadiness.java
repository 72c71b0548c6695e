package org.partisim.model.analysis;

import static java.util.Objects.requireNonNull;

import com.google.common.math.PairedStatsAccumulator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Tells whether some slices show a cluster that would go on just as it is. */
final class Steadiness {
  /** Closer to saturation than this, a queue wanders for longer than any sample lasts. */
  private static final double MOST_UTILISATION = 0.85;

  /** What comes out of a flow may differ by this share from what went in. */
  private static final double IMBALANCE = 0.02;

  /** A slope of this many standard errors is no accident. */
  private static final double SIGNIFICANT = 3.5;

  /** A true slope is harmless if it changes its figure by less than this share over the skip. */
  private static final double HARMLESS_DRIFT = 0.05;

  private final Cluster cluster;
  private final Meters meters;
  private final List<Slice> slices;
  private final Window sum;

  Steadiness(Cluster cluster, Meters meters, List<Slice> slices, Window sum) {
    this.cluster = cluster;
    this.meters = meters;
    this.slices = slices;
    this.sum = sum;
  }

  boolean holdsFor(long skipNanos) {
    return meters.busiest(sum, kind -> true) <= MOST_UTILISATION
        && sum.flows.stream().allMatch(this::isBalanced)
        && !drifts(Slice::unreplicated, skipNanos)
        && IntStream.range(0, sum.flows.size())
            .noneMatch(flow -> drifts(slice -> meanLatency(slice, flow), skipNanos))
        // A record that is stuck shows in no latency until it arrives.
        && !meters.hasRecordsFromBefore(slices.get(slices.size() / 2).beganAt());
  }

  private boolean isBalanced(Flow flow) {
    if (flow.key.isGroup()) {
      return isNear(flow.get(Flow.Count.CONSUMED), sum.producedTo(flow.key.topic()));
    }
    double offered = flow.get(Flow.Count.OFFERED);
    double rate =
        requireNonNull(meters.producers.get(flow.key.client()))
            .spec()
            .rate()
            .perSecondAt(cluster.scenarioTime());
    return (offered > 0 || rate == 0) && isNear(flow.get(Flow.Count.PRODUCED), offered);
  }

  private static boolean isNear(double out, double in) {
    return Math.abs(out - in) <= IMBALANCE * in;
  }

  private static double meanLatency(Slice slice, int flow) {
    return slice.window().flows.get(flow).latency.sinceDue().meanNanos();
  }

  private boolean drifts(ToDoubleFunction<Slice> figure, long skipNanos) {
    PairedStatsAccumulator line = new PairedStatsAccumulator();
    for (Slice slice : slices) {
      double value = figure.applyAsDouble(slice);
      if (!Double.isNaN(value)) {
        line.add((double) slice.beganAt(), value);
      }
    }
    if (line.count() < 3 || line.yStats().populationVariance() == 0) {
      return false;
    }
    double correlation = line.pearsonsCorrelationCoefficient();
    double explained = correlation * correlation;
    double slope = line.populationCovariance() / line.xStats().populationVariance();
    return explained * (line.count() - 2) > SIGNIFICANT * SIGNIFICANT * (1 - explained)
        && Math.abs(slope) * skipNanos > HARMLESS_DRIFT * line.yStats().mean();
  }
}
