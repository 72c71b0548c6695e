package org.partisim.core;

import org.jspecify.annotations.Nullable;

/**
 * Holds the events due at or after a horizon, unsorted: a hierarchical timing wheel (Varghese and
 * Lauck). An event's level is the highest byte in which its time differs from the horizon, and its
 * slot is that byte's value. Slots are therefore numbered in order of time, and a distant timeout
 * stays untouched until it is cancelled or the horizon draws near.
 */
final class TimingWheel {
  private static final int SLOTS_PER_LEVEL = 1 << Byte.SIZE;
  private static final int SLOT_COUNT = Long.BYTES * SLOTS_PER_LEVEL;

  private final Slots slots = new Slots(SLOT_COUNT);

  void add(Event event, long horizon) {
    int slot = slot(event.time, horizon);
    Event first = slots.first(slot);
    if (first == null) {
      slots.prepend(slot, event, null);
    } else {
      EventList.append(first, event);
    }
  }

  void remove(Event event, long horizon) {
    slots.remove(slot(event.time, horizon), event);
  }

  /** A time no later than the first event and no earlier than the horizon; -1 if there is none. */
  long earliestBound(long horizon) {
    int slot = slots.nextOccupied(0, SLOT_COUNT);
    Event any = slot == SLOT_COUNT ? null : slots.first(slot);
    return any == null ? -1 : any.time & (-1L << levelShift(any.time, horizon));
  }

  /** Takes out every event whose place changes when the horizon moves, forwards or back. */
  @Nullable Event takeDisplaced(long oldHorizon, long newHorizon) {
    int last =
        newHorizon - oldHorizon > 0 ? slot(newHorizon, oldHorizon) : slot(oldHorizon, newHorizon);
    return slots.takeAll(0, last + 1);
  }

  private static int slot(long time, long horizon) {
    int shift = levelShift(time, horizon);
    return shift * (SLOTS_PER_LEVEL / Byte.SIZE) + ((int) (time >>> shift) & (SLOTS_PER_LEVEL - 1));
  }

  private static int levelShift(long time, long horizon) {
    return (Long.SIZE - 1 - Long.numberOfLeadingZeros((time ^ horizon) | 1)) & -Byte.SIZE;
  }
}
