package org.partisim.core.resource;

/** One process's use of a machine's cores, which other processes may share. */
public final class Cpu {
  private final Cores cores;
  private long usedNanos;
  private long pausedUntil;

  public Cpu(Cores cores) {
    this.cores = cores;
  }

  /** Runs a short job that can start at {@code readyAt}, and returns when it ends. */
  public long run(long readyAt, long workNanos) {
    usedNanos += workNanos;
    return cores.run(readyAt, workNanos);
  }

  /**
   * Runs a very short job of a thread that has just woken. A fair scheduler puts that first, so
   * others wait for it and it waits for nobody.
   */
  public long runFirst(long readyAt, long workNanos) {
    run(readyAt, workNanos);
    return readyAt + workNanos;
  }

  /** Runs a time slice of a long job from now, and returns when it ends. */
  public long runSlice(long workNanos) {
    usedNanos += workNanos;
    return cores.runSlice(workNanos, pausedUntil);
  }

  /** Counts thin background work, which delays nobody. */
  public void charge(long workNanos) {
    usedNanos += workNanos;
    cores.charge(workNanos);
  }

  /** Stops the process until a time. Long jobs wait for that; short ones must not be started. */
  public void pauseUntil(long time) {
    pausedUntil = time;
  }

  public long pausedUntil() {
    return pausedUntil;
  }

  public long usedNanos() {
    return usedNanos;
  }
}
