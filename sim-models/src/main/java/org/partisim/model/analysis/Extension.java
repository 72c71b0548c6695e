package org.partisim.model.analysis;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.NEVER;
import static org.partisim.core.Time.SECOND;

import java.util.function.BooleanSupplier;
import org.partisim.core.Simulation;
import org.partisim.model.spec.Scenario;

/**
 * Runs on past a scenario's duration while its verdict is in doubt: the last event has not played
 * out, or some backlog may or may not be growing.
 */
final class Extension {
  private static final long LONGEST_NANOS = 600 * SECOND;

  /**
   * An extension may take as many events as the run would without skips, and this many in any case.
   */
  private static final long LEAST_EVENTS = 3_000_000;

  private static final long LEAST_STEP_NANOS = 500 * MILLISECOND;

  /** The settled figures need this long, or a quarter of a run that measures for less. */
  private static final long SETTLED_NANOS = 5 * SECOND;

  /** Without a controller for this long after the last event, nothing more is going to happen. */
  private static final long HOPELESS_NANOS = 60 * SECOND;

  private final Cluster cluster;
  private final Phases phases;
  private final Backlogs backlogs;
  private final long beganAt;

  Extension(Cluster cluster, Phases phases, Backlogs backlogs) {
    this.cluster = cluster;
    this.phases = phases;
    this.backlogs = backlogs;
    beganAt = cluster.now();
  }

  /**
   * Runs on, and returns for how long.
   *
   * @param failed whether the run is known to fail already, so that only an outage is awaited
   * @param operating whether a move, rolling restart or replay is going on that may take hours
   * @param look takes the readings after each step
   */
  long run(boolean failed, BooleanSupplier operating, Runnable look) {
    Simulation simulation = cluster.simulation();
    double inFull = (double) simulation.eventsFired() * cluster.scenarioTime() / cluster.now();
    long mostEvents = simulation.eventsFired() + Math.max(LEAST_EVENTS, (long) inFull);
    while (elapsedNanos() < LONGEST_NANOS
        && simulation.eventsFired() < mostEvents
        && isInDoubt(failed, operating.getAsBoolean())) {
      simulation.runUntil(cluster.now() + Math.max(LEAST_STEP_NANOS, elapsedNanos() / 20));
      look.run();
    }
    return elapsedNanos();
  }

  private long elapsedNanos() {
    return cluster.now() - beganAt;
  }

  private boolean isInDoubt(boolean failed, boolean operating) {
    long calmSince = phases.calmSince();
    if (calmSince == NEVER) {
      return !operating
          && (cluster.plane().activeController() != null
              || cluster.now() - phases.disturbedAt() < HOPELESS_NANOS);
    } else if (failed) {
      return false;
    } else if (backlogs.any(Trend.Course.GROWING, calmSince)) {
      return cluster.waitsForFrozenBroker();
    }
    return backlogs.any(Trend.Course.UNCLEAR, calmSince) || (!operating && willSettle(calmSince));
  }

  private boolean willSettle(long calmSince) {
    Scenario scenario = cluster.scenario();
    if (!phases.isSettling()) {
      long enough =
          Math.min(SETTLED_NANOS, (scenario.durationNanos() - scenario.warmupNanos()) / 4);
      return phases.settled().nanos < enough;
    }
    double drainNanos = backlogs.drainNanos(calmSince);
    return cluster.now() - calmSince < Trend.TELLING_NANOS
        || (drainNanos > 0 && drainNanos < LONGEST_NANOS - elapsedNanos());
  }
}
