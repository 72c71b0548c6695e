package org.partisim.model.broker;

import static org.partisim.core.Time.NEVER;
import static org.partisim.core.Time.SECOND;

import java.util.Arrays;

/**
 * A byte rate over Kafka's sliding window (SampledStat and Rate). The window counts as nearly whole
 * from the start, so after a quiet spell a burst of almost a window's quota passes at once.
 */
final class SampledRate {
  private final long sampleNanos;
  private final long[] startedAt;
  private final double[] bytes;
  private int current;

  SampledRate(int samples, long sampleNanos) {
    this.sampleNanos = sampleNanos;
    startedAt = new long[samples];
    bytes = new double[samples];
    Arrays.fill(startedAt, -NEVER);
  }

  void record(long now, double amount) {
    if (now - startedAt[current] >= sampleNanos) {
      current = (current + 1) % bytes.length;
      startedAt[current] = now;
      bytes[current] = 0;
    }
    bytes[current] += amount;
  }

  /** The least that the window counts as. */
  long shortestWindowNanos() {
    return Math.max(1, bytes.length - 1) * sampleNanos;
  }

  /** How long nothing more may be sent, for the rate to fall to a quota; 0 if it is within it. */
  long excessNanos(long now, double bytesPerSecond) {
    double total = 0;
    long windowNanos = shortestWindowNanos();
    for (int i = 0; i < bytes.length; i++) {
      if (now - startedAt[i] < bytes.length * sampleNanos) {
        total += bytes[i];
        windowNanos = Math.max(windowNanos, now - startedAt[i]);
      }
    }
    return (long) Math.max(0, total / bytesPerSecond * SECOND - windowNanos);
  }
}
