package org.partisim.model.measure;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;

/** Decides whether a backlog is still growing at the end of a run, from its samples over time. */
public final class Trend {
  /** Growth below this share of the inflow is noise. */
  private static final double TOLERANCE = 0.01;

  private final DoubleArrayList backlog = new DoubleArrayList();
  private final DoubleArrayList inflow = new DoubleArrayList();

  /** Adds the backlog now and all that has flowed in so far, at each step of the time series. */
  public void add(double backlogNow, double totalInflow) {
    backlog.add(backlogNow);
    inflow.add(totalInflow);
  }

  /**
   * Whether the backlog's low points rose through each of the last three eighths of the run, and it
   * ends above {@code least}. Low points ignore the saw-tooth of batching, and a backlog that an
   * outage left and that is draining does not count.
   */
  public boolean isGrowing(double least) {
    int size = backlog.size();
    int span = size / 8;
    if (span == 0 || backlog.getDouble(size - 1) <= least) {
      return false;
    }
    double first = lowest(size - 3 * span, span);
    double second = lowest(size - 2 * span, span);
    double third = lowest(size - span, span);
    double noise = TOLERANCE * (inflow.getDouble(size - 1) - inflow.getDouble(size - 1 - span));
    return third - second > noise
        && second >= first
        && backlog.getDouble(size - 1) > backlog.getDouble(size - 1 - span);
  }

  private double lowest(int from, int count) {
    return backlog.subList(from, from + count).doubleStream().min().orElseThrow();
  }
}
