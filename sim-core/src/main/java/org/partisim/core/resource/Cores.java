package org.partisim.core.resource;

import static org.partisim.core.Time.MILLISECOND;

import org.partisim.core.Simulation;

/**
 * A machine's cores. While the load is so far below their number that almost no job would wait,
 * jobs skip the queue, which is a large share of a simulation's own time.
 */
public final class Cores implements Resource {
  /** The load is measured again after this much work, which bounds how late a burst is noticed. */
  private static final long REVIEW_AFTER_NANOS = 4 * MILLISECOND;

  private final Simulation simulation;
  private final Servers servers;
  private final Servers slices;
  private boolean light;
  private long reviewedAt;
  private long workSinceReview;

  public Cores(Simulation simulation, int count) {
    this.simulation = simulation;
    this.servers = new Servers(simulation, count);
    this.slices = new Servers(simulation, count);
  }

  public int count() {
    return servers.count();
  }

  long run(long readyAt, long workNanos) {
    workSinceReview += workNanos;

    if (workSinceReview >= REVIEW_AFTER_NANOS) {
      review();
    }
    if (light) {
      servers.charge(workNanos);
      return readyAt + workNanos;
    }
    return servers.reserve(readyAt, workNanos);
  }

  /**
   * Runs a time slice of a long job from now. A fair scheduler would interrupt the short jobs ahead
   * of it, however long their queue, so slices together get at least half of the cores.
   */
  long runSlice(long workNanos, long notBefore) {
    int core = slices.pick();
    long begin = slices.begin(core);
    long end = Math.min(run(simulation.now(), workNanos), begin + 2 * workNanos);
    slices.occupy(core, begin, Math.max(0, end - begin));
    return Math.max(end, notBefore + workNanos);
  }

  /** The number of jobs running is about Poisson: four deviations above its mean must still fit. */
  private void review() {
    double load = (double) workSinceReview / (simulation.now() - reviewedAt);
    light = load + 4 * Math.sqrt(load) + 2 < servers.count();

    reviewedAt = simulation.now();
    workSinceReview = 0;
  }

  void charge(long workNanos) {
    servers.charge(workNanos);
  }

  @Override
  public double busyNanos() {
    return servers.busyNanos();
  }
}
