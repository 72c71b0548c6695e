package org.partisim.core.resource;

import java.util.Arrays;
import org.partisim.core.Simulation;

/**
 * Alike servers with one first-come, first-served queue.
 *
 * <p>A job may be booked before it is ready, as the later stage of a pipeline. It then takes its
 * place in the queue now, and no server idles waiting for it, so capacity is never lost to a
 * booking.
 */
public final class Servers implements Resource {
  private final Simulation simulation;
  private final long[] freeAt;
  private int next;
  private long bookedNanos;

  public Servers(Simulation simulation, int count) {
    this.simulation = simulation;
    this.freeAt = new long[count];
  }

  public int count() {
    return freeAt.length;
  }

  /** Books a job that can start at {@code readyAt}, and returns when it ends. */
  public long reserve(long readyAt, long serviceNanos) {
    int server = pick();
    long begin = begin(server);
    occupy(server, begin, serviceNanos);
    return Math.max(begin, readyAt) + serviceNanos;
  }

  /** Counts work as done without making anything wait for it. */
  public void charge(long serviceNanos) {
    bookedNanos += serviceNanos;
  }

  /** An idle server, or else the first to become free. Trying the next in turn rarely fails. */
  int pick() {
    long[] free = freeAt;
    int server = next;
    long now = simulation.now();
    if (free[server] > now) {
      server = soonest(server, now);
    }
    next = server + 1 == free.length ? 0 : server + 1;
    return server;
  }

  private int soonest(int busy, long now) {
    long[] free = freeAt;
    int soonest = busy;
    for (int step = 1; step < free.length; step++) {
      int other = busy + step < free.length ? busy + step : busy + step - free.length;
      if (free[other] <= now) {
        return other;
      }
      soonest = free[other] < free[soonest] ? other : soonest;
    }
    return soonest;
  }

  long begin(int server) {
    return Math.max(freeAt[server], simulation.now());
  }

  void occupy(int server, long begin, long nanos) {
    freeAt[server] = begin + nanos;
    bookedNanos += nanos;
  }

  /** Drops the work that is still queued. */
  public void clear() {
    bookedNanos -= queuedNanos();
    Arrays.fill(freeAt, 0);
  }

  private long queuedNanos() {
    long queued = 0;
    for (long free : freeAt) {
      queued += Math.max(0, free - simulation.now());
    }
    return queued;
  }

  @Override
  public double busyNanos() {
    return (double) (bookedNanos - queuedNanos()) / freeAt.length;
  }
}
