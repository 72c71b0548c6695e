package org.partisim.experiments.sweep;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.partisim.core.Time;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** How much heap a run takes, and what to tell a user who has too little. */
public final class Memory {
  private static final double MEBIBYTE = 0x1p20;

  // Fitted to the live heap of runs with 100,000 to 1,000,000 partitions.
  private static final double BYTES_PER_PARTITION = 8;
  private static final double BYTES_PER_REPLICA = 4;
  private static final double BYTES_PER_REPLICA_IN_USE = 425;
  private static final double BYTES_PER_PARTITION_WRITTEN = 350;
  private static final double BYTES_PER_PARTITION_READ = 200;
  private static final double BYTES_PER_PARTITION_KNOWN_TO_A_PRODUCER = 4;
  private static final double BYTES_PER_PARTITION_USED_BY_A_PRODUCER = 30;
  private static final double BYTES_PER_CLIENT = 8_000;

  private Memory() {}

  static int heapMebibytes() {
    return (int) Math.min(Runtime.getRuntime().maxMemory() / MEBIBYTE, Integer.MAX_VALUE);
  }

  /** An estimate of a run's live heap. */
  static double neededMebibytes(Scenario scenario) {
    double bytes = 0;
    Map<String, TopicSpec> topics = new HashMap<>();
    scenario.topics().forEach(topic -> topics.put(topic.name(), topic));
    Map<String, Double> written = new HashMap<>();
    for (ProducerSpec producer : scenario.producers()) {
      TopicSpec topic = requireNonNull(topics.get(producer.topic()));
      double reachable =
          producer.keys().present()
              ? Math.min(partitions(topic), (double) producer.keys().count() * topic.count())
              : partitions(topic);
      double records = records(producer, scenario);
      written.merge(topic.name(), Math.min(reachable, records), Double::sum);
      bytes +=
          producer.count()
              * (BYTES_PER_CLIENT + BYTES_PER_PARTITION_KNOWN_TO_A_PRODUCER * partitions(topic));
      bytes +=
          BYTES_PER_PARTITION_USED_BY_A_PRODUCER * Math.min(reachable * producer.count(), records);
    }
    Map<String, Integer> readers = new HashMap<>();
    for (GroupSpec group : scenario.groups()) {
      group.topics().forEach(name -> readers.merge(name, 1, Integer::sum));
      bytes += BYTES_PER_CLIENT * group.consumers();
    }
    for (TopicSpec topic : scenario.topics()) {
      bytes +=
          topicBytes(
              topic,
              written.getOrDefault(topic.name(), 0.0),
              readers.getOrDefault(topic.name(), 0));
    }
    return bytes / MEBIBYTE;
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
        advice(neededMebibytes * 1.5));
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
