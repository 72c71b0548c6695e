package org.partisim.core;

/** An event that runs an action. Keep one and schedule it again rather than making a new one. */
public final class Timer extends Event {
  private final Runnable action;

  public Timer(Runnable action) {
    this.action = action;
  }

  @Override
  protected void fire() {
    action.run();
  }
}
