package org.partisim.core.resource;

import org.partisim.core.Simulation;

/**
 * Threads that take short jobs from one queue. A job holds its thread while it waits for a core and
 * while it is blocked. For long jobs see {@link Worker}.
 */
public final class ThreadPool implements Resource {
  private final Servers threads;
  private final Cpu cpu;

  public ThreadPool(Simulation simulation, Cpu cpu, int threads) {
    this.threads = new Servers(simulation, threads);
    this.cpu = cpu;
  }

  /** Runs a job that can start at {@code readyAt}, and returns when it ends. */
  public long run(long readyAt, long workNanos) {
    return run(readyAt, workNanos, 0);
  }

  /** The same, for a job that also spends {@code blockedNanos} off the CPU. */
  public long run(long readyAt, long workNanos, long blockedNanos) {
    return runOn(threads.pick(), readyAt, workNanos, blockedNanos);
  }

  public int size() {
    return threads.count();
  }

  /** The same, for a job that only one of the threads may take. */
  public long runOn(int thread, long readyAt, long workNanos, long blockedNanos) {
    return book(thread, readyAt, workNanos, blockedNanos, false);
  }

  /** The same, for a job that does not wait for a core; see {@link Cpu#runFirst}. */
  public long runFirstOn(int thread, long readyAt, long workNanos, long blockedNanos) {
    return book(thread, readyAt, workNanos, blockedNanos, true);
  }

  private long book(int thread, long readyAt, long workNanos, long blockedNanos, boolean first) {
    long begin = threads.begin(thread);
    long start = Math.max(begin, readyAt);
    long end = (first ? cpu.runFirst(start, workNanos) : cpu.run(start, workNanos)) + blockedNanos;
    threads.occupy(thread, begin, end - start);
    return end;
  }

  /** Drops the jobs that are still queued. */
  public void clear() {
    threads.clear();
  }

  @Override
  public double busyNanos() {
    return threads.busyNanos();
  }
}
