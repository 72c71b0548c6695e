package org.partisim.model.analysis;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.MICROSECOND;
import static org.partisim.core.Time.SECOND;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Simulation;
import org.partisim.core.Time;
import org.partisim.core.Timer;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.client.consumer.ConsumerProcess;
import org.partisim.model.metadata.History;
import org.partisim.model.operations.Deployment;
import org.partisim.model.operations.Group;
import org.partisim.model.probe.ConsumerProbe;
import org.partisim.model.probe.Remap;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.TimeStep;

/** Measures one consumer group: what it reads, its lag, and who owns its partitions. */
final class GroupMeter implements ConsumerProbe, Instrument {
  /** A reading of the lag visits every partition, so a group with very many is read less often. */
  private static final long NANOS_PER_PARTITION = 100 * MICROSECOND;

  private static final double NANOS_PER_HOUR = 3600e9;

  private final Simulation simulation;
  private final Subscription subscription;
  private final Map<String, Flow> flows;
  private final GroupProgress progress;
  private final Ownership ownership;

  private final Timer lagTimer = new Timer(this::readLag);
  private final List<Rebalance> unsettled = new ArrayList<>();
  private @Nullable Cluster cluster;
  private @Nullable Group group;
  private final Map<String, Double> polledByTopic = new HashMap<>();
  private long abandoned;
  private double unprocessedAtCut;
  private long inflow;
  private long lastLag;
  private long highestLag;
  private long lagReadAt;
  private long simulatedAtReading;
  private long aboveLimitNanos;
  private long aboveLimitAt;
  private long withinLimitAt;

  /** {@code flows} has one for each topic entry that the group reads. */
  GroupMeter(
      Simulation simulation,
      History history,
      Subscription subscription,
      Map<String, Flow> flows,
      boolean shared) {
    this.simulation = simulation;
    this.subscription = subscription;
    this.flows = flows;
    progress = new GroupProgress(history, flows, shared);
    ownership = new Ownership(simulation, subscription, shared);
    history.observe(
        (before, after) -> {
          if (before == null) {
            ownership.grow();
          }
        });
    simulation.after(SECOND, lagTimer);
  }

  /** Gives it the group to look at, once that exists. */
  void attach(Cluster cluster, Group group) {
    this.cluster = cluster;
    this.group = group;
  }

  private Cluster cluster() {
    return requireNonNull(cluster);
  }

  private Group group() {
    return requireNonNull(group);
  }

  @Override
  public PartitionProbe partition(int partition) {
    return progress.mark(partition);
  }

  @Override
  public void onGained(Member member, int[] slots) {
    ownership.gain(member, slots);
  }

  @Override
  public void onReleased(int[] slots) {
    ownership.release(slots);
  }

  void onRemap(Remap remap) {
    if (reads(remap.topic().family().spec().name())) {
      progress.followOvertaking(cluster(), remap);
    }
  }

  boolean reads(String topic) {
    return flows.containsKey(topic);
  }

  @Override
  public void onAbandoned(long records) {
    abandoned += records;
  }

  /**
   * Takes back the count of records that were polled but not processed, from each topic by its
   * share.
   */
  void catchUp() {
    double polled = 0;
    for (Flow flow : flows.values()) {
      polled += polledByTopic.merge(flow.key.topic(), flow.get(Flow.Count.CONSUMED), Double::sum);
    }
    double unprocessed = (double) (abandoned + group().deployment().recordsInHand());
    for (Flow flow : flows.values()) {
      double share = polled == 0 ? 0 : polledByTopic.getOrDefault(flow.key.topic(), 0.0) / polled;
      flow.count(Flow.Count.CONSUMED, (unprocessedAtCut - unprocessed) * share);
    }
    unprocessedAtCut = unprocessed;
  }

  /** The offset after the furthest record of a partition that any member has polled. */
  long polled(int partition) {
    return progress.polled(partition);
  }

  /**
   * The readable records that the group has yet to process. Unlike the lag behind committed
   * offsets, this does not rise and fall with the commit interval.
   */
  long lag() {
    long lag = group().deployment().recordsInHand();
    inflow = 0;
    for (int slot = 0, size = subscription.size(); slot < size; slot++) {
      int partition = subscription.partition(slot);
      long highWatermark = cluster().highWatermark(partition);
      inflow += highWatermark;
      lag += Math.max(0, highWatermark - progress.polled(partition));
    }
    return lag;
  }

  private long readLag() {
    long now = simulation.scenarioClock().now();
    boolean onlySkipped = now > lagReadAt && simulation.now() == simulatedAtReading;
    long lag = onlySkipped ? lastLag : lag();
    simulatedAtReading = simulation.now();
    lastLag = lag;
    highestLag = Math.max(highestLag, lag);
    if (lag > group().spec().lagLimit()) {
      aboveLimitNanos += now - lagReadAt;
      aboveLimitAt = now;
    } else {
      withinLimitAt = now;
    }
    lagReadAt = now;
    simulation.after(Math.max(SECOND, subscription.size() * NANOS_PER_PARTITION), lagTimer);
    return lag;
  }

  /** Whether its lag has been on both sides of its limit since a time of the scenario. */
  boolean hasCrossedLimitSince(long time) {
    return Math.min(aboveLimitAt, withinLimitAt) > time;
  }

  /** The lag at the last reading. */
  double lastLag() {
    return (double) lastLag;
  }

  /** The records that had become readable by then. */
  double inflow() {
    return (double) inflow;
  }

  /** Whether its consumers have yet to poll a readable record that was sent before a time. */
  boolean hasUnreadFromBefore(long time) {
    return group().deployment().size() > 0
        && IntStream.range(0, subscription.size())
            .anyMatch(slot -> progress.reachedIn(cluster(), subscription.partition(slot)) < time);
  }

  /** Measures from now until the cause is complete and the group has settled. */
  Rebalance watch(BooleanSupplier causeComplete) {
    // What has settled since it was last looked at is not charged for this event too.
    unsettled.removeIf(Rebalance::look);
    Rebalance rebalance =
        new Rebalance(simulation, ownership, () -> causeComplete.getAsBoolean() && isSettled());
    unsettled.add(rebalance);
    return rebalance;
  }

  /** How often a partition has changed hands so far. */
  long partitionsMoved() {
    return ownership.moves();
  }

  boolean isSettled() {
    return ownership.isComplete() && group().isSettled();
  }

  /**
   * Whether partitions are changing hands. A group without consumers has nobody to give them to.
   */
  boolean isRebalancing() {
    return !isSettled() && group().deployment().size() > 0;
  }

  @Override
  public void sample(Map<TimeStep.Series, Double> step) {
    long lag = readLag();

    Deployment deployment = group().deployment();
    step.merge(TimeStep.Series.LAG_RECORDS, (double) lag, Double::sum);
    step.merge(TimeStep.Series.CONSUMERS, (double) deployment.running(), Double::sum);
    deployment
        .processes()
        .mapToDouble(ConsumerProcess::partitionsOwned)
        .forEach(
            owned -> {
              step.merge(TimeStep.Series.PARTITIONS_PER_CONSUMER_MIN, owned, Math::min);
              step.merge(TimeStep.Series.PARTITIONS_PER_CONSUMER_MAX, owned, Math::max);
            });
  }

  @Override
  public void finish(Findings findings) {
    String name = group().spec().name();
    Deployment deployment = group().deployment();
    readLag();
    progress.finish(name, abandoned, findings);
    findings.reportForGroup(name, Metric.MAX_LAG_RECORDS, (double) highestLag);
    findings.reportForGroup(name, Metric.LAG_ABOVE_LIMIT_S, Time.toSeconds(aboveLimitNanos));
    findings.reportForGroup(name, Metric.CONSUMERS_MAX, deployment.mostRunning());
    findings.reportForGroup(name, Metric.CONSUMERS_FINAL, deployment.running());
    findings.reportForGroup(
        name, Metric.CONSUMER_HOURS, deployment.runningNanos() / NANOS_PER_HOUR);
    if (deployment.hasOverrun()) {
      findings.notice(new Notice.PollOverrun(name));
    }
    int idle =
        (int) deployment.processes().filter(process -> process.partitionsOwned() == 0).count();
    if (idle > 0 && isSettled()) {
      findings.notice(new Notice.IdleConsumers(name, idle, deployment.size(), subscription.size()));
    }
  }
}
