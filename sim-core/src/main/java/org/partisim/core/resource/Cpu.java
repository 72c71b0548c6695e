package org.partisim.core.resource;

/** One process's use of a machine's cores, which other processes may share. */
public final class Cpu {
  private final Cores cores;
  private long usedNanos;

  public Cpu(Cores cores) {
    this.cores = cores;
  }

  /** Runs a short job that can start at {@code readyAt}, and returns when it ends. */
  public long run(long readyAt, long workNanos) {
    usedNanos += workNanos;
    return cores.run(readyAt, workNanos);
  }

  /** Runs a time slice of a long job from now, and returns when it ends. */
  public long runSlice(long workNanos) {
    usedNanos += workNanos;
    return cores.runSlice(workNanos);
  }

  /** Counts thin background work, which delays nobody. */
  public void charge(long workNanos) {
    usedNanos += workNanos;
    cores.charge(workNanos);
  }

  public long usedNanos() {
    return usedNanos;
  }
}
