package org.partisim.model.fault;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Time;
import org.partisim.model.controller.common.Cause;
import org.partisim.model.measure.Effect;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.protocol.Environment;
import org.partisim.model.result.Metric;

/**
 * What any event that involves the controller costs: its writes, its time and the leaders moved.
 */
class Tally implements Cause, Effect {
  static final long NOT_YET = -1;

  final Environment env;
  final long startedAt;
  private final @Nullable String subject;
  private final IntSet moved = new IntOpenHashSet();
  private final IntSet offline = new IntOpenHashSet();
  private long writes;
  private long busyNanos;
  private boolean timesReplication;
  private long wholeAt = NOT_YET;

  Tally(Environment env, @Nullable String subject) {
    this.env = env;
    this.subject = subject;
    startedAt = env.now();
  }

  @Override
  public final @Nullable String subject() {
    return subject;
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
        && !env.history().isInternal(partition)) {
      boolean leaderless = after.leader() == PartitionState.NO_LEADER;
      (leaderless ? offline : moved).add(partition);
      (leaderless ? moved : offline).remove(partition);
    }
  }

  /** Makes {@code under_replicated_ms} apply; it runs until {@link #onWhole}. */
  final void timeReplication() {
    timesReplication = true;
  }

  final void onWhole() {
    if (wholeAt == NOT_YET) {
      wholeAt = env.now();
    }
  }

  /** The milliseconds from the event to a time, or NaN if that hasn't come. */
  final double millisUntil(long time) {
    return time == NOT_YET ? Double.NaN : Time.toMillis(time - startedAt);
  }

  @Override
  public Map<Metric, Double> metrics() {
    Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
    metrics.put(Metric.CONTROLLER_WRITES, (double) writes);
    metrics.put(Metric.CONTROLLER_BUSY_MS, Time.toMillis(busyNanos));
    metrics.put(Metric.LEADERS_MOVED, (double) moved.size());
    metrics.put(Metric.OFFLINE_PARTITIONS, (double) offline.size());
    if (timesReplication) {
      metrics.put(Metric.UNDER_REPLICATED_MS, millisUntil(wholeAt));
    }
    return metrics;
  }
}
