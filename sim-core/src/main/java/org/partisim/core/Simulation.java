package org.partisim.core;

/**
 * A clock, the events that are due, and the seed of every random stream. Events due together fire
 * in the order they were scheduled. Not thread-safe, but separate simulations share nothing.
 */
public final class Simulation {
  private final EventQueue queue = new EventQueue();
  private final ScenarioClock scenarioClock = new ScenarioClock(this);
  private final long seed;
  private long now;
  private long eventsFired;
  private boolean stopped;

  public Simulation(long seed) {
    this.seed = seed;
  }

  /** Nanoseconds since the simulation began. */
  public long now() {
    return now;
  }

  /** The clock that also counts the time that has been skipped. */
  public ScenarioClock scenarioClock() {
    return scenarioClock;
  }

  /**
   * Schedules the event, moving it if it is pending.
   *
   * @throws IllegalArgumentException if the time has passed
   */
  public void at(long time, Event event) {
    if (time < now) {
      throw inThePast(time);
    }
    cancel(event);
    event.time = time;
    queue.add(event);
  }

  /** Schedules the action on a new timer, which can be cancelled or used again. */
  public Timer at(long time, Runnable action) {
    Timer timer = new Timer(action);
    at(time, timer);
    return timer;
  }

  /** Like {@link #at(long, Event)}, counting from now. */
  public void after(long delayNanos, Event event) {
    at(now + delayNanos, event);
  }

  /** Like {@link #at(long, Runnable)}, counting from now. */
  public Timer after(long delayNanos, Runnable action) {
    return at(now + delayNanos, action);
  }

  /** Withdraws the event in constant time. Does nothing if it is not scheduled. */
  public void cancel(Event event) {
    if (event.isScheduled()) {
      queue.remove(event);
    }
  }

  /**
   * Fires every event due up to and including the time, and leaves the clock there unless an event
   * calls {@link #stop}. Call it again to carry on.
   */
  public void runUntil(long time) {
    if (time < now) {
      throw inThePast(time);
    }
    stopped = false;
    while (!stopped) {
      Event event = queue.pollUpTo(time);
      if (event == null) {
        now = time;
        return;
      }
      now = event.time;
      eventsFired++;
      event.fire();
    }
  }

  /** Makes {@link #runUntil} return after the current event, with the clock at that event. */
  public void stop() {
    stopped = true;
  }

  public long eventsFired() {
    return eventsFired;
  }

  /** A new stream whose draws depend only on this simulation's seed and the name. */
  public RandomStream random(String name) {
    return RandomStream.named(seed, name);
  }

  private IllegalArgumentException inThePast(long time) {
    return new IllegalArgumentException("time " + time + " ns is before now, " + now + " ns");
  }
}
