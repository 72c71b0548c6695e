package org.partisim.experiments.importer;

import static java.util.Objects.requireNonNull;
import static org.partisim.experiments.importer.ClusterAccess.await;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.time.Duration;
import java.util.ArrayList;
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
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.FeatureMetadata;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListGroupsResult;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.ShareGroupDescription;
import org.apache.kafka.clients.admin.ShareMemberDescription;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.quota.ClientQuotaFilter;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.Feature;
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

  /** Keeps each answer small, and within its time limit. */
  private static final int TOPICS_AT_ONCE = 500;

  /** Brokers call these defaults even when their own settings give them in hours or minutes. */
  private static final ImmutableSet<String> SET_IN_HOURS =
      ImmutableSet.of("retention.ms", "segment.ms");

  private final Admin admin;
  private final Inventory found;
  private final List<TopicPartition> ledPartitions = new ArrayList<>();

  private boolean knowsBrokerSettings;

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
          cluster.readQuotas();
          new LiveTraffic(admin, found, liveBrokers, cluster.ledPartitions).watch(watch);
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
  static <T> Optional<T> ifAnswered(String what, Future<T> answer, Notes notes) {
    try {
      return Optional.ofNullable(await(answer));
    } catch (ApiException e) {
      noteRefusal(what, e, notes);
      return Optional.empty();
    }
  }

  private <T> Optional<T> ifAnswered(String what, Future<T> answer) {
    return ifAnswered(what, answer, found.notes);
  }

  private static void noteRefusal(String what, Throwable refusal, Notes notes) {
    notes.leftOut(
        "What the cluster would not tell", what + " (" + refusal.getClass().getSimpleName() + ")");
  }

  static void noteHiddenTopic(String name, Notes notes) {
    notes.leftOut("Topics that this user may not describe", name);
  }

  private Set<Integer> readServers() {
    FoundCluster cluster = found.cluster;
    for (Node node : await(admin.describeCluster().nodes())) {
      cluster.brokerIds.add(node.id());
      if (node.hasRack()) {
        cluster.racks.put(node.id(), node.rack());
      }
    }
    // Without this right the cluster lists only what the user may describe, and says nothing of the
    // rest.
    if (ifAnswered(
            "this user's rights",
            admin
                .describeCluster(new DescribeClusterOptions().includeAuthorizedOperations(true))
                .authorizedOperations())
        .filter(rights -> !rights.contains(AclOperation.DESCRIBE))
        .isPresent()) {
      found.notes.leftOut(
          "Any topics and groups that this user may not describe; with Describe on the cluster, their names would be listed");
    }
    Set<Integer> live = Set.copyOf(cluster.brokerIds);
    ConfigResource first =
        new ConfigResource(ConfigResource.Type.BROKER, cluster.brokerIds.first().toString());
    ifAnswered("brokers' settings", admin.describeConfigs(List.of(first)).all())
        .map(all -> all.get(first))
        .ifPresent(this::readBrokerSettings);
    if (live.size() > 1 && knowsBrokerSettings) {
      found.notes.assumed("All brokers have the settings of the one with id " + first.name());
    }
    if (cluster.metadata != MetadataMode.ZOOKEEPER) {
      readQuorum(live);
    }
    return live;
  }

  private void readBrokerSettings(org.apache.kafka.clients.admin.Config config) {
    AllowedSettings.readBroker(entries(config, entry -> !entry.isDefault()), found);
    knowsBrokerSettings = true;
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
        .ifPresent(this::readFeatures);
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

  private void readFeatures(FeatureMetadata features) {
    var supported = features.supportedFeatures().get("metadata.version");
    if (supported == null) {
      return;
    }
    found.cluster.readVersion(release(supported.maxVersion()));
    var eligible = features.finalizedFeatures().get("eligible.leader.replicas.version");
    if (requireNonNull(found.cluster.kafka).atLeast(Feature.ELIGIBLE_LEADER_REPLICAS.since())
        && (eligible == null || eligible.maxVersionLevel() == 0)) {
      found.notes.assumed(
          "Eligible leader replicas are on, as in a new cluster of this release, although this one has them off; for its elections, set cluster.kafka to 4.0");
    }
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
        .forEach((name, answer) -> ifAnswered("topic " + name, answer).ifPresent(this::readTopic));
    admin
        .describeConfigs(
            names.stream()
                .filter(name -> found.topics.containsKey(name) && !Assumptions.isInternal(name))
                .map(name -> new ConfigResource(ConfigResource.Type.TOPIC, name))
                .toList())
        .values()
        .forEach(
            (resource, answer) ->
                ifAnswered("the settings of " + resource.name(), answer)
                    .ifPresent(config -> readTopicSettings(resource.name(), config)));
  }

  private void readTopicSettings(String name, org.apache.kafka.clients.admin.Config config) {
    // A topic's answer also holds what it inherits, which is needed if the brokers didn't tell.
    AllowedSettings.readTopic(
        entries(
            config,
            entry ->
                knowsBrokerSettings
                    ? entry.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG
                    : !entry.isDefault() || SET_IN_HOURS.contains(entry.name())),
        found.topic(name),
        found.notes);
    Map<String, String> all = entries(config, entry -> true);
    FoundTopic topic = found.topic(name);
    topic.compacted |= all.getOrDefault("cleanup.policy", "").contains("compact");
    topic.tiered = "true".equals(all.get("remote.storage.enable"));
    topic.keptForever =
        !topic.compacted
            && "-1".equals(all.get("retention.ms"))
            && "-1".equals(all.get("retention.bytes"));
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
    List<String> shareGroups = new ArrayList<>();
    List<String> names = new ArrayList<>();
    ListGroupsResult listed = admin.listGroups();
    for (Throwable refusal : ifAnswered("groups", listed.errors()).orElse(List.of())) {
      noteRefusal("the groups of a broker", refusal, found.notes);
    }
    for (GroupListing group : ifAnswered("groups", listed.valid()).orElse(List.of())) {
      if (Set.of("", "consumer").contains(group.protocol())) {
        names.add(group.groupId());
      } else if (group.protocol().equals("share")) {
        shareGroups.add(group.groupId());
      } else {
        found.notes.leftOut(
            "Groups that are not of consumers, such as Streams and Connect groups",
            group.groupId());
      }
    }
    admin
        .describeConsumerGroups(names)
        .describedGroups()
        .forEach((name, answer) -> ifAnswered("group " + name, answer).ifPresent(this::readGroup));
    admin
        .describeShareGroups(shareGroups)
        .describedGroups()
        .forEach(
            (name, answer) -> ifAnswered("group " + name, answer).ifPresent(this::readShareGroup));
    // Without assignments, only the committed offsets say what a group reads.
    Set<String> unassigned =
        Set.copyOf(
            Maps.filterValues(found.groups, group -> group.topics.isEmpty() && !group.share)
                .keySet());
    if (!unassigned.isEmpty()) {
      var offsets =
          admin.listConsumerGroupOffsets(
              Maps.toMap(unassigned, name -> new ListConsumerGroupOffsetsSpec()));
      for (String name : unassigned) {
        ifAnswered("the offsets of group " + name, offsets.partitionsToOffsetAndMetadata(name))
            .ifPresent(
                committed ->
                    committed
                        .keySet()
                        .forEach(partition -> found.group(name).topics.add(partition.topic())));
      }
    }
    for (FoundGroup group : found.groups.values()) {
      Sets.difference(group.topics, found.topics.keySet())
          .forEach(name -> noteHiddenTopic(name, found.notes));
      group.topics.retainAll(found.topics.keySet());
    }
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
              group.clientIds.add(member.clientId());
            });
    String assignor = description.partitionAssignor();
    AllowedSettings.readConsumer(
        description.type() == GroupType.CONSUMER
            ? Map.of("group.protocol", "consumer", "group.remote.assignor", assignor)
            : Map.of("partition.assignment.strategy", assignor),
        group,
        found.notes);
  }

  private void readShareGroup(ShareGroupDescription description) {
    FoundGroup group = found.group(description.groupId());
    group.share = true;
    group.consumers = description.members().size();
    for (ShareMemberDescription member : description.members()) {
      member
          .assignment()
          .topicPartitions()
          .forEach(partition -> group.topics.add(partition.topic()));
      group.clientIds.add(member.clientId());
    }
  }

  private void readQuotas() {
    ifAnswered("its quotas", admin.describeClientQuotas(ClientQuotaFilter.all()).entities())
        .orElse(Map.of())
        .forEach(
            (entity, values) -> {
              if (!entity.entries().containsKey(ClientQuotaEntity.IP)) {
                found.quotas.add(
                    entity.entries().values().stream().map(Strings::nullToEmpty).toList(), values);
              }
            });
  }
}
