package org.partisim.core.resource;

import static org.partisim.core.Time.SECOND;

import org.partisim.core.Simulation;

/**
 * A pipe with a byte rate, first come, first served. Bookings work as in {@link Servers}.
 *
 * <p>A link that can burst saves up what it leaves unused, and spends that at a higher rate. It
 * starts with nothing saved and saves only a little, so that it never passes more than it can keep
 * up.
 */
public final class Link implements Resource {
  private static final long MOST_SAVED_NANOS = SECOND;

  private final Simulation simulation;
  private final double nanosPerByte;
  private final double burstShare;
  private final long savingNanos;
  private long freeAt;

  /** When the sustained rate will have paid for the bytes booked so far. */
  private long paidAt;

  private long bookedNanos;

  public Link(Simulation simulation, double bytesPerSecond) {
    this(simulation, bytesPerSecond, bytesPerSecond);
  }

  public Link(Simulation simulation, double bytesPerSecond, double burstBytesPerSecond) {
    this.simulation = simulation;
    nanosPerByte = SECOND / bytesPerSecond;
    boolean bursts = burstBytesPerSecond > bytesPerSecond;
    burstShare = bursts ? bytesPerSecond / burstBytesPerSecond : 1;
    savingNanos = bursts ? MOST_SAVED_NANOS : 0;
  }

  /** Books bytes that can leave at {@code readyAt}, and returns when the last has passed. */
  public long transfer(long readyAt, long bytes) {
    return reserve(readyAt, (long) (bytes * nanosPerByte));
  }

  /** The same for work that takes so long at the sustained rate. */
  long reserve(long readyAt, long nanos) {
    long now = simulation.now();
    long passing = (long) (nanos * burstShare);
    paidAt = Math.max(paidAt, now - savingNanos) + nanos;
    freeAt = Math.max(Math.max(freeAt, now) + passing, paidAt);
    bookedNanos += nanos;
    return Math.max(freeAt, readyAt + passing);
  }

  /** The time that bytes take when the link is idle. */
  public long nanosFor(long bytes) {
    return (long) (bytes * nanosPerByte * burstShare);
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
