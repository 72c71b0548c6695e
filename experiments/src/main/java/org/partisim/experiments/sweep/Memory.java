package org.partisim.experiments.sweep;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.partisim.core.Time;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.EventTarget;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** How much heap a run takes, and what to tell a user who has too little. */
public final class Memory {
  private static final double MEBIBYTE = 0x1p20;

  /** The collector keeps what lives long in two thirds of the heap, and fails soon beyond that. */
  private static final double HEAP_PER_LIVE_BYTE = 1.5;

  /** About as many as a producer's sender can make. */
  private static final double MOST_BATCHES_PER_SECOND = 100_000;

  // Fitted to the live heap of runs with up to 1,000,000 partitions and 5,000 clients.
  private static final double BYTES_OF_THE_PROGRAM = 8e6;
  private static final double BYTES_PER_PARTITION = 8;
  private static final double BYTES_PER_REPLICA = 4;
  private static final double BYTES_PER_REPLICA_IN_USE = 425;
  private static final double BYTES_PER_PARTITION_WRITTEN = 350;
  private static final double BYTES_PER_PARTITION_READ = 200;
  private static final double BYTES_PER_PARTITION_KNOWN_TO_A_PRODUCER = 4;
  private static final double BYTES_PER_PARTITION_USED_BY_A_PRODUCER = 80;
  private static final double BYTES_PER_STATE_CHANGE = 110;
  private static final double BYTES_PER_REPLICA_CHANGED = 16;
  private static final double BYTES_PER_CLIENT = 8_000;
  private static final double BYTES_PER_PRODUCER_CONNECTION = 450;
  private static final double BYTES_PER_FETCH_CONNECTION = 1_200;
  private static final double BYTES_PER_BATCH_IN_A_LOG = 48;
  private static final double MOST_BYTES_PER_LOG = 8_192;

  private Memory() {}

  static int heapMebibytes() {
    return (int) Math.min(Runtime.getRuntime().maxMemory() / MEBIBYTE, Integer.MAX_VALUE);
  }

  /** An estimate of the heap that a run needs, with the room that the collector works in. */
  static double neededMebibytes(Scenario scenario) {
    double bytes = BYTES_OF_THE_PROGRAM;
    int brokers = scenario.cluster().brokers();
    Map<String, TopicSpec> topics = new HashMap<>();
    scenario.topics().forEach(topic -> topics.put(topic.name(), topic));
    for (EventSpec event : scenario.events()) {
      if (event.action() == EventSpec.Action.ADD_PARTITIONS) {
        topics.computeIfPresent(
            event.target().name(),
            (name, topic) -> topic.withPartitions(Math.max(topic.partitions(), event.count())));
      }
    }
    Map<String, Double> written = new HashMap<>();
    for (ProducerSpec producer : scenario.writers()) {
      TopicSpec topic = requireNonNull(topics.get(producer.topic()));
      double reachable =
          producer.keys().present()
              ? Math.min(partitions(topic), (double) producer.keys().count() * topic.count())
              : partitions(topic);
      double records = records(producer, scenario);
      written.merge(topic.name(), Math.min(reachable, records), Double::sum);
      bytes += producerBytes(producer, topic, brokers, reachable, records);
      bytes +=
          Math.min(
              reachable * MOST_BYTES_PER_LOG,
              batches(producer, scenario) * BYTES_PER_BATCH_IN_A_LOG);
    }
    Map<String, Integer> readers = new HashMap<>();
    for (GroupSpec group : scenario.groups()) {
      group.topics().forEach(name -> readers.merge(name, 1, Integer::sum));
      double read =
          group.topics().stream()
              .mapToDouble(name -> partitions(requireNonNull(topics.get(name))))
              .sum();
      bytes +=
          BYTES_PER_CLIENT * group.consumers()
              + BYTES_PER_FETCH_CONNECTION * Math.min(read, (double) group.consumers() * brokers);
    }
    for (TopicSpec first : scenario.topics()) {
      TopicSpec topic = requireNonNull(topics.get(first.name()));
      double added = partitions(topic) - partitions(first);
      bytes +=
          topicBytes(
              topic,
              added + written.getOrDefault(topic.name(), 0.0),
              readers.getOrDefault(topic.name(), 0));
      bytes += added * BYTES_PER_STATE_CHANGE + eventBytes(scenario, topic);
    }
    double followed = written.values().stream().mapToDouble(partitions -> 2 * partitions).sum();
    bytes += BYTES_PER_FETCH_CONNECTION * Math.min(followed, (double) brokers * brokers);
    return HEAP_PER_LIVE_BYTE * bytes / MEBIBYTE;
  }

  /**
   * Each process has a queue for every partition that it has used, and a connection to its leader.
   */
  private static double producerBytes(
      ProducerSpec producer, TopicSpec topic, int brokers, double reachable, double records) {
    int processes = producer.count();
    return processes
            * (BYTES_PER_CLIENT + BYTES_PER_PARTITION_KNOWN_TO_A_PRODUCER * partitions(topic))
        + BYTES_PER_PARTITION_USED_BY_A_PRODUCER * reached(reachable * processes, records)
        + BYTES_PER_PRODUCER_CONNECTION
            * reached(Math.min(brokers, reachable) * processes, records);
  }

  /** At worst each keyed record is a batch. Records without keys stay together for 16 KiB or so. */
  private static double batches(ProducerSpec producer, Scenario scenario) {
    double perBatch =
        producer.keys().present() ? 1 : Math.max(1, 16_384 / producer.recordSize().mean());
    return Math.min(
        records(producer, scenario) / perBatch,
        MOST_BATCHES_PER_SECOND * producer.count() * Time.toSeconds(scenario.durationNanos()));
  }

  /** How many of some places a number of records reach, when each falls on one at random. */
  private static double reached(double places, double records) {
    return -places * Math.expm1(-records / places);
  }

  /**
   * The history keeps every change of a partition's state, and a moved partition becomes objects.
   */
  private static double eventBytes(Scenario scenario, TopicSpec topic) {
    ClusterSpec cluster = scenario.cluster();
    double replicas = partitions(topic) * topic.replication();
    double changed = 0;
    double moved = 0;
    for (EventSpec event : scenario.events()) {
      EventTarget.Kind target = event.target().kind();
      if (event.action().takes(EventSpec.Operand.THROTTLE)) {
        moved += replicas * Math.max(1, event.count()) / cluster.brokers();
      } else if (target == EventTarget.Kind.CLUSTER) {
        changed += 2 * replicas;
      } else if (event.action().takes(EventSpec.Operand.TARGET)) {
        changed +=
            replicas / (target == EventTarget.Kind.ZONE ? cluster.zones() : cluster.brokers());
      }
    }
    return (changed + 3 * moved) * BYTES_PER_STATE_CHANGE
        + (changed + moved > 0 ? replicas * BYTES_PER_REPLICA_CHANGED : 0)
        + Math.min(moved, partitions(topic)) * (topic.replication() + 1) * BYTES_PER_REPLICA_IN_USE;
  }

  /** A partition is cheap until a record is written to it or a group reads it. */
  private static double topicBytes(TopicSpec topic, double writtenPartitions, int groups) {
    double all = partitions(topic);
    double written = Math.min(writtenPartitions, all);
    return all
            * (BYTES_PER_PARTITION
                + BYTES_PER_REPLICA * topic.replication()
                + BYTES_PER_PARTITION_READ * groups)
        + written * BYTES_PER_PARTITION_WRITTEN
        + (groups > 0 ? all : written) * BYTES_PER_REPLICA_IN_USE * topic.replication();
  }

  private static double partitions(TopicSpec topic) {
    return (double) topic.count() * topic.partitions();
  }

  private static double records(ProducerSpec producer, Scenario scenario) {
    double perSecond =
        producer.rate() instanceof Rate.Constant steady
            ? steady.perSecond()
            : producer.rate().meanPerSecond(0, scenario.durationNanos());
    return perSecond * Time.toSeconds(scenario.durationNanos());
  }

  /** Why a run that is estimated to need more than the heap isn't started. */
  static String tooLarge(double neededMebibytes) {
    return String.format(
        Locale.ROOT,
        "needs about %,.0f MiB of memory and Java has %,d MiB; %s",
        neededMebibytes,
        heapMebibytes(),
        advice(neededMebibytes * 1.2));
  }

  /** What to say after an {@link OutOfMemoryError}. */
  public static String exhausted() {
    return String.format(
        Locale.ROOT,
        "out of memory with a heap of %,d MiB; %s",
        heapMebibytes(),
        advice(heapMebibytes() * 2.0));
  }

  private static String advice(double mebibytes) {
    return "run again with JAVA_OPTS=-Xmx" + (long) Math.ceil(mebibytes / 1024) + "g";
  }
}
