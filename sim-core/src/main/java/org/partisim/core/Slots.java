package org.partisim.core;

import org.jspecify.annotations.Nullable;

/** A row of {@link EventList}s, with a bit for each that says whether it holds anything. */
final class Slots {
  /** Slots to a word of the bitmap, as a power of two. */
  static final int WORD_BITS = 6;

  private final @Nullable Event[] lists;
  private final long[] occupied;

  /** The count is a power of two, 64 or more. Slot and word numbers wrap around. */
  Slots(int count) {
    lists = new Event[count];
    occupied = new long[count >> WORD_BITS];
  }

  int count() {
    return lists.length;
  }

  /** The bits of 64 neighbouring slots. */
  long word(int word) {
    return occupied[word & (occupied.length - 1)];
  }

  /** The bitmap is small enough to stay in the processor's cache, which the lists are not. */
  boolean isOccupied(int slot) {
    return (word(slot >> WORD_BITS) & 1L << slot) != 0;
  }

  @Nullable Event first(int slot) {
    return lists[slot & (lists.length - 1)];
  }

  /** Puts the event ahead of {@code first}, which is what the slot holds. */
  void prepend(int slot, Event event, @Nullable Event first) {
    EventList.prepend(event, first);
    lists[slot & (lists.length - 1)] = event;
    occupied[(slot >> WORD_BITS) & (occupied.length - 1)] |= 1L << slot;
  }

  void remove(int slot, Event event) {
    Event first = first(slot);
    Event rest = EventList.remove(first, event);
    if (rest == null) {
      take(slot);
    } else if (event == first) {
      lists[slot & (lists.length - 1)] = rest;
    }
  }

  /** Empties the slot and returns its list. */
  @Nullable Event take(int slot) {
    Event first = first(slot);
    lists[slot & (lists.length - 1)] = null;
    occupied[(slot >> WORD_BITS) & (occupied.length - 1)] &= ~(1L << slot);
    return first;
  }

  /** Empties the slots from {@code from} up to but excluding {@code to} into one list, in order. */
  @Nullable Event takeAll(int from, int to) {
    Event all = null;
    for (int slot = nextOccupied(from, to); slot < to; slot = nextOccupied(slot + 1, to)) {
      all = EventList.join(all, take(slot));
    }
    return all;
  }

  /**
   * The first occupied slot from {@code from} up to but excluding {@code to}, or else {@code to}.
   */
  int nextOccupied(int from, int to) {
    int slot = from;
    while (slot < to) {
      long bits = word(slot >> WORD_BITS) >>> slot;
      if (bits != 0) {
        return Math.min(to, slot + Long.numberOfTrailingZeros(bits));
      }
      slot = (slot | (Long.SIZE - 1)) + 1;
    }
    return to;
  }
}
