package org.partisim.model.client.producer;

import java.util.ArrayDeque;

/**
 * The records that are due, and that an application has not yet been able to send, oldest first.
 */
public final class Backlog {
  /** Receives records that came due evenly over a span of time. */
  public interface Visitor {
    void visit(long records, long firstDueAt, long lastDueAt);
  }

  /** A stretch may grow to this share of the backlog's span, which keeps their number small. */
  private static final double STRETCH_SHARE = 0.02;

  private static final class Stretch {
    long records;
    double firstDueAt;
    long lastDueAt;
  }

  private final ArrayDeque<Stretch> stretches = new ArrayDeque<>(1);
  private long size;

  long size() {
    return size;
  }

  void add(long records, long firstDueAt, long lastDueAt) {
    Stretch last = stretches.peekLast();
    if (last == null
        || Math.abs(lastDueAt - last.firstDueAt) > STRETCH_SHARE * (lastDueAt - oldestDueAt())) {
      last = new Stretch();
      last.firstDueAt = (double) firstDueAt;
      stretches.addLast(last);
    }
    last.records += records;
    last.lastDueAt = lastDueAt;
    size += records;
  }

  long oldestDueAt() {
    return (long) stretches.getFirst().firstDueAt;
  }

  /** How many of the oldest records came due at about the same time. */
  long oldestAlike() {
    return stretches.getFirst().records;
  }

  void removeOldest(long records) {
    size -= records;
    for (long left = records; left > 0; ) {
      Stretch first = stretches.getFirst();
      long taken = Math.min(left, first.records);
      first.firstDueAt +=
          (first.lastDueAt - first.firstDueAt) * taken / Math.max(1, first.records - 1);
      first.records -= taken;
      left -= taken;
      if (first.records == 0) {
        stretches.removeFirst();
      }
    }
  }

  void forEach(Visitor visitor) {
    stretches.forEach(
        stretch ->
            visitor.visit(
                stretch.records,
                Math.min((long) stretch.firstDueAt, stretch.lastDueAt),
                stretch.lastDueAt));
  }
}
