package org.partisim.model.analysis;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;

/** Decides whether a backlog is still growing at the end of a run, from its samples over time. */
final class Trend {
  /** Growth below this share of the inflow is noise. */
  private static final double TOLERANCE = 0.01;

  private static final double STEEP_SHARE = 0.1;
  private static final int STEEP_SAMPLES = 4;

  private final DoubleArrayList backlog = new DoubleArrayList();
  private final DoubleArrayList inflow = new DoubleArrayList();

  /** Adds the backlog now and all that has flowed in so far, at each step of the time series. */
  void add(double backlogNow, double totalInflow) {
    backlog.add(backlogNow);
    inflow.add(totalInflow);
  }

  /**
   * Whether the backlog ends above {@code least} and is rising, slowly for long or steeply of late.
   * A backlog that an outage left and that is draining does not count.
   */
  boolean isGrowing(double least) {
    int span = backlog.size() / 8;
    return span >= STEEP_SAMPLES / 2
        && fromEnd(backlog, 0) > least
        && (hasRisenSlowly(span) || hasRisenSteeply(span));
  }

  /** Of what flowed in over the last quarter of the samples, the part that got through. */
  double shareThrough() {
    int span = backlog.size() / 4;
    return Math.max(
        0,
        1
            - (fromEnd(backlog, 0) - fromEnd(backlog, span))
                / (fromEnd(inflow, 0) - fromEnd(inflow, span)));
  }

  /** Compares the low points of the last three eighths, which ignores the saw-tooth of batching. */
  private boolean hasRisenSlowly(int span) {
    int size = backlog.size();
    double first = lowest(size - 3 * span, span);
    double second = lowest(size - 2 * span, span);
    double third = lowest(size - span, span);
    double noise = TOLERANCE * (fromEnd(inflow, 0) - fromEnd(inflow, span));
    return third - second > noise
        && second >= first - noise
        && fromEnd(backlog, 0) > fromEnd(backlog, span);
  }

  /**
   * Each of the last samples kept a good part of its inflow, and they end far above those before.
   */
  private boolean hasRisenSteeply(int span) {
    for (int back = 0; back < STEEP_SAMPLES; back++) {
      if (fromEnd(backlog, back) - fromEnd(backlog, back + 1)
          <= STEEP_SHARE * (fromEnd(inflow, back) - fromEnd(inflow, back + 1))) {
        return false;
      }
    }
    int size = backlog.size();
    return fromEnd(backlog, 0)
        > 2 * backlog.subList(size - 3 * span, size - span).doubleStream().max().orElseThrow();
  }

  private static double fromEnd(DoubleArrayList samples, int back) {
    return samples.getDouble(samples.size() - 1 - back);
  }

  private double lowest(int from, int count) {
    return backlog.subList(from, from + count).doubleStream().min().orElseThrow();
  }
}
