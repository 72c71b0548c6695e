package org.partisim.core;

import org.jspecify.annotations.Nullable;

/**
 * The pending events, in order of time and then of scheduling. Adding, removing and polling take
 * constant time on average and allocate nothing.
 *
 * <p>Events before a horizon lie in a calendar: a ring of equal buckets, each a sorted list. The
 * buckets are so narrow that most hold one event or none, which keeps branches predictable, and a
 * bitmap skips the empty ones. Later events wait in a {@link TimingWheel} until the horizon passes
 * them. Events due together are always in the same list, so ties need no sequence numbers.
 *
 * <p>The next bucket is lifted out as the front before the current event fires, so the processor
 * overlaps the search with the event's own work, and a very short delay skips the calendar.
 *
 * <p>The calendar tunes itself by counting wasted work. Buckets that are too wide make insertions
 * walk along lists; buckets that are too narrow make polling cross empty words and send events the
 * long way, through the wheel. Once the waste would have paid for a rebuild several times over, the
 * width moves towards where the two kinds are equal. Tuning affects speed, never order.
 */
final class EventQueue {
  private static final int MIN_BUCKETS = 1 << 14;
  private static final int MAX_BUCKETS = 1 << 21;
  private static final int BUCKETS_PER_EVENT = 16;
  private static final int MAX_WIDTH_BITS = 36;
  private static final int MAX_WIDTH_CHANGE_BITS = 4;
  private static final int WASTE_PER_REBUILD = 4;
  private static final int MIN_WASTE_ALLOWED = 512;

  /** Passing one event costs about twice as much as crossing one word. */
  private static final long CROWDING_COST = 2;

  /** The horizon advances an eighth of the calendar at a time. */
  private static final int STRIDE_BITS = 3;

  private final TimingWheel wheel = new TimingWheel();
  private Slots calendar = new Slots(MIN_BUCKETS);

  /** A bucket spans 2^widthBits nanoseconds. */
  private int widthBits = 12;

  /** The bitmap word, counted from time zero, before which no event is due or can be added. */
  private long cursor;

  /** May wrap around near the end of time, so it is only ever compared by subtraction. */
  private long horizon = horizonForCursor();

  /** The events due before {@code frontEnd}, in order. */
  private @Nullable Event front;

  private long frontEnd;

  private long crowdingWaste;
  private long sparsenessWaste;
  private long wasteAllowed = MIN_WASTE_ALLOWED;

  /** Adds an event that is due no earlier than the last one polled, or the last limit reached. */
  void add(Event event) {
    if (place(event)) {
      placeAll(retune(null));
    }
  }

  void remove(Event event) {
    if (event.time - horizon >= 0) {
      wheel.remove(event, horizon);
    } else if (event.time - frontEnd >= 0) {
      calendar.remove(bucket(event), event);
    } else {
      front = EventList.remove(front, event);
    }
  }

  /** Removes and returns the first event, or null if none is due up to and including the limit. */
  @Nullable Event pollUpTo(long limit) {
    Event first = front;
    if (first == null) {
      advance(limit);
      first = takeNextBucket();
      front = first;
    }
    if (first == null || first.time > limit) {
      return null;
    }
    Event rest = EventList.removeFirst(first);
    front = rest == null ? takeNextBucket() : rest;
    return first;
  }

  /** Takes the first list in the cursor's word, if it has any, to be the front. */
  private @Nullable Event takeNextBucket() {
    long occupied = calendar.word((int) cursor);
    if (occupied == 0) {
      return null;
    }
    long bucket = (cursor << Slots.WORD_BITS) + Long.numberOfTrailingZeros(occupied);
    frontEnd = (bucket + 1) << widthBits;
    return calendar.take((int) bucket);
  }

  /** Moves the cursor on until its word is occupied, but never past the limit. */
  private void advance(long limit) {
    while (calendar.word((int) cursor) == 0 && cursor < limit >>> wordBits()) {
      long next = nextWordWithEvents();
      if (next < 0) {
        break;
      }
      cursor = Math.min(next, limit >>> wordBits());
      if (horizon != horizonForCursor()) {
        placeAll(moveHorizon());
      }
      if (crowdingWaste + sparsenessWaste > wasteAllowed) {
        placeAll(retune(null));
      }
    }
  }

  /** A later word with no event before it, or -1 if the queue is empty. */
  private long nextWordWithEvents() {
    long end = horizon >>> wordBits();
    long word = cursor + 1;
    while (word < end && calendar.word((int) word) == 0) {
      word++;
    }
    // Words in a row are far cheaper to cross than the first, which costs a mispredicted branch.
    sparsenessWaste += 1 + ((word - cursor) >> 3);
    if (word < end) {
      return word;
    }
    long earliest = wheel.earliestBound(horizon);
    return earliest < 0 ? -1 : earliest >>> wordBits();
  }

  /** Returns whether crowding now calls for narrower buckets. */
  private boolean place(Event event) {
    if (event.time - horizon >= 0) {
      wheel.add(event, horizon);
      return false;
    }
    int passed = event.time - frontEnd < 0 ? placeInFront(event) : placeInCalendar(event);
    if (passed == 0) {
      return false;
    }
    crowdingWaste += CROWDING_COST * passed;
    return crowdingWaste > wasteAllowed;
  }

  private int placeInFront(Event event) {
    Event first = front;
    if (first != null && first.time <= event.time) {
      return EventList.insertInOrder(first, event);
    }
    EventList.prepend(event, first);
    front = event;
    return 0;
  }

  private int placeInCalendar(Event event) {
    int bucket = bucket(event);
    Event first = calendar.isOccupied(bucket) ? calendar.first(bucket) : null;
    if (first == null || event.time < first.time) {
      calendar.prepend(bucket, event, first);
      return first == null ? 0 : 1;
    }
    return EventList.insertInOrder(first, event);
  }

  /** Places a list of events, narrowing the buckets midway if the list would crowd them. */
  private void placeAll(@Nullable Event list) {
    Event rest = list;
    while (rest != null) {
      Event event = rest;
      rest = EventList.removeFirst(event);
      sparsenessWaste++;
      if (place(event)) {
        // Ignoring sparseness here means the width only shrinks, so this loop must end.
        sparsenessWaste = 0;
        rest = retune(rest);
      }
    }
  }

  /** Picks a new width and size, and returns the events that need placing again. */
  private @Nullable Event retune(@Nullable Event unplaced) {
    int from = bucketOfCursor();
    Event displaced = EventList.join(front, calendar.takeAll(from, from + calendar.count()));
    front = null;
    frontEnd = 0;
    long held = EventList.length(displaced);
    int buckets = (int) Math.min(MAX_BUCKETS, Long.highestOneBit(held * BUCKETS_PER_EVENT));
    if (buckets > calendar.count()) {
      calendar = new Slots(buckets);
    }

    long cursorTime = cursor << wordBits();
    widthBits = Math.max(0, Math.min(MAX_WIDTH_BITS, widthBits + widthChangeBits()));
    cursor = cursorTime >>> wordBits();
    Event fromWheel = EventList.join(moveHorizon(), unplaced);

    long moved = held + EventList.length(fromWheel);
    wasteAllowed =
        MIN_WASTE_ALLOWED + WASTE_PER_REBUILD * (moved + (calendar.count() >> Slots.WORD_BITS));
    crowdingWaste = 0;
    sparsenessWaste = -moved; // Placing them again is the rebuild's cost, not a sign of sparseness.
    return EventList.join(displaced, fromWheel);
  }

  /**
   * Doubling the width doubles crowding and halves sparseness, hence half the ratio's logarithm.
   */
  private int widthChangeBits() {
    double ratio = (sparsenessWaste + 1.0) / (crowdingWaste + 1.0);
    int change = (Math.getExponent(ratio) + 1) >> 1;
    return Math.max(-MAX_WIDTH_CHANGE_BITS, Math.min(MAX_WIDTH_CHANGE_BITS, change));
  }

  private @Nullable Event moveHorizon() {
    long old = horizon;
    horizon = horizonForCursor();
    return wheel.takeDisplaced(old, horizon);
  }

  private long horizonForCursor() {
    int words = calendar.count() >> Slots.WORD_BITS;
    return ((cursor & -(words >> STRIDE_BITS)) + words) << wordBits();
  }

  private int bucket(Event event) {
    return (int) (event.time >>> widthBits);
  }

  private int bucketOfCursor() {
    return ((int) cursor << Slots.WORD_BITS) & (calendar.count() - 1);
  }

  /** A word of the bitmap spans 2^wordBits nanoseconds. */
  private int wordBits() {
    return widthBits + Slots.WORD_BITS;
  }
}
