package org.partisim.model.broker;

import static org.partisim.core.Time.NEVER;
import static org.partisim.core.Time.SECOND;

import java.util.Arrays;

/**
 * A byte rate over Kafka's sliding window (SampledStat and Rate). The window counts as nearly whole
 * from the start, so after a quiet spell a burst of almost a window's quota passes at once.
 */
final class SampledRate {
  private final int samples;
  private final long sampleNanos;
  private final long[] startedAt;
  private final long[] lastAt;
  private final double[] bytes;
  private int current;

  SampledRate(int samples, long sampleNanos) {
    this.sampleNanos = sampleNanos;
    this.samples = samples;
    // The oldest sample counts for as long as its last bytes lie within the window.
    startedAt = new long[samples + 1];
    lastAt = new long[samples + 1];
    bytes = new double[samples + 1];
    Arrays.fill(startedAt, -NEVER);
    Arrays.fill(lastAt, -NEVER);
  }

  void record(long now, double amount) {
    if (now - startedAt[current] >= sampleNanos) {
      current = (current + 1) % bytes.length;
      startedAt[current] = now;
      bytes[current] = 0;
    }
    bytes[current] += amount;
    lastAt[current] = now;
  }

  /** The least that the window counts as. */
  long shortestWindowNanos() {
    return Math.max(1, samples - 1) * sampleNanos;
  }

  /** How long nothing more may be sent, for the rate to fall to a quota; 0 if it is within it. */
  long excessNanos(long now, double bytesPerSecond) {
    double total = 0;
    long elapsed = 0;
    for (int i = 0; i < bytes.length; i++) {
      if (now - lastAt[i] < samples * sampleNanos) {
        total += bytes[i];
        elapsed = Math.max(elapsed, now - startedAt[i]);
      }
    }
    long windowNanos = Math.max(elapsed, shortestWindowNanos() + elapsed % sampleNanos);
    return (long) Math.max(0, total / bytesPerSecond * SECOND - windowNanos);
  }
}
