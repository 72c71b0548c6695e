package org.partisim.core;

import java.util.function.BooleanSupplier;

/**
 * A timer that comes round seldom, and usually finds nothing to do. Once it is enrolled with the
 * {@link ScenarioClock}, it keeps its phase through a skip and misses the rounds within it.
 */
public final class Routine extends Event {
  final long periodNanos;
  private final Runnable action;
  private final BooleanSupplier hasWork;

  /**
   * Creates a routine that is not scheduled yet.
   *
   * @param action runs a round, and schedules the next
   * @param hasWork whether the next round would change something, and so must not be missed
   */
  public Routine(long periodNanos, Runnable action, BooleanSupplier hasWork) {
    this.periodNanos = Math.max(1, periodNanos);
    this.action = action;
    this.hasWork = hasWork;
  }

  boolean hasWork() {
    return hasWork.getAsBoolean();
  }

  @Override
  protected void fire() {
    action.run();
  }
}
