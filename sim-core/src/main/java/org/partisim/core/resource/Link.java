package org.partisim.core.resource;

import static org.partisim.core.Time.SECOND;

import org.partisim.core.Simulation;

/** A pipe with a byte rate, first come, first served. Bookings work as in {@link Servers}. */
public final class Link implements Resource {
  private final Simulation simulation;
  private final double nanosPerByte;
  private long freeAt;
  private long bookedNanos;

  public Link(Simulation simulation, double bytesPerSecond) {
    this.simulation = simulation;
    this.nanosPerByte = SECOND / bytesPerSecond;
  }

  /** Books bytes that can leave at {@code readyAt}, and returns when the last has passed. */
  public long transfer(long readyAt, long bytes) {
    return reserve(readyAt, nanosFor(bytes));
  }

  long reserve(long readyAt, long nanos) {
    long begin = Math.max(freeAt, simulation.now());
    freeAt = begin + nanos;
    bookedNanos += nanos;
    return Math.max(begin, readyAt) + nanos;
  }

  public long nanosFor(long bytes) {
    return (long) (bytes * nanosPerByte);
  }

  /** How long the bytes booked so far still need. */
  public long backlogNanos() {
    return Math.max(0, freeAt - simulation.now());
  }

  @Override
  public double busyNanos() {
    return bookedNanos - backlogNanos();
  }
}
