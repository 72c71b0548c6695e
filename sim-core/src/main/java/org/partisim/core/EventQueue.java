package org.partisim.core;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A hierarchical timing wheel with 64 slots on each level. */
final class EventQueue {
  private final @Nullable Event[] heads = new Event[11 * 64];
  private final long[] occupied = new long[11];
  private long cursor;

  void add(Event event) {
    int level = (63 - Long.numberOfLeadingZeros((event.time ^ cursor) | 1)) / 6;
    int slot = level * 64 + (int) (event.time >>> (6 * level) & 63);
    event.slot = slot;
    Event head = heads[slot];
    if (head == null) {
      heads[slot] = event;
      event.next = event;
      event.previous = event;
      occupied[level] |= 1L << slot;
    } else {
      Event tail = Objects.requireNonNull(head.previous);
      tail.next = event;
      event.previous = tail;
      event.next = head;
      head.previous = event;
    }
  }

  void remove(Event event) {
    Event next = Objects.requireNonNull(event.next);
    Event previous = Objects.requireNonNull(event.previous);
    if (next == previous && next.next == next) {
      heads[event.slot] = null;
      occupied[event.slot >> 6] &= ~(1L << event.slot);
    } else {
      previous.next = next;
      next.previous = previous;
      if (heads[event.slot] == event) {
        heads[event.slot] = next;
      }
    }
    event.next = null;
    event.previous = null;
  }

  @Nullable Event pollUpTo(long limit) {
    for (int level = 0; level < occupied.length; level++) {
      if (occupied[level] == 0) {
        continue;
      }
      int slot = level * 64 + Long.numberOfTrailingZeros(occupied[level]);
      Event head = Objects.requireNonNull(heads[slot]);
      boolean isFirst = level == 0 || head.next == head;
      long start = isFirst ? head.time : head.time & -1L << (6 * level);
      if (start > limit) {
        return null;
      }
      cursor = start;
      if (isFirst) {
        remove(head);
        return head;
      }
      for (Event event = head; event != null; event = heads[slot]) {
        remove(event);
        add(event);
      }
      level = -1;
    }
    return null;
  }
}
