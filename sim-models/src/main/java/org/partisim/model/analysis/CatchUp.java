package org.partisim.model.analysis;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import java.util.Optional;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.EventSpec;

/** Follows a replay, until its group's lag is within the limit. */
final class CatchUp extends Operation {
  private static final long PACE_NANOS = 20 * SECOND;

  /** The lag is read a hundredth of the time so far apart, but no more often than this. */
  private static final long LEAST_STEP_NANOS = 50 * MILLISECOND;

  private final GroupMeter group;
  private final long lagLimit;
  private final Pace lag = new Pace();
  private long lagNow;

  CatchUp(Cluster cluster, EventSpec event, GroupMeter group) {
    super(cluster, event, Metric.CATCH_UP_MS);
    this.group = group;
    lagLimit = cluster.groups().named(event.target().name()).spec().lagLimit();
    look();
  }

  private void look() {
    long before = lagNow;
    lagNow = group.lag();
    lag.add((double) (lagNow - before));
    lag.read(cluster.now());
    if (lagNow <= lagLimit) {
      end();
    } else {
      cluster
          .simulation()
          .after(
              Math.max(LEAST_STEP_NANOS, (cluster.scenarioTime() - startedAt) / 100), this::look);
    }
  }

  @Override
  boolean hasPace() {
    return lag.spanNanos() >= PACE_NANOS;
  }

  @Override
  double remainingNanos() {
    return lag.perNano() >= 0 ? Double.POSITIVE_INFINITY : (lagLimit - lagNow) / lag.perNano();
  }

  @Override
  Optional<Notice> whyEndless() {
    return Optional.of(new Notice.ReplayNeverEnds(event.name(), event.target().name()));
  }
}
