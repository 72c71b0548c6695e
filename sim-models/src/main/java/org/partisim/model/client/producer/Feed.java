package org.partisim.model.client.producer;

import static org.partisim.core.Time.NEVER;

import com.google.common.primitives.Doubles;
import java.util.ArrayDeque;

/**
 * The records that a consumer's application is making, each due when its input has been processed.
 */
final class Feed implements RecordSource {
  private static final class Stretch {
    long records;
    double nextAt;
    double gapNanos;
    long enteredAt;
  }

  private final ArrayDeque<Stretch> stretches = new ArrayDeque<>();
  private long lastAt;
  private long ageNanos;

  /** Adds records that are made evenly after one time and up to another. */
  void add(long records, long afterAt, long untilAt, long enteredAt) {
    Stretch stretch = new Stretch();
    stretch.records = records;
    stretch.gapNanos = (double) (untilAt - afterAt) / records;
    stretch.nextAt = afterAt + stretch.gapNanos;
    stretch.enteredAt = enteredAt;
    stretches.addLast(stretch);
  }

  @Override
  public long nextAt() {
    return stretches.isEmpty() ? NEVER : (long) stretches.getFirst().nextAt;
  }

  @Override
  public long takeUntil(long time) {
    Stretch first = stretches.getFirst();
    long firstAt = nextAt();
    long taken =
        first.gapNanos == 0
            ? first.records
            : (long)
                Doubles.constrainToRange(
                    (time - first.nextAt) / first.gapNanos + 1, 1, (double) first.records);
    lastAt = Math.min(time, (long) (first.nextAt + (taken - 1) * first.gapNanos));
    ageNanos = (firstAt + lastAt) / 2 - first.enteredAt;
    first.nextAt += taken * first.gapNanos;
    first.records -= taken;
    if (first.records == 0) {
      stretches.removeFirst();
    }
    return taken;
  }

  @Override
  public long lastAt() {
    return lastAt;
  }

  @Override
  public long ageNanos() {
    return ageNanos;
  }

  @Override
  public double perNano() {
    return stretches.isEmpty() ? 1 : 1 / stretches.getFirst().gapNanos;
  }

  @Override
  public long readUntil() {
    return 0;
  }
}
