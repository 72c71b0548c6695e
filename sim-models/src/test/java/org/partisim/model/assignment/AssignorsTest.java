package org.partisim.model.assignment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;
import org.apache.kafka.clients.consumer.StickyAssignor;
import org.apache.kafka.coordinator.group.assignor.UniformAssignor;
import org.partisim.core.RandomStream;

class AssignorsTest {
  private static final int[] NEW_GROUP = {};

  /** Half have unequal subscriptions; owners range from none, through balanced, to lopsided. */
  @Provide
  Arbitrary<Roster> rosters() {
    return Arbitraries.longs().map(seed -> roster(new RandomStream(seed)));
  }

  private static Roster roster(RandomStream random) {
    int[] counts =
        IntStream.generate(() -> 1 + random.nextInt(20)).limit(1 + random.nextInt(6)).toArray();
    boolean unequal = random.nextInt(2) == 0;
    List<BitSet> subscriptions = new ArrayList<>();
    for (int left = 1 + random.nextInt(10); left > 0; left--) {
      BitSet topics = new BitSet();
      topics.set(random.nextInt(counts.length));
      IntStream.range(0, counts.length)
          .filter(topic -> !unequal || random.nextInt(2) == 0)
          .forEach(topics::set);
      subscriptions.add(topics);
    }
    List<BitSet> earlier = subscriptions.subList(0, random.nextInt(subscriptions.size() + 1));
    Assignor before = Assignors.classic(random.nextInt(2) == 0 ? "range" : "sticky");
    int[] owners = before.assign(new Roster(counts, earlier, NEW_GROUP));
    int gone = random.nextInt(subscriptions.size() + 2);
    Arrays.setAll(
        owners, partition -> owners[partition] == gone ? Roster.NOBODY : owners[partition]);
    return new Roster(counts, subscriptions, owners);
  }

  @Property(seed = "1", tries = 500)
  void rangeAndRoundRobinEqualKafkas(@ForAll("rosters") Roster roster) {
    KafkaAssignors kafka = new KafkaAssignors(roster);
    assertThat(Assignors.classic("range").assign(roster))
        .isEqualTo(kafka.client(new RangeAssignor()));
    assertThat(Assignors.classic("round-robin").assign(roster))
        .isEqualTo(kafka.client(new RoundRobinAssignor()));
    assertThat(Assignors.remote("range").assign(roster))
        .isEqualTo(kafka.server(new org.apache.kafka.coordinator.group.assignor.RangeAssignor()));
  }

  @Property(seed = "2", tries = 1000)
  void stickyIsAsEvenAsKafkasAndMovesNoMore(@ForAll("rosters") Roster roster) {
    KafkaAssignors kafka = new KafkaAssignors(roster);
    assertAtLeastAsGood(roster, Assignors.classic("sticky"), kafka.client(new StickyAssignor()));
    assertAtLeastAsGood(roster, Assignors.remote("uniform"), kafka.server(new UniformAssignor()));
  }

  @Property(seed = "3", tries = 500)
  void cooperativeStickyAimsWhereKafkasEndsAfterItsRounds(@ForAll("rosters") Roster roster) {
    int[] owners = IntStream.range(0, roster.partitions()).map(roster::owner).toArray();
    int[] everyReadPartition = Assignors.classic("range").assign(roster);
    do {
      owners =
          new KafkaAssignors(withOwners(roster, owners)).client(new CooperativeStickyAssignor());
    } while (unowned(owners) > unowned(everyReadPartition));
    assertAtLeastAsGood(roster, Assignors.classic("cooperative-sticky"), owners);
  }

  @Property(seed = "4", tries = 200)
  void aNewStickyGroupWithOneSubscriptionEqualsKafkas(@ForAll("rosters") Roster any) {
    Roster roster = Roster.of(counts(any), any.members(), NEW_GROUP);
    assertThat(Assignors.classic("sticky").assign(roster))
        .isEqualTo(new KafkaAssignors(roster).client(new StickyAssignor()));
  }

  /**
   * With unequal subscriptions Kafka's search can stop short, and better balance may cost moves.
   */
  private static void assertAtLeastAsGood(Roster roster, Assignor assignor, int[] kafkas) {
    int[] ours = assignor.assign(roster);
    for (int topic = 0; topic < roster.topics(); topic++) {
      for (int p = roster.firstPartition(topic); p < roster.firstPartition(topic + 1); p++) {
        assertThat(ours[p])
            .isIn(
                kafkas[p] == Roster.NOBODY
                    ? List.of(Roster.NOBODY)
                    : Ints.asList(roster.subscribers(topic)));
      }
    }
    assertThat(unevenness(roster, ours)).isLessThanOrEqualTo(unevenness(roster, kafkas));
    if (roster.isUniform()) {
      assertThat(unevenness(roster, ours)).isEqualTo(unevenness(roster, kafkas));
    }
    if (unevenness(roster, ours) == unevenness(roster, kafkas)) {
      assertThat(kept(roster, ours)).isGreaterThanOrEqualTo(kept(roster, kafkas));
    }
  }

  /** The sum of the squares of the members' shares. */
  private static long unevenness(Roster roster, int[] assignment) {
    return IntStream.range(0, roster.members())
        .mapToLong(member -> Arrays.stream(assignment).filter(owner -> owner == member).count())
        .map(share -> share * share)
        .sum();
  }

  private static long kept(Roster roster, int[] assignment) {
    return IntStream.range(0, assignment.length)
        .filter(p -> assignment[p] == roster.owner(p))
        .count();
  }

  private static long unowned(int[] assignment) {
    return Arrays.stream(assignment).filter(owner -> owner == Roster.NOBODY).count();
  }

  private static int[] counts(Roster roster) {
    return IntStream.range(0, roster.topics()).map(roster::partitionCount).toArray();
  }

  private static Roster withOwners(Roster roster, int[] owners) {
    List<BitSet> subscriptions = Stream.generate(BitSet::new).limit(roster.members()).toList();
    for (int topic = 0; topic < roster.topics(); topic++) {
      for (int member : roster.subscribers(topic)) {
        subscriptions.get(member).set(topic);
      }
    }
    return new Roster(counts(roster), subscriptions, owners);
  }

  @Example
  void findsAssignorsByEverySpelling() {
    assertThat(Assignors.classic(RoundRobinAssignor.class.getName()).name())
        .isEqualTo("round-robin");
    assertThat(Assignors.classic("roundrobin, range").name()).isEqualTo("round-robin");
    assertThat(Assignors.classic("CooperativeStickyAssignor").name())
        .isEqualTo("cooperative-sticky");
    assertThat(Assignors.remote(UniformAssignor.class.getName()).name()).isEqualTo("uniform");
    assertThatThrownBy(() -> Assignors.classic("range,stiky"))
        .hasMessageContaining("'stiky'")
        .hasMessageContaining("cooperative-sticky");
  }

  @Example
  void oneEagerAssignorInTheListMakesAMemberEager() {
    assertThat(Assignors.allCooperative("cooperative-sticky")).isTrue();
    assertThat(Assignors.allCooperative("cooperative-sticky,range")).isFalse();
  }
}
