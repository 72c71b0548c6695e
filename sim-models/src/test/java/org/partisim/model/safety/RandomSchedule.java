package org.partisim.model.safety;

import static org.partisim.core.Time.SECOND;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.partisim.core.RandomStream;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.EventSpec.Action;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

/**
 * A small random cluster with traffic and faults, fixed by a seed. Every fault is repaired, and the
 * run ends with a calm spell in which the traffic stops. Other tests add groups and their events.
 */
public final class RandomSchedule {
  public static final String TOPIC = "t";

  /** No fault or repair comes later. */
  public static final long FAULTS_END = 90 * SECOND;

  private static final long TRAFFIC_END = FAULTS_END + 10 * SECOND;
  private static final long DURATION = TRAFFIC_END + 140 * SECOND;

  /** Long enough after a repair for the slowest timer, a fetch to a silent host, to run out. */
  private static final long SETTLING = 20 * SECOND;

  private static final Rate TRAFFIC =
      new Rate.Curve(List.of(new Rate.Point(0, 20), new Rate.Point(TRAFFIC_END, 0)), false);

  private final Random random;
  private final boolean overlapping;
  private final List<EventSpec> events = new ArrayList<>();
  private final Scenario scenario;

  /** Even seeds have one broker down at a time; with odd ones, anything may overlap. */
  public RandomSchedule(long seed) {
    random = new Random(new RandomStream(seed).nextLong());
    overlapping = seed % 2 != 0;
    ClusterSpec cluster = cluster();
    TopicSpec topic =
        TopicSpec.of(TOPIC, 1 + random.nextInt(8), overlapping ? oneOf(1, 2, 3, 3, 3) : 3)
            .withSizeBytes(oneOf(0L, TopicSpec.FULL, 3_000_000L))
            .with(Setting.RETENTION_MS, oneOf(20_000, 60_000, 3_600_000))
            .with(Setting.SEGMENT_BYTES, oneOf(4096, 1 << 20));
    ProducerSpec producer =
        ProducerSpec.of("p", TOPIC, TRAFFIC, 100)
            .withCount(oneOf(1, 2))
            .withKeys(oneOf(Keys.NONE, new Keys(50, 0)))
            .with(Setting.ACKS, overlapping ? oneOf("all", "all", "all", "1") : "all")
            .with(Setting.RETRIES, Integer.MAX_VALUE)
            .with(Setting.REQUEST_TIMEOUT_MS, oneOf(3000, 30_000));
    if (overlapping) {
      addOverlappingFaults(cluster, topic);
    } else {
      addSingleFaults(cluster);
    }
    events.sort(Comparator.comparingLong(EventSpec::atNanos));
    scenario =
        Scenario.of(cluster, topic)
            .withSeed(seed)
            .withTimes(DURATION, 0)
            .withProducers(producer)
            .withEvents(events.toArray(EventSpec[]::new));
  }

  public Scenario scenario() {
    return scenario;
  }

  /**
   * Whether Kafka promises to keep what it has committed. It doesn't with unclean election, nor
   * when a host is lost, and its unflushed data with it, while other replicas are down.
   */
  public boolean keepsCommittedRecords() {
    return !scenario.cluster().settings().flag(Setting.UNCLEAN_LEADER_ELECTION)
        && !(overlapping && events.stream().anyMatch(event -> event.action() == Action.FREEZE));
  }

  /** Whether it also promises to keep what it has acknowledged. */
  public boolean keepsAcknowledgedRecords() {
    return keepsCommittedRecords()
        && scenario.producers().get(0).config().values().get(Setting.ACKS).equals("all");
  }

  private ClusterSpec cluster() {
    MetadataMode mode = oneOf(MetadataMode.values());
    KafkaVersion kafka =
        mode == MetadataMode.ZOOKEEPER
            ? oneOf(mode.oldest(), new KafkaVersion(2, 4), mode.newest(), mode.newest())
            : oneOf(new KafkaVersion(3, 3), new KafkaVersion(3, 9), mode.newest(), mode.newest());
    return ClusterSpec.of(mode, 3 + random.nextInt(3))
        .withKafka(kafka)
        .withControllers(oneOf(1, 3, 3, 5))
        .withZones(oneOf(1, 3))
        .with(Setting.MIN_INSYNC_REPLICAS, overlapping ? oneOf(1, 2, 2) : 2)
        .with(Setting.UNCLEAN_LEADER_ELECTION, overlapping && random.nextInt(6) == 0)
        .with(Setting.CONTROLLED_SHUTDOWN, random.nextInt(6) > 0)
        .with(Setting.BROKER_SESSION_TIMEOUT_MS, oneOf(3000, 9000))
        .with(Setting.ZOOKEEPER_SESSION_TIMEOUT_MS, oneOf(2000, 6000))
        .with(Setting.TICK_TIME, 1000)
        .with(Setting.RETENTION_CHECK_INTERVAL_MS, oneOf(2000, 300_000))
        .with(Setting.REPLICA_LAG_TIME_MAX_MS, oneOf(2000, 10_000))
        .with(Setting.REPLICA_SOCKET_TIMEOUT_MS, 5000)
        .with(Setting.LEADER_IMBALANCE_CHECK_SECONDS, oneOf(5, 300));
  }

  private void addSingleFaults(ClusterSpec cluster) {
    for (long at = upTo(5 * SECOND); at + 15 * SECOND < FAULTS_END; ) {
      long repairedAt = at + upTo(15 * SECOND);
      addFault(
          oneOf(Action.KILL, Action.FREEZE, Action.SHUTDOWN, Action.ISOLATE),
          oneOf(anyBroker(cluster), "controller"),
          at,
          repairedAt);
      at = repairedAt + SETTLING + upTo(5 * SECOND);
    }
  }

  private void addOverlappingFaults(ClusterSpec cluster, TopicSpec topic) {
    boolean losesHosts = random.nextInt(4) == 0;
    for (int faults = 2 + random.nextInt(8); faults > 0; faults--) {
      long at = upTo(FAULTS_END - 30 * SECOND);
      String target =
          oneOf(
              anyBroker(cluster),
              anyBroker(cluster),
              "broker",
              "controller",
              "controller-1",
              "zone-" + (1 + random.nextInt(cluster.zones())));
      addFault(
          oneOf(
              losesHosts ? Action.FREEZE : Action.KILL,
              Action.KILL,
              Action.SHUTDOWN,
              Action.ISOLATE),
          target,
          at,
          at + upTo(oneOf(SECOND, 25 * SECOND)));
    }
    for (int changes = random.nextInt(3); changes > 0; changes--) {
      long at = upTo(FAULTS_END / 2);
      Action action =
          oneOf(
              Action.ADD_BROKER,
              Action.REMOVE_BROKER,
              Action.REASSIGN,
              Action.ROLLING_RESTART,
              Action.ADD_PARTITIONS);
      boolean grows = action == Action.ADD_PARTITIONS;
      events.add(
          EventSpec.of(at, action, grows ? TOPIC : "")
              .withCount(grows ? topic.partitions() + 3 : 0)
              .withThrottle(oneOf(0, 200_000)));
    }
    // Overlapping repairs may have found another server than their fault did.
    for (int zone = 1; zone <= cluster.zones(); zone++) {
      events.add(EventSpec.of(FAULTS_END - SECOND, Action.HEAL, "zone-" + zone));
      events.add(EventSpec.of(FAULTS_END, Action.START, "zone-" + zone));
    }
  }

  private void addFault(Action action, String target, long at, long repairedAt) {
    events.add(EventSpec.of(at, action, target));
    events.add(
        EventSpec.of(repairedAt, action == Action.ISOLATE ? Action.HEAL : Action.START, target));
  }

  private String anyBroker(ClusterSpec cluster) {
    return "broker-" + (1 + random.nextInt(cluster.brokers()));
  }

  private long upTo(long nanos) {
    return 1 + random.nextLong(nanos);
  }

  @SafeVarargs
  private <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
