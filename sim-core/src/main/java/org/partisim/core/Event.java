package org.partisim.core;

import org.jspecify.annotations.Nullable;

/**
 * Something that happens at a simulated time. An event is its own queue entry, so scheduling one
 * allocates nothing, and it can be scheduled again once it has fired or been cancelled. It belongs
 * to one simulation at a time.
 */
public abstract class Event {
  long time;
  @Nullable Event next;
  @Nullable Event previous;

  /** Runs when the clock reaches the event, which by then is no longer scheduled. */
  protected abstract void fire();

  public final boolean isScheduled() {
    return previous != null;
  }

  /** The time this event was last scheduled for. */
  public final long time() {
    return time;
  }
}
