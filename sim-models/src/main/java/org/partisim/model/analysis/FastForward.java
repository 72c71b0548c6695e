package org.partisim.model.analysis;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import org.jspecify.annotations.Nullable;
import org.partisim.core.ScenarioClock;
import org.partisim.core.Simulation;

/**
 * Runs a scenario to its end, and skips the stretches that a sample can stand for.
 *
 * <p>While {@link SkipLimits} has no objection, it measures a {@link Sample}. Once that is steady
 * and precise, the {@link ScenarioClock} jumps ahead, the logs grow in bulk, and the sample is
 * counted in place of the skipped time. The roles keep to the simulation's own clock, so every
 * request and protocol timer simply carries on.
 */
final class FastForward {
  /** A stretch with fewer events than this is over in a moment, and is simulated in full. */
  private static final double LEAST_EVENTS = 200_000;

  private static final long LEAST_WAIT_NANOS = 500 * MILLISECOND;

  /** After a change, so long passes before a sample begins. */
  private static final long SETTLING_NANOS = SECOND;

  private final Cluster cluster;
  private final Meters meters;
  private final Simulation simulation;
  private final ScenarioClock clock;
  private final SkipLimits limits;
  private final Runnable onSkip;
  private final long endNanos;

  FastForward(Cluster cluster, Meters meters, SkipLimits limits, Runnable onSkip) {
    this.cluster = cluster;
    this.meters = meters;
    simulation = cluster.simulation();
    clock = simulation.scenarioClock();
    this.limits = limits;
    this.onSkip = onSkip;
    endNanos = cluster.scenario().durationNanos();
  }

  void run() {
    long waitingSince = clock.now();
    while (clock.now() < endNanos) {
      long began = clock.now();
      long events = simulation.eventsFired();
      // The longer nothing could be skipped, the less often it looks.
      long waits = (began - waitingSince) / 20 / LEAST_WAIT_NANOS;
      simulate(SETTLING_NANOS + waits * LEAST_WAIT_NANOS);
      double eventsPerNano = (double) (simulation.eventsFired() - events) / (clock.now() - began);
      if (eventsPerNano * (limits.nextEventAt() - clock.now()) >= LEAST_EVENTS
          && limits.allowSample()
          && sampleAndSkip()) {
        waitingSince = clock.now();
      }
    }
    simulate(0);
  }

  private void simulate(long nanos) {
    clock.runUntil(Math.min(endNanos, clock.now() + nanos));
  }

  /** Goes on until something changes, and returns whether it has skipped anything. */
  private boolean sampleAndSkip() {
    long skippedBefore = clock.skippedNanos();
    long changes = limits.changes();
    long eventAt = limits.nextEventAt();
    Sample sample = new Sample(cluster, meters);
    while (true) {
      simulate(sample.sliceNanos());
      if (clock.now() >= eventAt || limits.changes() != changes || !limits.allowSample()) {
        break;
      }
      sample.endSlice();
      long until = limits.skipUntil(sample);
      if (until < clock.now()) {
        break;
      }
      Window typical = typical(sample, until);
      if (typical != null && limits.allowSkip()) {
        skip(sample, typical, until);
        if (clock.now() >= eventAt || !sample.outlastsSkip()) {
          break;
        }
      }
    }
    sample.close();
    return clock.skippedNanos() > skippedBefore;
  }

  /** The part of the sample that can stand for the time until then, if there is one. */
  private @Nullable Window typical(Sample sample, long until) {
    long nanos = until - clock.now();
    if (nanos < SETTLING_NANOS) {
      return null;
    }
    // Where a changing load calls for many samples, their errors average out.
    double samples = (double) (limits.nextEventAt() - limits.lastEventAt()) / nanos;
    return sample.typical(nanos, cluster.hasConstantLoad(clock.now(), until) ? 1 : samples);
  }

  /** The appointments on the way are the steps of the time series, which see their share. */
  private void skip(Sample sample, Window typical, long until) {
    onSkip.run();
    sample.advanceData(until);
    while (clock.now() < until) {
      long next = Math.min(until, clock.nextAppointment());
      meters.addSkipped(sample.scaled(typical, clock.now(), next));
      clock.skip(next - clock.now());
      clock.runUntil(next);
    }
  }
}
