package org.partisim.model.analysis;

import static org.partisim.core.Time.NEVER;
import static org.partisim.core.Time.SECOND;

import com.google.common.primitives.Longs;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.partisim.core.ScenarioClock;
import org.partisim.model.broker.Stalls;
import org.partisim.model.client.producer.ProducerEntry;
import org.partisim.model.controller.common.BrokerAgent;
import org.partisim.model.controller.common.Server;
import org.partisim.model.infra.Node;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.operations.PartitionHealth;
import org.partisim.model.operations.autoscaling.Autoscalers;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupConfig;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

/**
 * What forbids a skip or cuts it short, however steady a sample looks. A feature whose state cannot
 * advance in bulk belongs in {@link #isEverAllowed}, or in {@link #allowSample} if that holds only
 * at times.
 */
final class SkipLimits {
  /** A sample stands for loads within this share of its own. */
  private static final double LOAD_BAND = 0.04;

  /** A stall may last this many times its mean. */
  private static final double LONG_STALL = 3;

  /** Readers wait for whole transactions, so a sample needs this many for its latencies. */
  private static final int TRANSACTIONS_IN_A_SAMPLE = 20;

  private final Cluster cluster;
  private final Meters meters;
  private final Phases phases;
  private final Autoscalers autoscalers;
  private final Supplier<List<Operation>> operations;
  private final Scenario scenario;
  private final ScenarioClock clock;

  SkipLimits(
      Cluster cluster,
      Meters meters,
      Phases phases,
      Autoscalers autoscalers,
      Supplier<List<Operation>> operations) {
    this.cluster = cluster;
    this.meters = meters;
    this.phases = phases;
    this.autoscalers = autoscalers;
    this.operations = operations;
    scenario = cluster.scenario();
    clock = cluster.simulation().scenarioClock();
  }

  /** Whether anything in this scenario may be skipped. */
  static boolean isEverAllowed(Cluster cluster) {
    Scenario scenario = cluster.scenario();
    return scenario.fastForward()
        && scenario.producers().stream().allMatch(SkipLimits::allowsSkips)
        && scenario.groups().stream().allMatch(SkipLimits::allowsSkips)
        && cluster.history().families().stream().allMatch(SkipLimits::allowsSkips)
        && !cluster.spec().settings().isStated(Setting.FLUSH_SCHEDULER_INTERVAL_MS);
  }

  /** A producer at full speed saturates something, and can tip into another state at any time. */
  private static boolean allowsSkips(ProducerSpec producer) {
    return !producer.rate().isMax();
  }

  /** A share group's locks may run out too seldom for a sample to show it. */
  private static boolean allowsSkips(GroupSpec group) {
    return !group.isShare();
  }

  /** Syncs come in waves, which may lie further apart than a sample lasts. */
  private static boolean allowsSkips(TopicFamily topic) {
    boolean syncsSeldom = topic.flushRecords() > 1 && topic.flushRecords() < Integer.MAX_VALUE;
    return topic.isInternal() || !syncsSeldom;
  }

  /** Whether the cluster is at rest now: nothing waits for a timeout, or is half done. */
  boolean allowSample() {
    long now = clock.now();
    return (!scenario.isAutoscaled() || cluster.hasConstantLoad(now, now + autoscalers.restNanos()))
        && cluster.plane().activeController() != null
        && meters.outages.areOver()
        && operations.get().stream().allMatch(Move.class::isInstance)
        && cluster.plane().quorum().stream().allMatch(this::isAtRest)
        && cluster.plane().brokers().stream().allMatch(this::isAtRest)
        && meters.groups.values().stream().allMatch(GroupMeter::isSettled)
        && !hasLostProducer()
        && !hasReplicaCatchingUp();
  }

  /** The objections that take long to work out, and so are asked only of a sample that is ready. */
  boolean allowSkip() {
    double longestNanos =
        cluster.stalls().flatMap(List::stream).mapToDouble(Stalls::nanos).max().orElse(0);
    return cluster.producers().stream()
        .noneMatch(entry -> mayFallOffTheCliff(entry, LONG_STALL * longestNanos));
  }

  /** A server that is down misses nothing in a skip, so it must not come back afterwards. */
  private boolean isAtRest(Server server) {
    Node node = server.node();
    if (!node.isRunning()) {
      return !node.keepsPeersWaiting() && nextEventAt() == scenario.durationNanos();
    }
    return !node.isIsolated()
        && !node.isSuspended()
        && !(server instanceof BrokerAgent broker && !broker.isHealthy());
  }

  /** Its entry then offers less than its rate, by which skipped records are counted. */
  private boolean hasLostProducer() {
    return scenario.events().stream()
        .anyMatch(
            event ->
                event.action() == EventSpec.Action.KILL_PRODUCER && event.atNanos() <= clock.now());
  }

  /** The new replicas of a move are not meant, since {@link Copies} carries them forward. */
  private boolean hasReplicaCatchingUp() {
    PartitionHealth health = cluster.operations().health();
    return health.underReplicated() > 0
        && cluster.brokers().all().stream()
            .anyMatch(broker -> broker.node().isRunning() && health.outOfSync(broker.id()) > 0);
  }

  /** Whether a long one of a broker's ordinary stalls could use up its buffer. */
  private boolean mayFallOffTheCliff(ProducerEntry entry, double stallNanos) {
    double heldUp =
        (double) cluster.history().family(entry.spec().topic()).spec().replication()
            / cluster.brokers().all().stream().filter(broker -> broker.node().isRunning()).count();
    double perNano = entry.spec().rate().perSecondAt(clock.now()) / SECOND;
    return entry.canRunOutOfBatches(
        perNano * (entry.lingerNanos() + stallNanos), heldUp * stallNanos / entry.lingerNanos());
  }

  /** A number that grows whenever the cluster changes, or a producer gives up on a record. */
  long changes() {
    return cluster.history().end()
        + autoscalers.actions().size()
        + meters.groups.values().stream().mapToLong(GroupMeter::partitionsMoved).sum()
        + cluster.producers().stream()
            .mapToLong(entry -> entry.counts().failed() + entry.counts().aborted())
            .sum();
  }

  /** When the next of the scenario's events comes, or else its end. */
  long nextEventAt() {
    return eventTimes().filter(at -> at > clock.now()).reduce(scenario.durationNanos(), Math::min);
  }

  long lastEventAt() {
    return eventTimes().filter(at -> at <= clock.now()).max().orElse(0);
  }

  private LongStream eventTimes() {
    return scenario.events().stream().mapToLong(EventSpec::atNanos);
  }

  /**
   * The latest time that a skip from now may reach. It is now if the sample has to go on first, and
   * earlier than now if the load has left the sample behind.
   */
  long skipUntil(Sample sample) {
    long now = clock.now();
    long until = Math.min(nextEventAt(), clock.nextRoutineWithWork());
    for (ProducerEntry entry : cluster.producers()) {
      Rate rate = entry.spec().rate();
      double sampled = rate.meanPerSecond(sample.beganAt(), sample.beganAt() + sample.nanos());
      double band = scenario.isAutoscaled() ? 1e-9 : LOAD_BAND;
      long leavesAt = rate.leaves(sample.beganAt(), sampled * (1 - band), sampled * (1 + band));
      if (leavesAt <= now) {
        return now - 1;
      }
      // The arrivals that are drawn already come after the skip, and must be at the right rate.
      until = Math.min(until, leavesAt - Math.max(0, entry.drawnUntil() - cluster.now()));
    }
    // One reading of the lag stands for the whole skip, so all must be on one side of the limit.
    if (meters.groups.values().stream()
        .anyMatch(group -> group.hasCrossedLimitSince(now - sample.nanos() * 3 / 4))) {
      return now;
    }
    for (EventSpec event : scenario.events()) {
      // Skipped records have no true times, so a replay by time must find simulated ones.
      if (event.action() == EventSpec.Action.REPLAY && event.atNanos() > now) {
        until = Math.min(until, event.atNanos() - event.spanNanos());
      }
    }
    // The end of an event's aftermath is noticed at a step, and only if time has been simulated.
    until = Math.min(until, phases.isSettling() ? clock.nextAppointment() : NEVER);
    until = Math.min(until, now + sample.copies().untilFirstIsDoneNanos());
    return sample.nanos() < leastSampleNanos() ? now : Math.max(now, until);
  }

  /** Autoscalers must be at rest, and a later event must find commits as old as they really get. */
  private long leastSampleNanos() {
    boolean hasLaterEvent = nextEventAt() < scenario.durationNanos();
    long commitNanos =
        scenario.groups().stream()
            .map(group -> GroupConfig.of(cluster.spec(), group).consumer())
            .mapToLong(settings -> settings.nanos(Setting.AUTO_COMMIT_INTERVAL_MS))
            .max()
            .orElse(0);
    long transactionNanos =
        cluster.workload().producers().stream()
            .mapToLong(ProducerSpec::transactionNanos)
            .max()
            .orElse(0);
    return Longs.max(
        hasLaterEvent ? commitNanos : 0,
        TRANSACTIONS_IN_A_SAMPLE * transactionNanos,
        autoscalers.restNanos());
  }
}
