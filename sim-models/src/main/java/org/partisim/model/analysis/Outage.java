package org.partisim.model.analysis;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.partisim.model.controller.ControlPlane;
import org.partisim.model.controller.common.BrokerAgent;
import org.partisim.model.controller.common.Elections;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.operations.PartitionHealth;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.ProducerConfig;

/**
 * Follows the loss of some servers through its four phases: detection, election, the new leaders'
 * takeover, and the clients' recovery. A partition is available again once it can commit and the
 * writes that stalled on it are acknowledged, so an idle partition has an outage too.
 */
final class Outage extends EventCost {
  private final ControlPlane plane;
  private final PartitionHealth health;
  private final Outages outages;
  private final boolean hitsBrokers;
  private final boolean needsMinIsr;

  /** The victims that a controller has not yet taken out of service. */
  private final IntSet unhandled = new IntOpenHashSet();

  /** The affected partitions that cannot commit yet. */
  private final BitSet stalled = new BitSet();

  /** Of those, the ones whose leader does not accept writes yet. */
  private final BitSet untaken = new BitSet();

  private final IntSet victims;
  private boolean affectsPartitions;

  /** When each affected partition that takes writes could commit again. */
  private final Int2LongOpenHashMap resumedAt = new Int2LongOpenHashMap();

  private final int firstPosition;
  private boolean wentUnnoticed;
  private long detectedAt = NOT_YET;

  /** The position after the last change of leader, and when every live broker served it. */
  private int electedPosition;

  private long electedAt;
  private long takenOverAt;
  private long availableAt;

  /** Call before the fault, while the victims still hold their partitions. */
  Outage(Cluster cluster, Outages outages, IntList victims) {
    super(cluster);
    plane = cluster.plane();
    health = cluster.operations().health();
    this.outages = outages;
    this.victims = new IntOpenHashSet(victims);
    hitsBrokers = !victims.isEmpty();
    needsMinIsr =
        cluster.producers().isEmpty()
            || cluster.producers().stream()
                .anyMatch(
                    entry -> cluster.workload().config(entry.spec()).acks() == ProducerConfig.ALL);
    firstPosition = cluster.history().end();
    availableAt = startedAt;
    for (int victim : victims.toIntArray()) {
      timeReplication();
      unhandled.add(victim);
      plane.causes().setLeaving(victim, this);
      plane.index().statesOf(victim, firstPosition).forEach(state -> follow(state, victim));
    }
    if (!hitsBrokers) {
      electedAt = NOT_YET;
    }
  }

  private void follow(PartitionState state, int victim) {
    if (state.isInIsr(victim)
        && state.leader() != PartitionState.NO_LEADER
        && !cluster.history().isInternal(state.partition())) {
      affectsPartitions = true;
      stalled.set(state.partition());
      untaken.set(state.partition());
    }
  }

  /** Whether its victims were healed before any controller acted. */
  boolean wentUnnoticed() {
    return wentUnnoticed;
  }

  /** Whether some live broker has yet to hear of its new leaders. */
  boolean isElecting() {
    return electedAt == NOT_YET;
  }

  /** Whether a controller has dealt with its victims, and every live broker has heard. */
  boolean isOver() {
    return unhandled.isEmpty() && !isElecting();
  }

  /** The lost controller can be reached again. Unless another was elected, it just carries on. */
  void onControllerHealed() {
    wentUnnoticed |= !hitsBrokers && isElecting();
  }

  /** An isolated victim is back. If no controller noticed, its partitions just carry on. */
  void onHealed(int broker) {
    if (detectedAt != NOT_YET || !unhandled.remove(broker) || !unhandled.isEmpty()) {
      return;
    }
    wentUnnoticed = true;
    stalled.stream().forEach(this::resume);
    stalled.clear();
    untaken.clear();
    availableAt = cluster.now();
    health.whenWhole(this::onWhole);
    outages.removeLater(cluster, this);
  }

  @Override
  public void onSucceeded() {
    if (!hitsBrokers && electedAt == NOT_YET) {
      onDetected();
      electedAt = cluster.now();
    }
  }

  @Override
  public void onDetected() {
    if (detectedAt == NOT_YET) {
      detectedAt = cluster.now();
    }
  }

  @Override
  public void onCommit(@Nullable PartitionState before, PartitionState after) {
    super.onCommit(before, after);
    if (before != null && before.leader() != after.leader() && !unhandled.isEmpty()) {
      electedPosition = cluster.history().end();
      electedAt = NOT_YET;
    }
  }

  @Override
  public void onRemoved(int broker) {
    if (unhandled.remove(broker) && unhandled.isEmpty()) {
      health.whenWhole(this::onWhole);
      if (stalled.isEmpty()) {
        outages.removeLater(cluster, this);
      }
    }
  }

  /** Some broker's metadata has moved on, or a broker has dropped out. */
  void checkElection() {
    if (electedAt == NOT_YET && plane.brokers().stream().noneMatch(this::isBehind)) {
      electedAt = cluster.now();
    }
  }

  private boolean isBehind(BrokerAgent broker) {
    return broker.isHealthy() && cluster.broker(broker.id()).servedPosition() < electedPosition;
  }

  void onLeading(PartitionState state) {
    int partition = state.partition();
    if (untaken.get(partition) && isAfterFault(state) && hasEnoughReplicas(state)) {
      untaken.clear(partition);
      takenOverAt = cluster.now();
    }
  }

  void onReplicating(PartitionState state) {
    int partition = state.partition();
    if (untaken.get(partition) || !stalled.get(partition)) {
      return;
    }
    stalled.clear(partition);
    resume(partition);
    availableAt = cluster.now();
    if (stalled.isEmpty() && unhandled.isEmpty()) {
      outages.removeLater(cluster, this);
    }
  }

  private void resume(int partition) {
    if (cluster.workload().isWritten(cluster.history().topicOf(partition).family().spec().name())) {
      resumedAt.put(partition, cluster.now());
    }
  }

  /**
   * Whether a state is newer than the fault, has another leader if it must, and lacks the victims.
   */
  private boolean isAfterFault(PartitionState state) {
    PartitionState first =
        requireNonNull(cluster.history().stateAt(state.partition(), firstPosition));
    return state.partitionEpoch() > first.partitionEpoch()
        && state.leaderEpoch() >= first.leaderEpoch() + (victims.contains(first.leader()) ? 1 : 0)
        && (state.isr() & Elections.mask(state, unhandled::contains)) == 0;
  }

  private boolean hasEnoughReplicas(PartitionState state) {
    return !needsMinIsr
        || Integer.bitCount(state.isr())
            >= cluster.history().topicOf(state.partition()).family().minIsr();
  }

  void onAcknowledged(int partition, long createdAt) {
    if (createdAt < resumedAt.get(partition) && availableAt != NOT_YET) {
      availableAt = cluster.now();
    }
  }

  void onUnacknowledged(int partition, long createdAt) {
    if (createdAt < resumedAt.get(partition)) {
      availableAt = NOT_YET;
    }
  }

  @Override
  Map<Metric, Double> metrics() {
    Map<Metric, Double> metrics = super.metrics();
    double available = stalled.isEmpty() ? millisUntil(availableAt) : Double.NaN;
    metrics.put(Metric.UNAVAILABLE_MS, available);
    if (wentUnnoticed && detectedAt == NOT_YET) {
      return metrics;
    }
    // Each phase ends no earlier than the one before it; NaN carries over to the later ones.
    double detected = millisUntil(detectedAt);
    boolean isElected = electedAt != NOT_YET && (unhandled.isEmpty() || untaken.isEmpty());
    double elected = isElected ? Math.max(detected, millisUntil(electedAt)) : Double.NaN;
    metrics.put(Metric.DETECTION_MS, detected);
    metrics.put(Metric.ELECTION_MS, elected - detected);
    metrics.put(Metric.FAILOVER_MS, elected);
    if (affectsPartitions) {
      double takenOver =
          untaken.isEmpty() ? Math.max(elected, millisUntil(takenOverAt)) : Double.NaN;
      double recovered = Math.max(takenOver, available);
      metrics.put(Metric.TAKEOVER_MS, takenOver - elected);
      metrics.put(Metric.CLIENT_RECOVERY_MS, recovered - takenOver);
      metrics.put(Metric.UNAVAILABLE_MS, recovered);
    }
    return metrics;
  }
}
