package org.partisim.core;

import org.HdrHistogram.Histogram;

/**
 * The latencies of records that travel in batches. Count, mean and maximum are exact; percentiles
 * are within 1%.
 *
 * <p>A batch enters the histogram as weighted points within its span. Once it is a negligible share
 * of all records one point is enough, because successive picks follow a golden-ratio sequence and
 * so cover the span evenly.
 */
public final class LatencyRecorder {
  /** No point carries more than 1 / 2^18 of the records held, unless it is a single record. */
  private static final int POINT_SHARE_BITS = 18;

  private final Histogram histogram = new Histogram(2);
  private double sumNanos;
  private long maxNanos;
  private long phase = Long.MIN_VALUE;

  /** Adds {@code count} records whose latencies are spread evenly over the span. */
  public void record(long shortestNanos, long longestNanos, long count) {
    if (count <= 0) {
      return;
    }
    sumNanos += 0.5 * (shortestNanos + longestNanos) * count;
    maxNanos = Math.max(maxNanos, longestNanos);
    long spanNanos = longestNanos - shortestNanos;
    double pick = RandomStream.fraction(phase);
    phase += RandomStream.GOLDEN_STEP;
    long heaviestPoint = 1 + ((count() + count) >>> POINT_SHARE_BITS);
    if (count <= heaviestPoint || spanNanos == 0) {
      histogram.recordValueWithCount(shortestNanos + (long) (pick * spanNanos), count);
    } else {
      spread(shortestNanos, (double) spanNanos / count, count, heaviestPoint, pick);
    }
  }

  private void spread(long fromNanos, double stepNanos, long count, long heaviest, double pick) {
    for (long done = 0; done < count; done += heaviest) {
      long weight = Math.min(heaviest, count - done);
      histogram.recordValueWithCount(
          fromNanos + (long) ((done + pick * weight) * stepNanos), weight);
    }
  }

  public long count() {
    return histogram.getTotalCount();
  }

  /** NaN while empty. */
  public double meanNanos() {
    return sumNanos / count();
  }

  /** 0 while empty. */
  public long maxNanos() {
    return maxNanos;
  }

  /** The latency that this percentage of records, from 0 to 100, did not exceed; 0 while empty. */
  public long percentileNanos(double percent) {
    if (percent >= 100) {
      return maxNanos;
    }
    return Math.min(
        maxNanos, histogram.medianEquivalentValue(histogram.getValueAtPercentile(percent)));
  }

  public void add(LatencyRecorder other) {
    histogram.add(other.histogram);
    sumNanos += other.sumNanos;
    maxNanos = Math.max(maxNanos, other.maxNanos);
  }

  public void reset() {
    histogram.reset();
    sumNanos = 0;
    maxNanos = 0;
  }
}
