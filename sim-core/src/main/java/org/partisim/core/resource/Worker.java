package org.partisim.core.resource;

import static org.partisim.core.Time.MILLISECOND;

import java.util.ArrayDeque;
import org.partisim.core.Event;
import org.partisim.core.Simulation;

/**
 * One thread that runs long jobs in order. It gives up its core after each time slice, as under a
 * fair scheduler, so short jobs on the same cores are slowed but not stopped.
 */
public final class Worker extends Event implements Resource {
  /** About what Linux gives a busy thread before it lets another run. */
  public static final long SLICE_NANOS = 2 * MILLISECOND;

  private record Job(long workNanos, long blockedNanos, Runnable done) {}

  private final Simulation simulation;
  private final Cpu cpu;
  private final ArrayDeque<Job> jobs = new ArrayDeque<>();
  private long remainingNanos;
  private long busySince;
  private long busyNanos;

  public Worker(Simulation simulation, Cpu cpu) {
    this.simulation = simulation;
    this.cpu = cpu;
  }

  /** Queues a job; {@code done} runs when it ends. */
  public void submit(long workNanos, Runnable done) {
    submit(workNanos, 0, done);
  }

  /** The same, for a job that ends with {@code blockedNanos} off the CPU. */
  public void submit(long workNanos, long blockedNanos, Runnable done) {
    jobs.add(new Job(workNanos, blockedNanos, done));
    if (jobs.size() == 1) {
      busySince = simulation.now();
      remainingNanos = workNanos;
      runSlice();
    }
  }

  private void runSlice() {
    long slice = Math.min(remainingNanos, SLICE_NANOS);
    remainingNanos -= slice;
    long blocked = remainingNanos == 0 ? jobs.element().blockedNanos : 0;
    simulation.at(cpu.runSlice(slice) + blocked, this);
  }

  @Override
  protected void fire() {
    if (remainingNanos > 0) {
      runSlice();
      return;
    }
    Job finished = jobs.remove();
    if (jobs.isEmpty()) {
      busyNanos += simulation.now() - busySince;
    } else {
      remainingNanos = jobs.element().workNanos;
      runSlice();
    }
    finished.done.run();
  }

  /** Drops every job, the running one included. */
  public void clear() {
    busyNanos = (long) busyNanos();
    jobs.clear();
    simulation.cancel(this);
  }

  @Override
  public double busyNanos() {
    return busyNanos + (jobs.isEmpty() ? 0 : simulation.now() - busySince);
  }
}
