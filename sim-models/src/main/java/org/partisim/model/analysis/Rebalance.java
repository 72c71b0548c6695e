package org.partisim.model.analysis;

import static org.partisim.core.Time.MILLISECOND;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.partisim.core.Simulation;
import org.partisim.core.Time;
import org.partisim.core.Timer;
import org.partisim.model.result.Metric;

/** What happens to a group's partitions from one event until the group has settled. */
final class Rebalance {
  /**
   * This sets only how soon the end is noticed: the figures come from the ownership's own times.
   */
  private static final long LOOK_NANOS = 250 * MILLISECOND;

  private final Simulation simulation;
  private final Ownership ownership;
  private final BooleanSupplier settled;
  private final Timer timer = new Timer(this::look);
  private final long startedAt;
  private final long movesBefore;
  private final double unownedNanosBefore;
  private boolean ended;
  private long moves;
  private double millis = Double.NaN;
  private double unownedSeconds = Double.NaN;

  Rebalance(Simulation simulation, Ownership ownership, BooleanSupplier settled) {
    this.simulation = simulation;
    this.ownership = ownership;
    this.settled = settled;
    startedAt = simulation.now();
    movesBefore = ownership.moves();
    unownedNanosBefore = ownership.unownedNanos();
    simulation.after(LOOK_NANOS, timer);
  }

  /** Brings the figures up to date, and returns whether they are final. */
  boolean look() {
    if (!ended) {
      moves = ownership.moves() - movesBefore;
      ended = settled.getAsBoolean();
      if (ended) {
        millis = Time.toMillis(Math.max(0, ownership.lastGainAt() - startedAt));
        unownedSeconds = (ownership.unownedNanos() - unownedNanosBefore) / Time.SECOND;
      } else {
        simulation.after(LOOK_NANOS, timer);
      }
    }
    return ended;
  }

  /** One event's figures over the groups that it reached. Times are NaN until all have settled. */
  static Map<Metric, Double> metrics(List<Rebalance> rebalances) {
    Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
    for (Rebalance rebalance : rebalances) {
      rebalance.look();
      metrics.merge(Metric.REBALANCE_MS, rebalance.millis, Math::max);
      metrics.merge(Metric.PARTITIONS_MOVED, (double) rebalance.moves, Double::sum);
      metrics.merge(Metric.UNOWNED_PARTITION_S, rebalance.unownedSeconds, Double::sum);
    }
    return metrics;
  }
}
