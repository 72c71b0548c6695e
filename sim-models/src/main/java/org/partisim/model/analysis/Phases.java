package org.partisim.model.analysis;

import static org.partisim.core.Time.NEVER;
import static org.partisim.core.Time.SECOND;

import com.google.common.collect.ImmutableSet;
import com.google.common.math.StatsAccumulator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.partisim.core.Time;

/**
 * Keeps a window for each span that results are given over: before, during and after the events.
 */
final class Phases {
  /** A backlog that is no smaller than it was this long ago is no longer draining. */
  private static final long DRAINING_NANOS = 5 * SECOND;

  /** A backlog is back to normal within twice its usual size and this much of the traffic. */
  private static final double SLACK_SECONDS = 0.25;

  private final Cluster cluster;
  private final Meters meters;
  private final List<Window> duringEvents = new ArrayList<>();
  private final StatsAccumulator usualBacklog = new StatsAccumulator();
  private Window run = new Window();
  private Window steady = new Window();
  private Window settled = new Window();
  private boolean disturbed;
  private boolean settling;

  /** When the last outage or rebalance ended, or {@link Time#NEVER} while one is going on. */
  private long calmSince;

  private long disturbedAt;

  private double earlierBacklog;
  private long earlierBacklogAt;

  Phases(Cluster cluster, Meters meters) {
    this.cluster = cluster;
    this.meters = meters;
  }

  /** Call this and the methods below just after a cut. */
  void onWarm() {
    run = meters.open();
    if (!disturbed) {
      steady = meters.open();
    }
    if (!settling) {
      meters.close(settled);
      settled = disturbed ? meters.open() : steady;
    }
  }

  /** Returns the window of the event that is starting. */
  Window onEvent() {
    disturbed = true;
    meters.close(steady);
    duringEvents.forEach(meters::close);
    duringEvents.clear();
    onDisturbed();
    Window during = meters.open();
    duringEvents.add(during);
    return during;
  }

  /** What was measured since the last event is not the settled state after all. */
  void onDisturbed() {
    meters.close(settled);
    settled = new Window();
    settling = true;
    calmSince = NEVER;
    disturbedAt = cluster.now();
  }

  /**
   * Looks whether the cluster has settled.
   *
   * @param backlog the records that wait at producers and groups
   * @param going the moves and the like that are going on, which still belong to their events
   */
  void check(double backlog, double recordsPerSecond, List<Operation> going) {
    if (!disturbed) {
      usualBacklog.add(backlog);
    }
    if (!settling) {
      return;
    }
    long now = cluster.now();
    if (!meters.outages.areOver()
        || meters.groups.values().stream().anyMatch(GroupMeter::isRebalancing)) {
      calmSince = NEVER;
      return;
    }
    if (calmSince == NEVER) {
      calmSince = now;
    }
    boolean stale = meters.hasRecordsFromBefore(calmSince);
    double usual = usualBacklog.count() == 0 ? 0 : usualBacklog.mean();
    boolean compares = now - earlierBacklogAt >= DRAINING_NANOS;
    if (!stale
        // A rolling restart has further outages to come.
        && going.stream().noneMatch(Restarts.class::isInstance)
        && now > calmSince
        && (backlog <= 2 * usual + 1 + SLACK_SECONDS * recordsPerSecond
            || (compares && backlog >= earlierBacklog))) {
      settling = false;
      if (going.isEmpty()) {
        duringEvents.forEach(meters::close);
      }
      settled = meters.open();
    } else if (stale || compares || now == calmSince) {
      earlierBacklog = backlog;
      earlierBacklogAt = now;
    }
  }

  /** The scenario's duration is over. Returns the windows that end with it, and closes them. */
  Set<Window> onEnd() {
    Set<Window> ending = disturbed ? Set.of(run) : ImmutableSet.of(run, steady);
    ending.forEach(meters::close);
    return ending;
  }

  long calmSince() {
    return calmSince;
  }

  long disturbedAt() {
    return disturbedAt;
  }

  /** Whether the last event's outage or backlog is still there. */
  boolean isSettling() {
    return settling;
  }

  /** From the end of warm-up to the end of the scenario's duration. */
  Window run() {
    return run;
  }

  /** From the end of warm-up to the first event. */
  Window steady() {
    return steady;
  }

  /** From when the last event's outage and backlog were over. It is empty if they are not. */
  Window settled() {
    return settled;
  }
}
