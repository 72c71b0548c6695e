package org.partisim.model.infra;

import org.partisim.core.RandomStream;

/** A pause that doubles with each failure, give or take a fifth (Kafka's ExponentialBackoff). */
public record Backoff(long initialNanos, long maxNanos) {
  /** The pause after {@code failures} failures in a row, one or more. */
  public long nanos(int failures, RandomStream random) {
    if (initialNanos >= maxNanos) {
      return initialNanos;
    }
    double doubled =
        Math.min((double) maxNanos, Math.scalb((double) initialNanos, Math.min(failures - 1, 62)));
    return (long) Math.min((double) maxNanos, doubled * random.between(0.8, 1.2));
  }
}
