package org.partisim.model.analysis;

import static org.partisim.core.Time.MILLISECOND;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.EventSpec;

/** Something that may outlast the run: a move, a rolling restart or a replay. */
abstract class Operation {
  private static final long NOT_YET = -1;

  final Cluster cluster;
  final EventSpec event;
  final long startedAt;
  private final Metric metric;
  private long endedAt = NOT_YET;

  Operation(Cluster cluster, EventSpec event, Metric metric) {
    this.cluster = cluster;
    this.event = event;
    this.metric = metric;
    startedAt = cluster.scenarioTime();
  }

  /** Takes a reading of its progress. */
  void sample() {}

  /** Whether it has been seen for long enough to tell its pace. */
  abstract boolean hasPace();

  /**
   * The time that it still needs at that pace: infinite if it makes no progress, NaN if unknown.
   */
  abstract double remainingNanos();

  /** Whether it is no use for a run to go on in the hope of seeing it end. */
  boolean takesLong() {
    return true;
  }

  /** Why it never ends, given that it doesn't. */
  Optional<Notice> whyEndless() {
    return Optional.empty();
  }

  final void end() {
    if (!hasEnded()) {
      endedAt = cluster.scenarioTime();
    }
  }

  final boolean hasEnded() {
    return endedAt != NOT_YET;
  }

  /** Adds its length to its event's metrics. {@code runEnd} is when the run proper ended. */
  final void report(long runEnd, Map<Metric, Double> metrics, Findings findings) {
    double nanos =
        hasEnded() ? endedAt - startedAt : cluster.scenarioTime() - startedAt + remainingNanos();
    double millis = Double.isFinite(nanos) ? nanos / MILLISECOND : Double.NaN;
    findings.report(metric, millis);
    if (Double.isNaN(millis)) {
      Notice unknown = new Notice.EventUnfinished(event.name(), List.of(metric));
      findings.notice(Double.isNaN(nanos) ? unknown : whyEndless().orElse(unknown));
      return;
    }
    metrics.put(metric, millis);
    if (!hasEnded() || endedAt > runEnd) {
      findings.notice(new Notice.Projected(event.name(), metric, millis));
    }
  }
}
