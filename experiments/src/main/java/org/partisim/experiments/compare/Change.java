package org.partisim.experiments.compare;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.util.Arrays;
import java.util.Set;
import org.partisim.experiments.results.Estimate;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.scenario.ResultPath;
import org.partisim.model.result.Metric;

/**
 * How one figure differs between the two designs.
 *
 * @param difference B less A. It has no interval if each side is a single run.
 * @param paired whether the runs share their seeds, so that the interval is of their differences
 */
record Change(ResultPath path, double a, double b, Estimate difference, boolean paired) {
  private static final ImmutableSet<Metric> BETTER_HIGH =
      Sets.immutableEnumSet(
          Metric.PRODUCED_RECORDS_PER_S,
          Metric.PRODUCED_MB_PER_S,
          Metric.CONSUMED_RECORDS_PER_S,
          Metric.HEADROOM,
          Metric.DISK_FULL_HOURS,
          Metric.COMPRESSION_RATIO);

  /** Figures that describe a design, and are neither good nor bad. */
  private static final ImmutableSet<Metric> NEUTRAL =
      Sets.immutableEnumSet(
          Metric.OFFERED_RECORDS_PER_S,
          Metric.BATCH_BYTES_MEAN,
          Metric.PRODUCE_REQUESTS_PER_S,
          Metric.DISK_SIZE_GB,
          Metric.DISK_THROUGHPUT_MB_PER_S,
          Metric.DISK_IOPS,
          Metric.BILLED_BROKERS,
          Metric.BROKER_HOURS,
          Metric.SKIPPED_SHARE);

  /** What a change amounts to. */
  enum Effect {
    SAME("same"),
    WITHIN_NOISE("within noise"),
    BETTER("better"),
    WORSE("worse"),
    NEUTRAL(""),
    ONLY_A("only A has it"),
    ONLY_B("only B has it");

    final String words;

    Effect(String words) {
      this.words = words;
    }
  }

  static Change of(ResultPath path, PointSummary a, PointSummary b) {
    double[] before = a.values(path);
    double[] after = b.values(path);
    int pairs = Math.min(before.length, after.length);
    boolean paired = pairs > 1 && a.seeds().subList(0, pairs).equals(b.seeds().subList(0, pairs));
    if (paired) {
      before = Arrays.copyOf(before, pairs);
      after = Arrays.copyOf(after, pairs);
    }
    return new Change(
        path,
        Estimate.of(before).mean(),
        Estimate.of(after).mean(),
        paired ? Estimate.ofPairs(before, after) : Estimate.ofDifference(before, after),
        paired);
  }

  Metric metric() {
    return path.metric();
  }

  boolean exists() {
    return !Double.isNaN(a) || !Double.isNaN(b);
  }

  /** As a share of A; infinite if A is 0 and B is not. */
  double relative() {
    return difference.mean() == 0 ? 0 : difference.mean() / Math.abs(a);
  }

  /** Without its sign. It is 0 if a side lacks the figure. */
  double size() {
    return difference.exists() ? Math.abs(relative()) : 0;
  }

  /** Half the width of the interval, as a share of A; 0 if there is no such share. */
  double relativeMargin() {
    double margin = difference.halfWidth() / Math.abs(a);
    return Double.isFinite(margin) ? margin : 0;
  }

  /** How much worse B is, in the figure's unit; negative if it is better. */
  double worsening() {
    return BETTER_HIGH.contains(metric()) ? -difference.mean() : difference.mean();
  }

  Effect effect() {
    if (Double.isNaN(a) || Double.isNaN(b)) {
      return Double.isNaN(b) ? Effect.ONLY_A : Effect.ONLY_B;
    }
    if (difference.mean() == 0 && !(difference.halfWidth() > 0)) {
      return Effect.SAME;
    }
    if (Math.abs(difference.mean()) <= difference.halfWidth()) {
      return Effect.WITHIN_NOISE;
    }
    return NEUTRAL.contains(metric())
        ? Effect.NEUTRAL
        : worsening() > 0 ? Effect.WORSE : Effect.BETTER;
  }

  /** Whether both sides have the figure, and it differs by more than noise as far as is known. */
  boolean isClear() {
    return Set.of(Effect.BETTER, Effect.WORSE, Effect.NEUTRAL).contains(effect());
  }
}
