package org.partisim.model.analysis;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Time;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.probe.Cause;
import org.partisim.model.result.Metric;

/**
 * What any event that involves the controller costs: its writes, its time and the leaders moved.
 */
class EventCost implements Cause {
  static final long NOT_YET = -1;

  final Cluster cluster;
  final long startedAt;

  private final long startedInScenario;
  private final BitSet moved = new BitSet();
  private final BitSet offline = new BitSet();
  private long writes;
  private long busyNanos;
  private boolean timesReplication;
  private long wholeAt = NOT_YET;

  EventCost(Cluster cluster) {
    this.cluster = cluster;
    startedAt = cluster.now();
    startedInScenario = cluster.scenarioTime();
  }

  @Override
  public final void onWrites(int count) {
    writes += count;
  }

  @Override
  public final void onBusy(long nanos) {
    busyNanos += nanos;
  }

  @Override
  public void onCommit(@Nullable PartitionState before, PartitionState after) {
    writes++;
    int partition = after.partition();
    if (before != null
        && before.leader() != after.leader()
        && !cluster.history().isInternal(partition)) {
      boolean leaderless = after.leader() == PartitionState.NO_LEADER;
      (leaderless ? offline : moved).set(partition);
      (leaderless ? moved : offline).clear(partition);
    }
  }

  /** Makes {@code under_replicated_ms} apply; it runs until {@link #onWhole}. */
  final void timeReplication() {
    timesReplication = true;
  }

  final void onWhole() {
    if (wholeAt == NOT_YET) {
      // A move may span skipped time, which no other phase of an event does.
      wholeAt = startedAt + cluster.scenarioTime() - startedInScenario;
    }
  }

  /** The milliseconds from the event to a time, or NaN if that hasn't come. */
  final double millisUntil(long time) {
    return time == NOT_YET ? Double.NaN : Time.toMillis(time - startedAt);
  }

  /** Its figures so far. One whose cause is still going on is NaN. */
  Map<Metric, Double> metrics() {
    Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
    metrics.put(Metric.CONTROLLER_WRITES, (double) writes);
    metrics.put(Metric.CONTROLLER_BUSY_MS, Time.toMillis(busyNanos));
    metrics.put(Metric.LEADERS_MOVED, (double) moved.cardinality());
    metrics.put(Metric.OFFLINE_PARTITIONS, (double) offline.cardinality());
    if (timesReplication) {
      metrics.put(Metric.UNDER_REPLICATED_MS, millisUntil(wholeAt));
    }
    return metrics;
  }
}
