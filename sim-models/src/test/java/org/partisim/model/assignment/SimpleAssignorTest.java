package org.partisim.model.assignment;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.coordinator.group.api.assignor.SubscribedTopicDescriber;
import org.apache.kafka.coordinator.group.api.assignor.SubscriptionType;
import org.apache.kafka.coordinator.group.modern.Assignment;
import org.apache.kafka.coordinator.group.modern.GroupSpecImpl;
import org.apache.kafka.coordinator.group.modern.MemberSubscriptionAndAssignmentImpl;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimpleAssignorTest {
  private static final Uuid TOPIC = new Uuid(1, 1);

  private static List<Set<Integer>> kafkas(int partitions, int count) {
    Map<String, MemberSubscriptionAndAssignmentImpl> members = new TreeMap<>();
    IntStream.range(0, count)
        .forEach(
            member ->
                members.put(
                    "m" + member,
                    new MemberSubscriptionAndAssignmentImpl(
                        Optional.empty(), Optional.empty(), Set.of(TOPIC), Assignment.EMPTY)));
    SubscribedTopicDescriber topics =
        new SubscribedTopicDescriber() {
          @Override
          public int numPartitions(Uuid topic) {
            return partitions;
          }

          @Override
          public Set<String> racksForPartition(Uuid topic, int partition) {
            return Set.of();
          }
        };
    return new org.apache.kafka.coordinator.group.assignor.SimpleAssignor()
            .assign(new GroupSpecImpl(members, SubscriptionType.HOMOGENEOUS, Map.of()), topics)
            .members()
            .values()
            .stream()
            .map(share -> share.partitions().get(TOPIC))
            .toList();
  }

  @ParameterizedTest
  @CsvSource({"1, 7", "3, 4", "3, 12", "5, 12", "6, 7", "12, 5", "12, 40"})
  void membersAndPartitionsGetAsManyOfEachOtherAsUnderKafka(int partitions, int members) {
    List<Set<Integer>> ours =
        SimpleAssignor.assign(partitions, members).stream()
            .map(slots -> Set.copyOf(Ints.asList(slots)))
            .toList();
    List<Set<Integer>> theirs = kafkas(partitions, members);
    assertThat(Lists.transform(ours, Set::size))
        .containsExactlyInAnyOrderElementsOf(Lists.transform(theirs, Set::size));
    assertThat(Iterables.concat(ours))
        .containsExactlyInAnyOrderElementsOf(Iterables.concat(theirs));
  }
}
