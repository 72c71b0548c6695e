package org.partisim.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Subscription;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;
import org.apache.kafka.clients.consumer.internals.AbstractPartitionAssignor;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.coordinator.group.api.assignor.SubscribedTopicDescriber;
import org.apache.kafka.coordinator.group.api.assignor.SubscriptionType;
import org.apache.kafka.coordinator.group.assignor.UniformAssignor;
import org.apache.kafka.coordinator.group.modern.Assignment;
import org.apache.kafka.coordinator.group.modern.GroupSpecImpl;
import org.apache.kafka.coordinator.group.modern.MemberSubscriptionAndAssignmentImpl;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.partisim.core.RandomStream;
import org.partisim.model.assignment.Assignor;
import org.partisim.model.assignment.Assignors;
import org.partisim.model.assignment.Roster;

/**
 * The time to assign 100,000 partitions when a group's thousandth member joins, beside Kafka's own
 * class. Each side's input is built beforehand, in its own form.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 2, time = 1)
@SuppressWarnings("NullAway.Init") // JMH calls build first.
public class AssignorBenchmark {
  private static final int MEMBERS = 1000;
  private static final int TOPICS = 100;
  private static final int PARTITIONS_PER_TOPIC = 1000;

  @Param({"range", "round-robin", "cooperative-sticky", "uniform"})
  public String strategy = "";

  /**
   * Whether each member reads its own random half of the topics, instead of all. It is off unless
   * asked for, since Kafka's sticky assignor then runs for many minutes.
   */
  @Param("false")
  public boolean unequal;

  private Assignor ours;
  private Roster roster;
  private Supplier<Object> kafkas;

  @Setup
  public void build() {
    RandomStream random = new RandomStream(1);
    List<BitSet> topics = Stream.generate(BitSet::new).limit(MEMBERS).toList();
    topics.forEach(
        own ->
            IntStream.range(0, TOPICS)
                .filter(topic -> !unequal || random.nextInt(2) == 0)
                .forEach(own::set));
    int[] counts = new int[TOPICS];
    Arrays.fill(counts, PARTITIONS_PER_TOPIC);
    ours = Assignors.any(strategy);
    roster =
        new Roster(
            counts,
            topics,
            ours.assign(new Roster(counts, topics.subList(0, MEMBERS - 1), new int[0])));
    kafkas =
        switch (strategy) {
          case "range" -> onClient(new RangeAssignor(), topics);
          case "round-robin" -> onClient(new RoundRobinAssignor(), topics);
          case "cooperative-sticky" -> onClient(new CooperativeStickyAssignor(), topics);
          default -> onServer(topics);
        };
  }

  private Supplier<Object> onClient(AbstractPartitionAssignor assignor, List<BitSet> topics) {
    Map<String, Subscription> members = new HashMap<>();
    for (int member = 0; member < MEMBERS; member++) {
      List<String> names =
          new ArrayList<>(topics.get(member).stream().mapToObj(String::valueOf).toList());
      members.put(
          "m" + member, new Subscription(names, null, new ArrayList<>(), 1, Optional.empty()));
    }
    Map<String, List<PartitionInfo>> partitions = new HashMap<>();
    for (int p = 0; p < roster.partitions(); p++) {
      TopicPartition id =
          new TopicPartition(String.valueOf(p / PARTITIONS_PER_TOPIC), p % PARTITIONS_PER_TOPIC);
      partitions
          .computeIfAbsent(id.topic(), name -> new ArrayList<>())
          .add(
              new PartitionInfo(
                  id.topic(), id.partition(), Node.noNode(), new Node[0], new Node[0]));
      requireNonNull(members.get("m" + roster.owner(p))).ownedPartitions().add(id);
    }
    return () -> assignor.assignPartitions(partitions, members);
  }

  private Supplier<Object> onServer(List<BitSet> topics) {
    List<Map<Uuid, Set<Integer>>> owned =
        Stream.<Map<Uuid, Set<Integer>>>generate(HashMap::new).limit(MEMBERS).toList();
    Map<Uuid, Map<Integer, String>> owners = new HashMap<>();
    for (int p = 0; p < roster.partitions(); p++) {
      Uuid topic = new Uuid(1, p / PARTITIONS_PER_TOPIC);
      owned
          .get(roster.owner(p))
          .computeIfAbsent(topic, id -> new HashSet<>())
          .add(p % PARTITIONS_PER_TOPIC);
      owners
          .computeIfAbsent(topic, id -> new HashMap<>())
          .put(p % PARTITIONS_PER_TOPIC, "m" + roster.owner(p));
    }
    Map<String, MemberSubscriptionAndAssignmentImpl> members = new HashMap<>();
    for (int member = 0; member < MEMBERS; member++) {
      Set<Uuid> ids =
          new HashSet<>(topics.get(member).stream().mapToObj(topic -> new Uuid(1, topic)).toList());
      members.put(
          "m" + member,
          new MemberSubscriptionAndAssignmentImpl(
              Optional.empty(), Optional.empty(), ids, new Assignment(owned.get(member))));
    }
    GroupSpecImpl group =
        new GroupSpecImpl(
            members,
            unequal ? SubscriptionType.HETEROGENEOUS : SubscriptionType.HOMOGENEOUS,
            owners);
    return () -> new UniformAssignor().assign(group, new AlikeTopics());
  }

  private static final class AlikeTopics implements SubscribedTopicDescriber {
    @Override
    public int numPartitions(Uuid topic) {
      return PARTITIONS_PER_TOPIC;
    }

    @Override
    public Set<String> racksForPartition(Uuid topic, int partition) {
      return Set.of();
    }
  }

  @Benchmark
  public int[] partisim() {
    return ours.assign(roster);
  }

  @Benchmark
  public Object kafka() {
    return kafkas.get();
  }
}
