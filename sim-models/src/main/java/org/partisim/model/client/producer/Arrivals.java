package org.partisim.model.client.producer;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import org.partisim.core.RandomStream;
import org.partisim.core.ScenarioClock;
import org.partisim.model.client.ClientContext;
import org.partisim.model.spec.ProducerSpec;

/**
 * When one producer's application wants to send. Time is cut into buckets; each gets a count, and
 * its records are evenly spaced from a random phase. The draws depend on nothing but the stream and
 * the rate, so changing a setting doesn't change the traffic.
 */
final class Arrivals implements RecordSource {
  /** The rate is read again this often. */
  private static final long RATE_STEP_NANOS = 100 * MILLISECOND;

  /** Counts vary as a Poisson process's do over spans of this length or more. */
  private static final long BUCKET_NANOS = MILLISECOND;

  /** A lull is crossed this much at a time, so that traffic that never resumes costs little. */
  private static final long LOOK_AHEAD_NANOS = 60 * SECOND;

  private final ProducerSpec spec;
  private final ScenarioClock clock;
  private final RandomStream random;

  private final long rateStepNanos;
  private final long leastBucketNanos;

  private double perNano;
  private long rateUntil;
  private double evenPhase;

  // The current bucket, which has at least one record still to come.
  private long bucketEnd;
  private long count;
  private long taken;
  private double firstAt;
  private double gapNanos;

  private long nextAt;
  private long lastAt;

  Arrivals(ProducerSpec spec, ClientContext context, RandomStream random) {
    this.spec = spec;
    this.random = random;
    clock = context.simulation().scenarioClock();

    rateStepNanos = Math.max(RATE_STEP_NANOS, context.resolutionNanos() / 4);
    leastBucketNanos = Math.max(BUCKET_NANOS, context.resolutionNanos() / 4);
    evenPhase = random.nextDouble();
    nextBucket();
  }

  @Override
  public long nextAt() {
    return nextAt;
  }

  @Override
  public long lastAt() {
    return lastAt;
  }

  @Override
  public long readUntil() {
    return rateUntil;
  }

  @Override
  public double perNano() {
    return perNano;
  }

  @Override
  public long takeUntil(long time) {
    long arrived = 0;
    while (nextAt <= time) {
      if (count == 0) {
        nextBucket();
        continue;
      }
      long upTo =
          time >= bucketEnd
              ? count
              : Math.max(taken + 1, Math.min(count, (long) ((time - firstAt) / gapNanos) + 1));
      arrived += upTo - taken;
      taken = upTo;
      lastAt = Math.min(time, at(upTo - 1));
      if (taken == count) {
        nextBucket();
      } else {
        nextAt = at(taken);
      }
    }
    return arrived;
  }

  private long at(long index) {
    return (long) (firstAt + index * gapNanos);
  }

  private void nextBucket() {
    taken = 0;
    count = 0;
    long lookUntil = bucketEnd + LOOK_AHEAD_NANOS;
    while (count == 0 && bucketEnd < lookUntil) {
      long start = bucketEnd;
      if (start >= rateUntil) {
        rateUntil = start + rateStepNanos;
        long middle = clock.skippedNanos() + start + rateStepNanos / 2;
        perNano = spec.rate().perSecondAt(middle) / spec.count() / SECOND;
      }
      if (spec.poisson()) {
        // At low rates a bucket is wide enough for half a record, so that few are empty.
        bucketEnd =
            start
                + (long)
                    Math.min(
                        (double) (rateUntil - start),
                        Math.max((double) leastBucketNanos, 0.5 / perNano));
        count = random.poisson(perNano * (bucketEnd - start));
        gapNanos = (double) (bucketEnd - start) / count;
        firstAt = start + gapNanos * random.nextDouble();
      } else {
        bucketEnd = rateUntil;
        double due = evenPhase + perNano * rateStepNanos;
        count = (long) due;
        gapNanos = 1 / perNano;
        firstAt = start + (1 - evenPhase) * gapNanos;
        evenPhase = due - count;
      }
    }
    nextAt = count == 0 ? bucketEnd : at(0);
  }
}
