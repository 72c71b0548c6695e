package org.partisim.core;

import java.util.LinkedHashSet;
import java.util.Set;

/**
 * A clock that runs with the simulation's, and can also skip ahead. Ordinary events do not notice a
 * skip: for them the moment after it follows straight on the moment before. Only what is scheduled
 * here, and every {@link Routine}, keeps to the time that includes the skips.
 */
public final class ScenarioClock {
  private final Simulation simulation;

  /** In the order in which they were scheduled, which decides between those due together. */
  private final Set<Event> appointments = new LinkedHashSet<>();

  private final Set<Routine> routines = new LinkedHashSet<>();
  private long skippedNanos;

  ScenarioClock(Simulation simulation) {
    this.simulation = simulation;
  }

  /** The time that has been simulated and the time that has been skipped, together. */
  public long now() {
    return simulation.now() + skippedNanos;
  }

  public long skippedNanos() {
    return skippedNanos;
  }

  /** Like {@link Simulation#runUntil}, for a time of this clock. */
  public void runUntil(long time) {
    simulation.runUntil(time - skippedNanos);
  }

  /** Makes an appointment: the action runs at a time of this clock, which no skip may pass. */
  public void at(long time, Runnable action) {
    Event appointment =
        new Event() {
          @Override
          protected void fire() {
            appointments.remove(this);
            action.run();
          }
        };
    simulation.at(time - skippedNanos, appointment);
    appointments.add(appointment);
  }

  /** Like {@link #at}, counting from now. */
  public void after(long delayNanos, Runnable action) {
    at(now() + delayNanos, action);
  }

  /** Has a routine keep to this clock from now on. It is scheduled like any other event. */
  public void enrol(Routine routine) {
    routines.add(routine);
  }

  /** Cancels a routine for good. */
  public void retire(Routine routine) {
    simulation.cancel(routine);
    routines.remove(routine);
  }

  /** When the next appointment is due, or {@link Time#NEVER}. */
  public long nextAppointment() {
    return appointments.stream().mapToLong(this::timeOf).min().orElse(Time.NEVER);
  }

  /** When the next routine is due that has something to do, or {@link Time#NEVER}. */
  public long nextRoutineWithWork() {
    return routines.stream()
        .filter(routine -> routine.isScheduled() && routine.hasWork())
        .mapToLong(this::timeOf)
        .min()
        .orElse(Time.NEVER);
  }

  private long timeOf(Event event) {
    return event.time + skippedNanos;
  }

  /**
   * Moves this clock on, while the simulation's stands still. What is then due fires when the
   * simulation next runs.
   *
   * @throws IllegalArgumentException if that would pass an appointment
   */
  public void skip(long nanos) {
    if (nanos < 0 || now() + nanos > nextAppointment()) {
      throw new IllegalArgumentException("cannot skip " + nanos + " ns from " + now() + " ns");
    }
    skippedNanos += nanos;
    for (Event appointment : appointments) {
      simulation.at(appointment.time - nanos, appointment);
    }
    for (Routine routine : routines) {
      if (routine.isScheduled()) {
        long left = routine.time - simulation.now() - nanos;
        simulation.after(left >= 0 ? left : Math.floorMod(left, routine.periodNanos), routine);
      }
    }
  }
}
