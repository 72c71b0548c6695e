package org.partisim.experiments.importer;

import static java.util.Objects.requireNonNull;
import static org.partisim.experiments.importer.ClusterAccess.await;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ApiException;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.MetadataMode;

/** Asks a running cluster about itself. Every request only reads. */
final class LiveCluster {
  /** The first {@code metadata.version} level of each release. */
  private static final ImmutableSortedMap<Integer, String> RELEASES =
      ImmutableSortedMap.<Integer, String>naturalOrder()
          .put(0, "3.3")
          .put(8, "3.4")
          .put(9, "3.5")
          .put(12, "3.6")
          .put(15, "3.7")
          .put(20, "3.8")
          .put(21, "3.9")
          .put(22, "4.0")
          .put(26, "4.1")
          .put(28, "4.2")
          .put(30, "4.3")
          .put(31, "4.4")
          .buildOrThrow();

  /** Brokers don't know how many producers there are; these keep one from being the bottleneck. */
  private static final double PRODUCER_BYTES_PER_SECOND = 20e6;

  private static final double PRODUCER_RECORDS_PER_SECOND = 50_000;

  /** Keeps each answer small, and within its time limit. */
  private static final int TOPICS_AT_ONCE = 500;

  private final Admin admin;
  private final Inventory found;
  private final List<TopicPartition> ledPartitions = new ArrayList<>();

  private LiveCluster(Admin admin, Inventory found) {
    this.admin = admin;
    this.found = found;
  }

  static void read(ClusterAccess access, Duration watch, Inventory found) {
    found.cluster.tls |= access.usesTls();
    access.withAdmin(
        admin -> {
          LiveCluster cluster = new LiveCluster(admin, found);
          Set<Integer> liveBrokers = cluster.readServers();
          cluster.readTopics();
          cluster.readGroups();
          cluster.readTraffic(liveBrokers, watch);
          return cluster;
        });
    found.notes.read(
        "a live cluster, watched for " + Quantity.TIME.format((double) watch.toNanos()));
  }

  /**
   * Reads only the servers: brokers, racks, controllers, version and settings.
   *
   * @return whether they all run on this machine, as their loopback addresses suggest
   */
  static boolean readServers(Admin admin, Inventory found) {
    new LiveCluster(admin, found).readServers();
    return await(admin.describeCluster().nodes()).stream()
        .allMatch(node -> node.host().matches("localhost|127\\.[\\d.]+|::1"));
  }

  /**
   * A user may lack the right to see some things, and they may vanish meanwhile; the rest is still
   * of use.
   */
  private <T> Optional<T> ifAnswered(String what, Future<T> answer) {
    try {
      return Optional.ofNullable(await(answer));
    } catch (ApiException e) {
      found.notes.leftOut(
          "What the cluster would not tell", what + " (" + e.getClass().getSimpleName() + ")");
      return Optional.empty();
    }
  }

  private Set<Integer> readServers() {
    FoundCluster cluster = found.cluster;
    for (Node node : await(admin.describeCluster().nodes())) {
      cluster.brokerIds.add(node.id());
      if (node.hasRack()) {
        cluster.racks.put(node.id(), node.rack());
      }
    }
    Set<Integer> live = Set.copyOf(cluster.brokerIds);
    ConfigResource first =
        new ConfigResource(ConfigResource.Type.BROKER, cluster.brokerIds.first().toString());
    ifAnswered("brokers' settings", admin.describeConfigs(List.of(first)).all())
        .map(all -> all.get(first))
        .ifPresent(this::readBrokerSettings);
    if (live.size() > 1) {
      found.notes.assumed("All brokers have the settings of the one with id " + first.name());
    }
    if (cluster.metadata != MetadataMode.ZOOKEEPER) {
      readQuorum(live);
    }
    return live;
  }

  private void readBrokerSettings(org.apache.kafka.clients.admin.Config config) {
    AllowedSettings.readBroker(entries(config, entry -> !entry.isDefault()), found);
    Map<String, String> all = entries(config, entry -> true);
    found.cluster.readVersion(all.getOrDefault("inter.broker.protocol.version", ""));
    found.cluster.metadata =
        all.getOrDefault("process.roles", "").isEmpty()
            ? MetadataMode.ZOOKEEPER
            : MetadataMode.KRAFT;
  }

  private void readQuorum(Set<Integer> brokers) {
    FoundCluster cluster = found.cluster;
    ifAnswered("its version", admin.describeFeatures().featureMetadata())
        .map(features -> features.supportedFeatures().get("metadata.version"))
        .ifPresent(levels -> cluster.readVersion(release(levels.maxVersion())));
    ifAnswered("its controllers", admin.describeMetadataQuorum().quorumInfo())
        .ifPresent(
            quorum -> {
              cluster.controllers = quorum.voters().size();
              cluster.metadata =
                  quorum.voters().stream().anyMatch(voter -> brokers.contains(voter.replicaId()))
                      ? MetadataMode.KRAFT_COMBINED
                      : MetadataMode.KRAFT;
            });
  }

  static String release(int metadataVersionLevel) {
    return requireNonNull(RELEASES.floorEntry(metadataVersionLevel)).getValue();
  }

  private static Map<String, String> entries(
      org.apache.kafka.clients.admin.Config config, Predicate<ConfigEntry> wanted) {
    return config.entries().stream()
        .filter(entry -> entry.value() != null && !entry.isSensitive() && wanted.test(entry))
        .collect(Collectors.toMap(ConfigEntry::name, ConfigEntry::value));
  }

  private void readTopics() {
    Set<String> names = await(admin.listTopics(new ListTopicsOptions().listInternal(true)).names());
    Iterables.partition(names, TOPICS_AT_ONCE).forEach(this::readTopics);
  }

  private void readTopics(List<String> names) {
    admin
        .describeTopics(names)
        .topicNameValues()
        .values()
        .forEach(answer -> ifAnswered("some topics", answer).ifPresent(this::readTopic));
    admin
        .describeConfigs(
            names.stream()
                .filter(name -> found.topics.containsKey(name) && !Assumptions.isInternal(name))
                .map(name -> new ConfigResource(ConfigResource.Type.TOPIC, name))
                .toList())
        .values()
        .forEach(
            (resource, answer) ->
                ifAnswered("topics' settings", answer)
                    .ifPresent(
                        config ->
                            AllowedSettings.readTopic(
                                entries(
                                    config,
                                    entry ->
                                        entry.source()
                                            == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG),
                                found.topic(resource.name()),
                                found.notes)));
  }

  private void readTopic(TopicDescription description) {
    FoundTopic topic = found.topic(description.name());
    for (TopicPartitionInfo partition : description.partitions()) {
      List<Integer> replicas = partition.replicas().stream().map(Node::id).toList();
      topic.having(partition.partition()).replicas.put(partition.partition(), replicas);
      topic.replication = replicas.size();
      found.cluster.brokerIds.addAll(replicas);
      Node leader = partition.leader();
      if (leader == null || leader.id() != replicas.get(0)) {
        Placement.noteDisplacedLeader(description.name(), found.notes);
      }
      if (leader != null && !leader.isEmpty() && !Assumptions.isInternal(description.name())) {
        ledPartitions.add(new TopicPartition(description.name(), partition.partition()));
      }
    }
  }

  private void readGroups() {
    List<String> names = new ArrayList<>();
    for (GroupListing group : ifAnswered("groups", admin.listGroups().valid()).orElse(List.of())) {
      if (Set.of("", "consumer").contains(group.protocol())) {
        names.add(group.groupId());
      } else {
        found.notes.leftOut(
            "Groups that are not of consumers, such as share, Streams and Connect groups",
            group.groupId());
      }
    }
    admin
        .describeConsumerGroups(names)
        .describedGroups()
        .values()
        .forEach(answer -> ifAnswered("some groups", answer).ifPresent(this::readGroup));
    // Without assignments, only the committed offsets say what a group reads.
    Set<String> unassigned =
        Set.copyOf(Maps.filterValues(found.groups, group -> group.topics.isEmpty()).keySet());
    if (!unassigned.isEmpty()) {
      var offsets =
          admin.listConsumerGroupOffsets(
              Maps.toMap(unassigned, name -> new ListConsumerGroupOffsetsSpec()));
      for (String name : unassigned) {
        ifAnswered("some groups' offsets", offsets.partitionsToOffsetAndMetadata(name))
            .ifPresent(
                committed ->
                    committed
                        .keySet()
                        .forEach(partition -> found.group(name).topics.add(partition.topic())));
      }
    }
    found.groups.values().forEach(group -> group.topics.retainAll(found.topics.keySet()));
    for (String name :
        List.copyOf(Maps.filterValues(found.groups, group -> group.topics.isEmpty()).keySet())) {
      found.groups.remove(name);
      found.notes.leftOut("Groups that read no topic in sight", name);
    }
  }

  private void readGroup(ConsumerGroupDescription description) {
    FoundGroup group = found.group(description.groupId());
    group.consumers = description.members().size();
    group.idle = group.consumers == 0;
    description
        .members()
        .forEach(
            member -> {
              member
                  .assignment()
                  .topicPartitions()
                  .forEach(partition -> group.topics.add(partition.topic()));
              group.staticMembers |= member.groupInstanceId().isPresent();
            });
    String assignor = description.partitionAssignor();
    AllowedSettings.readConsumer(
        description.type() == GroupType.CONSUMER
            ? Map.of("group.protocol", "consumer", "group.remote.assignor", assignor)
            : Map.of("partition.assignment.strategy", assignor),
        group,
        found.notes);
  }

  private void readTraffic(Set<Integer> brokers, Duration watch) {
    admin
        .describeLogDirs(brokers)
        .descriptions()
        .values()
        .forEach(
            answer ->
                ifAnswered("log sizes", answer)
                    .ifPresent(
                        dirs ->
                            dirs.values()
                                .forEach(
                                    dir ->
                                        dir.replicaInfos()
                                            .forEach(
                                                (partition, log) -> {
                                                  FoundTopic topic =
                                                      found.topics.get(partition.topic());
                                                  if (topic != null
                                                      && !log.isFuture()
                                                      && partition.partition() < topic.partitions) {
                                                    topic.bytes.merge(
                                                        partition.partition(),
                                                        log.size(),
                                                        Math::max);
                                                  }
                                                }))));
    long start = System.nanoTime();
    Map<TopicPartition, Long> before = offsets(OffsetSpec.latest());
    Map<TopicPartition, Long> earliest = offsets(OffsetSpec.earliest());
    Uninterruptibles.sleepUninterruptibly(watch.minusNanos(System.nanoTime() - start));
    double seconds = (System.nanoTime() - start) / 1e9;
    Map<String, Long> retained = new HashMap<>();
    offsets(OffsetSpec.latest())
        .forEach(
            (partition, end) -> {
              long first = before.getOrDefault(partition, end);
              found
                  .topic(partition.topic())
                  .recentRecords
                  .put(partition.partition(), Math.max(0, end - first));
              retained.merge(
                  partition.topic(), first - earliest.getOrDefault(partition, first), Long::sum);
            });
    retained.forEach((name, records) -> addProducer(name, records, seconds));
  }

  private Map<TopicPartition, Long> offsets(OffsetSpec which) {
    ListOffsetsResult answers = admin.listOffsets(Maps.toMap(ledPartitions, partition -> which));
    Map<TopicPartition, Long> offsets = new HashMap<>();
    ledPartitions.forEach(
        partition ->
            ifAnswered("some offsets", answers.partitionResult(partition))
                .ifPresent(answer -> offsets.put(partition, answer.offset())));
    return offsets;
  }

  private void addProducer(String name, long retainedRecords, double seconds) {
    FoundTopic topic = found.topic(name);
    long arrived = FoundTopic.total(topic.recentRecords);
    if (arrived == 0) {
      return;
    }
    FoundProducer producer = found.addProducer(name);
    producer.topic = name;
    producer.recordsPerSecond = Numbers.significant(arrived / seconds, 3);
    // Compaction removes records without moving the offsets.
    if (retainedRecords > 0 && !topic.compacted) {
      producer.recordBytes = FoundTopic.total(topic.bytes) / retainedRecords;
      found.notes.assumed(
          "A record's size is what it takes in the log: after compression, with key and headers");
    }
    producer.count =
        (int)
            Math.ceil(
                producer.recordsPerSecond
                    * Math.max(
                        1 / PRODUCER_RECORDS_PER_SECOND,
                        producer.recordBytes / PRODUCER_BYTES_PER_SECOND));
    found.notes.assumed(
        "A topic has one producer for each 20 MB/s or 50,000 records/s, with default settings unless a file gives others");
  }
}
