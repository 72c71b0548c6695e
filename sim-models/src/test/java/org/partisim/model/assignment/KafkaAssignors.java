package org.partisim.model.assignment;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor;
import org.apache.kafka.clients.consumer.StickyAssignor;
import org.apache.kafka.clients.consumer.internals.AbstractPartitionAssignor;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.coordinator.group.api.assignor.PartitionAssignor;
import org.apache.kafka.coordinator.group.api.assignor.SubscribedTopicDescriber;
import org.apache.kafka.coordinator.group.api.assignor.SubscriptionType;
import org.apache.kafka.coordinator.group.modern.Assignment;
import org.apache.kafka.coordinator.group.modern.GroupSpecImpl;
import org.apache.kafka.coordinator.group.modern.MemberSubscriptionAndAssignmentImpl;

/** Runs Kafka's own assignors on a roster. */
final class KafkaAssignors {
  private final Roster roster;

  KafkaAssignors(Roster roster) {
    this.roster = roster;
  }

  /** Names that sort as their numbers do. */
  private static String name(int number) {
    return String.valueOf(1000 + number);
  }

  private static int number(String name) {
    return Integer.parseInt(name) - 1000;
  }

  private IntStream topicsOf(int member) {
    return IntStream.range(0, roster.topics()).filter(topic -> roster.subscribes(member, topic));
  }

  private IntStream ownedIn(int topic, int member) {
    return IntStream.range(0, roster.partitionCount(topic))
        .filter(index -> roster.owner(roster.firstPartition(topic) + index) == member);
  }

  int[] client(AbstractPartitionAssignor assignor) {
    Map<String, Integer> counts = new HashMap<>();
    Map<String, ConsumerPartitionAssignor.Subscription> members = new HashMap<>();
    for (int member = 0; member < roster.members(); member++) {
      List<String> topics = new ArrayList<>();
      List<TopicPartition> owned = new ArrayList<>();
      for (int topic : topicsOf(member).toArray()) {
        counts.put(name(topic), roster.partitionCount(topic));
        topics.add(name(topic));
        ownedIn(topic, member).forEach(index -> owned.add(new TopicPartition(name(topic), index)));
      }
      ByteBuffer memory = assignor instanceof StickyAssignor ? stickyMemory(owned) : null;
      members.put(
          name(member),
          new ConsumerPartitionAssignor.Subscription(topics, memory, owned, 1, Optional.empty()));
    }
    int[] assignment = roster.unassigned();
    assignor
        .assign(counts, members)
        .forEach(
            (member, share) ->
                share.forEach(
                    each ->
                        assignment[roster.firstPartition(number(each.topic())) + each.partition()] =
                            number(member)));
    return assignment;
  }

  @SuppressWarnings("removal") // There is no other way to give the assignor a generation.
  private static ByteBuffer stickyMemory(List<TopicPartition> owned) {
    StickyAssignor own = new StickyAssignor();
    own.onAssignment(
        new ConsumerPartitionAssignor.Assignment(owned),
        new ConsumerGroupMetadata("g", 1, "m", Optional.empty()));
    return own.subscriptionUserData(Set.of());
  }

  int[] server(PartitionAssignor assignor) {
    Map<String, MemberSubscriptionAndAssignmentImpl> members = new HashMap<>();
    Map<Uuid, Map<Integer, String>> owners = new HashMap<>();
    Set<Set<Uuid>> subscriptions = new HashSet<>();
    for (int member = 0; member < roster.members(); member++) {
      Set<Uuid> topics = new HashSet<>();
      Map<Uuid, Set<Integer>> owned = new HashMap<>();
      for (int topic : topicsOf(member).toArray()) {
        Uuid id = new Uuid(1, topic);
        topics.add(id);
        for (int index : ownedIn(topic, member).toArray()) {
          owned.computeIfAbsent(id, unused -> new HashSet<>()).add(index);
          owners.computeIfAbsent(id, unused -> new HashMap<>()).put(index, name(member));
        }
      }
      subscriptions.add(topics);
      members.put(
          name(member),
          new MemberSubscriptionAndAssignmentImpl(
              Optional.empty(), Optional.empty(), topics, new Assignment(owned)));
    }
    SubscribedTopicDescriber describer =
        new SubscribedTopicDescriber() {
          @Override
          public int numPartitions(Uuid topic) {
            return roster.partitionCount((int) topic.getLeastSignificantBits());
          }

          @Override
          public Set<String> racksForPartition(Uuid topic, int partition) {
            return Set.of();
          }
        };
    SubscriptionType type =
        subscriptions.size() == 1 ? SubscriptionType.HOMOGENEOUS : SubscriptionType.HETEROGENEOUS;
    int[] assignment = roster.unassigned();
    assignor
        .assign(new GroupSpecImpl(members, type, owners), describer)
        .members()
        .forEach(
            (member, share) ->
                share
                    .partitions()
                    .forEach(
                        (topic, indexes) ->
                            indexes.forEach(
                                index ->
                                    assignment[
                                            roster.firstPartition(
                                                    (int) topic.getLeastSignificantBits())
                                                + index] =
                                        number(member))));
    return assignment;
  }
}
