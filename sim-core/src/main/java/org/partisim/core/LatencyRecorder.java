package org.partisim.core;

import java.util.Arrays;

/**
 * The latencies of records that travel in batches. Count, mean and maximum are exact; percentiles
 * are within 1%. It holds only the range that it has seen, and its weights may be fractions, so
 * that thousands of recorders are cheap and one sample can stand for a longer time.
 *
 * <p>A batch enters the histogram as weighted points within its span. Once it is a negligible share
 * of all records one point is enough, because successive picks follow a golden-ratio sequence and
 * so cover the span evenly.
 */
public final class LatencyRecorder {
  /** No point carries more than 1 / 2^18 of the records seen, unless it is a single record. */
  private static final int POINT_SHARE_BITS = 18;

  /** A bucket is the exponent and the first six bits of a double, so 64 of them span an octave. */
  private static final int DROPPED_BITS = 46;

  private static final int MARGIN_BUCKETS = 64;
  private static final double[] NO_WEIGHTS = {};

  private double[] weights = NO_WEIGHTS;
  private int firstBucket;
  private double count;
  private double sumNanos;
  private long maxNanos;
  private long everSeen;
  private long phase = Long.MIN_VALUE;

  /** Adds {@code records} records whose latencies are spread evenly over the span. */
  public void record(long shortestNanos, long longestNanos, long records) {
    if (records <= 0) {
      return;
    }
    count += (double) records;
    sumNanos += 0.5 * (shortestNanos + longestNanos) * records;
    maxNanos = Math.max(maxNanos, longestNanos);
    double spanNanos = (double) (longestNanos - shortestNanos);
    double pick = RandomStream.fraction(phase += RandomStream.GOLDEN_STEP);
    long heaviest = 1 + ((everSeen += records) >>> POINT_SHARE_BITS);
    if (records <= heaviest || spanNanos == 0) {
      put(shortestNanos + pick * spanNanos, (double) records);
      return;
    }
    for (long done = 0; done < records; done += heaviest) {
      long weight = Math.min(heaviest, records - done);
      put(shortestNanos + (done + pick * weight) * spanNanos / records, (double) weight);
    }
  }

  private static int bucketOf(double nanos) {
    return (int) (Double.doubleToRawLongBits(Math.max(0, nanos) + 1) >>> DROPPED_BITS);
  }

  private void put(double nanos, double weight) {
    int bucket = bucketOf(nanos);
    int index = bucket - firstBucket;
    if (index < 0 || index >= weights.length) {
      cover(bucket - MARGIN_BUCKETS, bucket + MARGIN_BUCKETS);
      index = bucket - firstBucket;
    }
    weights[index] += weight;
  }

  private void cover(int fromBucket, int toBucket) {
    int from = weights.length == 0 ? fromBucket : Math.min(fromBucket, firstBucket);
    int to = weights.length == 0 ? toBucket : Math.max(toBucket, firstBucket + weights.length);
    if (to - from > weights.length) {
      double[] wider = new double[to - from];
      System.arraycopy(weights, 0, wider, Math.max(0, firstBucket - from), weights.length);
      weights = wider;
      firstBucket = from;
    }
  }

  public long count() {
    return Math.round(count);
  }

  /** NaN while empty. */
  public double meanNanos() {
    return sumNanos / count;
  }

  /** 0 while empty. */
  public long maxNanos() {
    return maxNanos;
  }

  /** The latency that this percentage of records, from 0 to 100, did not exceed; 0 while empty. */
  public long percentileNanos(double percent) {
    double left = count * percent / 100;
    for (int index = 0; percent < 100 && index < weights.length; index++) {
      left -= weights[index];
      if (left <= 0 && weights[index] > 0) {
        long middle = (2L * (firstBucket + index) + 1) << (DROPPED_BITS - 1);
        return Math.min(maxNanos, Math.round(Double.longBitsToDouble(middle) - 1));
      }
    }
    return maxNanos;
  }

  /** The records that took no longer than a percentile of this or another recorder. */
  public double countUpTo(long nanos) {
    double found = 0;
    int last = Math.min(weights.length - 1, bucketOf((double) nanos) - firstBucket);
    for (int index = 0; index <= last; index++) {
      found += weights[index];
    }
    return found;
  }

  public void add(LatencyRecorder other) {
    add(other, 1);
  }

  /** Adds another's records, each counted {@code times} times. */
  public void add(LatencyRecorder other, double times) {
    if (other.count == 0 || times == 0) {
      return;
    }
    cover(other.firstBucket, other.firstBucket + other.weights.length);
    int shift = other.firstBucket - firstBucket;
    for (int index = 0; index < other.weights.length; index++) {
      weights[index + shift] += other.weights[index] * times;
    }
    count += other.count * times;
    sumNanos += other.sumNanos * times;
    maxNanos = Math.max(maxNanos, other.maxNanos);
  }

  public void reset() {
    if (count > 0) {
      Arrays.fill(weights, 0);
    }
    count = 0;
    sumNanos = 0;
    maxNanos = 0;
  }
}
