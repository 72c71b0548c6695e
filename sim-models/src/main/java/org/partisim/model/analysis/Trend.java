package org.partisim.model.analysis;

import static org.partisim.core.Time.SECOND;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.partisim.core.Time;

/** Tells from a backlog's samples over time whether it keeps growing. */
final class Trend {
  /** What a backlog is doing. */
  enum Course {
    STEADY,
    /** It has to be watched for longer. */
    UNCLEAR,
    GROWING
  }

  /** Pauses, write-back and a client's start can all make a backlog rise for less than this. */
  static final long TELLING_NANOS = 20 * SECOND;

  /** Growth below this share of the inflow is noise. */
  private static final double TOLERANCE = 0.01;

  /** The share of a long run that is looked at, at its end. */
  private static final double RECENT_SHARE = 0.375;

  private record Sample(long at, double backlog, double inflow) {}

  private final List<Sample> samples = new ArrayList<>();

  /** Adds the backlog now, and all that has flowed in so far. */
  void add(long now, double backlog, double inflow) {
    samples.add(new Sample(now, backlog, inflow));
  }

  /** The samples from a time on, for which the cluster has been left alone. */
  Stretch since(long time) {
    Sample last = samples.get(samples.size() - 1);
    long calmNanos = Math.max(0, last.at - time);
    // The first quarter is left out, since it may still show how the stretch began.
    double nanos =
        Math.min(0.75 * calmNanos, Math.max(0.75 * TELLING_NANOS, RECENT_SHARE * last.at));
    return new Stretch(
        samples.stream().filter(sample -> sample.at >= last.at - nanos).toList(),
        calmNanos >= TELLING_NANOS);
  }

  /** The latest samples of a backlog. */
  static final class Stretch {
    private final List<Sample> samples;
    private final boolean telling;
    private final Sample first;
    private final Sample last;

    private Stretch(List<Sample> samples, boolean telling) {
      this.samples = samples;
      this.telling = telling;
      first = samples.get(0);
      last = samples.get(samples.size() - 1);
    }

    /** {@code usual} is the most that a backlog holds while all is well. */
    Course course(double usual) {
      double noise = TOLERANCE * (last.inflow - first.inflow) / 3;
      // Comparing low points ignores the saw-tooth of batching.
      double earlierRise = third(1).getMin() - third(0).getMin();
      double laterRise = third(2).getMin() - third(1).getMin();
      if (last.backlog <= usual) {
        return earlierRise > noise && laterRise > noise ? Course.UNCLEAR : Course.STEADY;
      } else if (!telling || samples.size() < 3) {
        return isDraining() ? Course.STEADY : Course.UNCLEAR;
      } else if (laterRise > noise && earlierRise > noise) {
        return Course.GROWING;
      }
      boolean beganLate =
          laterRise > noise || last.backlog > 2 * Math.max(third(0).getMax(), third(1).getMax());
      return beganLate && last.backlog > third(1).getMax() ? Course.UNCLEAR : Course.STEADY;
    }

    /** Whether it looks like growth, for when there is no more time to make sure. */
    boolean seemsToGrow(double usual) {
      return last.backlog > usual
          && third(2).getMin() > third(1).getMax()
          && shareThrough() < 1 - TOLERANCE;
    }

    private boolean isDraining() {
      return third(2).getMax() < third(1).getMin()
          && third(1).getMax() < third(0).getMin()
          && samples.size() >= 3;
    }

    private DoubleSummaryStatistics third(int which) {
      int size = samples.size();
      return samples.subList(size * which / 3, size * (which + 1) / 3).stream()
          .mapToDouble(Sample::backlog)
          .summaryStatistics();
    }

    double inflowPerSecond() {
      return last.at == first.at
          ? 0
          : Math.max(0, last.inflow - first.inflow) / Time.toSeconds(last.at - first.at);
    }

    /** Of what flowed in, the part that got through. */
    double shareThrough() {
      return Math.max(
          0, 1 - (last.backlog - first.backlog) / Math.max(1, last.inflow - first.inflow));
    }

    /** The time until it is down to the usual at its present pace, which may be infinite. */
    double drainNanos(double usual) {
      return last.backlog <= usual
          ? 0
          : (last.backlog - usual)
              * (last.at - first.at + 1)
              / Math.max(0, first.backlog - last.backlog);
    }
  }
}
