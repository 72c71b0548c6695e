package org.partisim.experiments.importer;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.TimeSeries;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Setting;

/** Fills the gaps in an inventory so that it makes a scenario that runs, and notes each guess. */
final class Assumptions {
  private static final int DEFAULT_BROKERS = 3;
  private static final int DEFAULT_PARTITIONS = 12;
  private static final int PLACEHOLDER_KEYS = 1_000_000;

  /** Placeholder traffic is there to be edited, so it stays short. */
  private static final int MOST_PLACEHOLDERS = 10;

  private static final double PRODUCER_BYTES_PER_SECOND = 20e6;
  private static final double PRODUCER_RECORDS_PER_SECOND = 50_000;

  private final Inventory found;
  private final FoundCluster cluster;
  private final Notes notes;

  private Assumptions(Inventory found) {
    this.found = found;
    this.cluster = found.cluster;
    this.notes = found.notes;
  }

  static void complete(Inventory found) {
    Assumptions assumptions = new Assumptions(found);
    assumptions.dropInternalTopics();
    assumptions.dropIdleGroups();
    assumptions.addNamedTopics();
    String mainTopic = assumptions.mainTopic();
    assumptions.completeGroups(mainTopic);
    assumptions.completeProducers(mainTopic);
    assumptions.completeBrokers();
    assumptions.completeMetadata();
    assumptions.completeTopics();
    found.producers.values().forEach(assumptions::completeKeys);
    found.quotas.apply(found);
  }

  static boolean isInternal(String topic) {
    return Set.of(
            "__consumer_offsets",
            "__transaction_state",
            "__share_group_state",
            "__cluster_metadata",
            "__remote_log_metadata")
        .contains(topic);
  }

  private void dropInternalTopics() {
    FoundTopic offsets = found.topics.get("__consumer_offsets");
    if (offsets != null && offsets.replication > 0) {
      cluster.config.put(Setting.OFFSETS_TOPIC_PARTITIONS, "" + offsets.partitions);
      cluster.config.put(Setting.OFFSETS_TOPIC_REPLICATION, "" + offsets.replication);
    }
    for (String name : found.topics.keySet().stream().filter(Assumptions::isInternal).toList()) {
      found.topics.remove(name);
      found.groups.values().forEach(group -> group.topics.remove(name));
      notes.leftOut("Kafka's internal topics", name);
    }
  }

  private void dropIdleGroups() {
    boolean allIdle = found.groups.values().stream().allMatch(group -> group.idle);
    for (String name : List.copyOf(found.groups.keySet())) {
      if (found.group(name).idle && allIdle) {
        notes.assumed("These groups are running, although they had no members", name);
      } else if (found.group(name).idle) {
        found.groups.remove(name);
        notes.leftOut("Groups without members", name);
      }
    }
  }

  private void addNamedTopics() {
    found.groups.values().forEach(group -> group.topics.forEach(found::topic));
    Stream.concat(found.producers.values().stream(), found.producerFiles.values().stream())
        .map(producer -> producer.topic)
        .filter(name -> !name.isEmpty())
        .forEach(found::topic);
    if (found.topics.isEmpty()) {
      found.topic("example");
      notes.assumed("There is one topic, since no file names any");
    }
  }

  /** Topics, the likeliest to carry the traffic first. */
  private Stream<String> busiest(Collection<String> names) {
    record Rank(String name, long recent, long bytes, long records, int partitions) {}
    return names.stream()
        .map(
            name -> {
              FoundTopic topic = found.topic(name);
              return new Rank(
                  name,
                  FoundTopic.total(topic.recentRecords),
                  FoundTopic.total(topic.bytes),
                  FoundTopic.total(topic.endOffsets),
                  topic.partitions);
            })
        .sorted(
            Comparator.comparingLong(Rank::recent)
                .thenComparingLong(Rank::bytes)
                .thenComparingLong(Rank::records)
                .thenComparingInt(Rank::partitions)
                .reversed())
        .map(Rank::name);
  }

  private NavigableSet<String> consumedTopics() {
    return found.groups.values().stream()
        .flatMap(group -> group.topics.stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private String mainTopic() {
    Set<String> consumed = consumedTopics();
    return busiest(consumed.isEmpty() ? found.topics.keySet() : consumed).findFirst().orElseThrow();
  }

  private void completeGroups(String mainTopic) {
    if (found.hasUnnamedGroup
        && found.groups.isEmpty()
        && found.producers.values().stream().allMatch(each -> each.measured)) {
      found.group("consumers");
    }
    found.groups.forEach(
        (name, group) -> {
          if (!group.share) {
            group.inherit(found.anyGroup);
          }
          if (group.topics.isEmpty()) {
            group.topics.add(mainTopic);
            notes.assumed(
                "These groups read " + mainTopic + ", since no file says what they read", name);
          }
          if (group.commitsItself) {
            notes.assumed("Consumers without enable.auto.commit commit after every poll");
          }
        });
  }

  /** A file that names a topic describes that topic's producers. One that doesn't describes all. */
  private void addProducerFiles() {
    List<FoundProducer> known = List.copyOf(found.producers.values());
    List<FoundProducer> general = new ArrayList<>();
    found.producerFiles.forEach(
        (name, file) -> {
          List<FoundProducer> ofTopic =
              known.stream().filter(each -> each.topic.equals(file.topic)).toList();
          if (file.topic.isEmpty() && (!known.isEmpty() || found.producerFiles.size() == 1)) {
            general.add(file);
          } else if (ofTopic.isEmpty()) {
            found.producers.put(Inventory.unusedName(name, found.producers.keySet()), file);
          } else {
            ofTopic.forEach(each -> each.inherit(file));
          }
        });
    if (general.size() > 1) {
      notes.assumed("The producers' settings files are merged and hold for all producers");
    }
    general.forEach(found.anyProducer::inherit);
  }

  /**
   * Brokers don't know how many producers there are; there are enough here for none to be the
   * bottleneck.
   */
  private void completeMeasured(FoundProducer producer, TimeSeries rate) {
    double recordBytes = producer.recordBytes > 0 ? producer.recordBytes : 1024;
    double records = producer.rateInBytes ? rate.peak() / recordBytes : rate.peak();
    producer.count =
        (int)
            Math.ceil(
                Math.max(
                    records / PRODUCER_RECORDS_PER_SECOND,
                    records * recordBytes / PRODUCER_BYTES_PER_SECOND));
    notes.assumed(
        "A topic has one producer for each 20 MB/s or 50,000 records/s, without keys, and with default settings unless a file gives others");
  }

  private void completeProducers(String mainTopic) {
    addProducerFiles();
    if (found.producers.isEmpty()) {
      Set<String> consumed = consumedTopics();
      busiest(consumed.isEmpty() ? Set.of(mainTopic) : consumed)
          .limit(MOST_PLACEHOLDERS)
          .forEach(topic -> found.addProducer(topic).topic = topic);
    }
    found.producers.forEach(
        (name, producer) -> {
          producer.inherit(found.anyProducer);
          if (producer.topic.isEmpty()) {
            producer.topic = mainTopic;
            notes.assumed(
                "These producers write to " + mainTopic + ", since no file says where they write",
                name);
          }
          long stored =
              producer.measured && producer.recordBytes > 0
                  ? producer.recordBytes
                  : found.topic(producer.topic).recordBytes;
          if (stored > 0 && (producer.measured || producer.recordBytes == 0)) {
            producer.recordBytes = stored;
            producer.compressionRatio = producer.compresses() ? 1 : 0;
            notes.assumed(
                "A record's size is what it takes in the log, with key and headers and after any compression, which is therefore not applied again");
          }
          if (producer.sendsRandomLetters && producer.compresses()) {
            producer.compressionRatio = PerfTest.compressionRatio(producer.config);
            notes.assumed(
                "kafka-producer-perf-test sent random capital letters, as it does from Kafka 3.0");
          }
          if (producer.measured && producer.rate != null) {
            completeMeasured(producer, producer.rate);
          }
          if (producer.rate == null) {
            notes.assumed(
                "The traffic is a placeholder, since nothing imported says what it is; results mean little until it is filled in");
          }
        });
    Set<String> unfed = consumedTopics();
    found.producers.values().forEach(producer -> unfed.remove(producer.topic));
    unfed.forEach(
        topic ->
            notes.assumed("Nothing is written to these topics, although groups read them", topic));
  }

  /** A compacted topic takes only records with keys. */
  private void completeKeys(FoundProducer producer) {
    FoundTopic topic = found.topic(producer.topic);
    String policy =
        topic.config.getOrDefault(
            Setting.CLEANUP_POLICY, cluster.config.getOrDefault(Setting.CLEANUP_POLICY, ""));
    if (producer.keyCount == 0 && policy.contains("compact")) {
      double records =
          producer.recordBytes == 0
              ? 0
              : (double) FoundTopic.total(topic.bytes) / producer.recordBytes;
      producer.keyCount =
          records < 1 ? PLACEHOLDER_KEYS : Math.round(Numbers.significant(records, 2));
      producer.keysGuessed = true;
      notes.assumed(
          records < 1
              ? "The number of keys is a placeholder in these compacted topics"
              : "Every record has a key of its own now in these compacted topics",
          producer.topic);
    }
  }

  private void completeBrokers() {
    for (FoundTopic topic : found.topics.values()) {
      // Log directories may have been listed for only some brokers, unlike replicas.
      topic.replication =
          Math.max(Placement.replication(topic), topic.replicas.isEmpty() ? topic.replication : 0);
    }
    boolean counted =
        cluster.brokers > 0 || !cluster.brokerIds.isEmpty() || cluster.configuredIds.size() > 1;
    if (cluster.brokerIds.isEmpty()
        ? cluster.configuredIds.size() > 1
        : !Collections.disjoint(cluster.brokerIds, cluster.configuredIds)) {
      cluster.brokerIds.addAll(cluster.configuredIds);
    }
    int needed =
        Math.max(
            cluster.brokerIds.size(),
            found.topics.values().stream().mapToInt(topic -> topic.replication).max().orElse(0));
    if (!counted) {
      cluster.brokers =
          Math.max(
              needed,
              cluster.metadata == MetadataMode.KRAFT_COMBINED && cluster.controllers > 0
                  ? cluster.controllers
                  : DEFAULT_BROKERS);
      notes.assumed("The number of brokers is " + cluster.brokers + ", since no file gives it");
    } else if (needed > cluster.brokers) {
      if (cluster.brokers > 0 || needed > cluster.brokerIds.size()) {
        notes.assumed(
            "There are "
                + needed
                + " brokers, as the topics' replicas need, although fewer are declared");
      }
      cluster.brokers = needed;
    }
    if (!cluster.presetKnown) {
      notes.assumed(
          "Brokers run on "
              + cluster.preset
              + " machines"
              + (cluster.hardware.isEmpty() ? "" : ", apart from the figures found")
              + "; `partisim calibrate` fits a profile to yours");
    }
    if (cluster.controllersFromAddresses) {
      notes.assumed("A server's settings list the address of every controller or ZooKeeper server");
    }
  }

  private void completeMetadata() {
    KafkaVersion kafka = cluster.kafka;
    MetadataMode mode = cluster.metadata;
    if (mode == null) {
      boolean old = kafka == null ? cluster.lacksTopicIds : !kafka.atLeast(new KafkaVersion(3, 3));
      mode = old ? MetadataMode.ZOOKEEPER : MetadataMode.KRAFT;
      notes.assumed(
          old
              ? "Metadata is in ZooKeeper, since the cluster looks older than KRaft"
              : "Metadata is in KRaft, on dedicated controllers");
    }
    KafkaVersion modelled;
    if (kafka == null) {
      modelled =
          mode == MetadataMode.ZOOKEEPER && cluster.lacksTopicIds
              ? new KafkaVersion(2, 7)
              : mode.newest();
      notes.assumed("Kafka's version is " + modelled + ", since no file gives it");
    } else {
      modelled =
          kafka.atLeast(mode.newest())
              ? mode.newest()
              : kafka.atLeast(mode.oldest()) ? kafka : mode.oldest();
      if (!modelled.equals(kafka)) {
        notes.assumed(
            "Kafka "
                + kafka
                + " behaves as "
                + modelled
                + ", the nearest version modelled with "
                + Names.of(mode));
      }
    }
    if (!modelled.has(Feature.TIERED_STORAGE)
        && found.topics.values().stream().anyMatch(FoundTopic::isTiered)) {
      modelled = Feature.TIERED_STORAGE.since();
      notes.assumed("Kafka's version is " + modelled + ", the first with tiered storage");
    }
    cluster.metadata = mode;
    cluster.kafka = modelled;
    if (mode == MetadataMode.KRAFT_COMBINED) {
      cluster.controllers =
          Math.min(
              cluster.controllers > 0 ? cluster.controllers : DEFAULT_BROKERS, cluster.brokers);
    }
  }

  private void completeTopics() {
    found.topics.forEach(
        (name, topic) -> {
          found.anyTopic.config.forEach(topic.config::putIfAbsent);
          if (topic.partitions == 0) {
            topic.guessed = true;
            topic.partitions =
                found.anyTopic.partitions > 1 ? found.anyTopic.partitions : DEFAULT_PARTITIONS;
          }
          if (topic.replication == 0) {
            topic.replication =
                Math.min(
                    cluster.brokers,
                    found.anyTopic.replication > 0 ? found.anyTopic.replication : DEFAULT_BROKERS);
            if (topic.replication != found.anyTopic.replication) {
              notes.assumed("Replication is " + topic.replication + " for", name);
            }
          }
        });
  }
}
