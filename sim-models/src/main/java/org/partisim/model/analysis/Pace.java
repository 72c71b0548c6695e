package org.partisim.model.analysis;

import com.google.common.math.PairedStatsAccumulator;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * How fast a running total has grown of late: over the second half of the time it has been read.
 */
final class Pace {
  private final LongArrayList times = new LongArrayList();
  private final DoubleArrayList totals = new DoubleArrayList();

  private double total;

  void add(double amount) {
    total += amount;
  }

  /** Notes the total as of a time. */
  void read(long now) {
    times.add(now);
    totals.add(total);
  }

  /** Notes a total that is kept elsewhere. */
  void read(long now, double newTotal) {
    total = newTotal;
    read(now);
  }

  long spanNanos() {
    return times.isEmpty() ? 0 : times.getLong(times.size() - 1) - times.getLong(0);
  }

  /**
   * The slope of the straight line that fits best, per nanosecond; NaN if there are too few
   * readings.
   */
  double perNano() {
    PairedStatsAccumulator line = new PairedStatsAccumulator();
    for (int i = times.size() - 1; i >= 0; i--) {
      line.add((double) times.getLong(i), totals.getDouble(i));
      if (times.getLong(i) - times.getLong(0) <= spanNanos() / 2) {
        break;
      }
    }
    return spanNanos() == 0
        ? Double.NaN
        : line.populationCovariance() / line.xStats().populationVariance();
  }
}
