package org.partisim.core;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Operations on lists threaded through the events themselves.
 *
 * <p>A list is named by its first event, and null is the empty list. The last event has no {@code
 * next}; the first one's {@code previous} is the last, so one reference reaches both ends.
 */
final class EventList {
  private EventList() {}

  /** Makes the event the first of the list. */
  static void prepend(Event event, @Nullable Event first) {
    if (first == null) {
      event.previous = event;
    } else {
      event.previous = first.previous;
      event.next = first;
      first.previous = event;
    }
  }

  static void append(Event first, Event event) {
    Event last = previous(first);
    last.next = event;
    event.previous = last;
    first.previous = event;
  }

  /**
   * Inserts an event that is due no earlier than the first, keeping the list in order of time and
   * then of arrival. Returns how many events it had to pass.
   */
  static int insertInOrder(Event first, Event event) {
    Event after = previous(first);
    if (after.time <= event.time) {
      append(first, event);
      return 0;
    }
    int passed = 1;
    for (; previous(after).time > event.time; after = previous(after)) {
      passed++;
    }
    previous(after).next = event;
    event.previous = after.previous;
    event.next = after;
    after.previous = event;
    return passed;
  }

  /** Unlinks the first event and returns the rest of the list. */
  static @Nullable Event removeFirst(Event first) {
    Event rest = first.next;
    if (rest != null) {
      rest.previous = first.previous;
      first.next = null;
    }
    first.previous = null;
    return rest;
  }

  /** Unlinks any event of the list and returns what is left. */
  static @Nullable Event remove(@Nullable Event first, Event event) {
    if (event == first) {
      return removeFirst(event);
    }
    Event next = event.next;
    previous(event).next = next;
    requireNonNull(next == null ? first : next).previous = event.previous;
    event.next = null;
    event.previous = null;
    return first;
  }

  static @Nullable Event join(@Nullable Event front, @Nullable Event back) {
    if (front == null || back == null) {
      return front == null ? back : front;
    }
    Event lastOfFront = previous(front);
    front.previous = back.previous;
    lastOfFront.next = back;
    back.previous = lastOfFront;
    return front;
  }

  static long length(@Nullable Event first) {
    long length = 0;
    for (Event event = first; event != null; event = event.next) {
      length++;
    }
    return length;
  }

  static Event previous(Event listed) {
    return requireNonNull(listed.previous);
  }
}
