package org.partisim.model.metadata;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;
import org.partisim.model.spec.TopicSpec;

/**
 * Every partition's first state, in flat arrays, and the committed changes since, in order.
 *
 * <p>A position is a number of changes. A node that has heard of the first {@code n} looks
 * partitions up at position {@code n}, so stale views cost no copies. Only a controller appends,
 * and only once the change is durable.
 */
public final class History {
  public static final String OFFSETS_TOPIC = "__consumer_offsets";
  public static final String TRANSACTION_TOPIC = "__transaction_state";
  public static final String SHARE_TOPIC = "__share_group_state";

  /** Hears of each change, after it is appended. */
  public interface Observer {
    /** {@code before} is null for a partition that the change creates. */
    void onChange(@Nullable PartitionState before, PartitionState after);
  }

  /** Receives a replica of a partition's first state. */
  public interface ReplicaVisitor {
    void visit(int partition, int broker, int leader);
  }

  private final Map<String, TopicFamily> families = new LinkedHashMap<>();
  private final List<Topic> topics = new ArrayList<>();
  private final IntArrayList topicOfPartition;
  private final int[] initialReplicas;
  private final int initialCount;
  private final List<PartitionState> changes = new ArrayList<>();
  private final List<Observer> observers = new ArrayList<>();
  private @Nullable PartitionState[] newest;
  private final List<IntArrayList> initialPartitions = new ArrayList<>();

  /** Lays out the scenario's topics, and those of Kafka's own that its clients need. */
  public History(Scenario scenario, Placement placement) {
    scenario
        .topics()
        .forEach(spec -> families.put(spec.name(), new TopicFamily(scenario, spec, false)));
    if (!scenario.groups().isEmpty()) {
      addInternal(
          scenario,
          OFFSETS_TOPIC,
          Setting.OFFSETS_TOPIC_PARTITIONS,
          Setting.OFFSETS_TOPIC_REPLICATION,
          Setting.MIN_INSYNC_REPLICAS);
    }
    if (scenario.writers().stream().anyMatch(writer -> writer.transactionNanos() > 0)) {
      addInternal(
          scenario,
          TRANSACTION_TOPIC,
          Setting.TRANSACTION_TOPIC_PARTITIONS,
          Setting.TRANSACTION_TOPIC_REPLICATION,
          Setting.TRANSACTION_TOPIC_MIN_ISR);
    }
    if (scenario.groups().stream().anyMatch(GroupSpec::isShare)) {
      addInternal(
          scenario,
          SHARE_TOPIC,
          Setting.SHARE_TOPIC_PARTITIONS,
          Setting.SHARE_TOPIC_REPLICATION,
          Setting.SHARE_TOPIC_MIN_ISR);
    }
    long partitions = 0;
    long replicas = 0;
    for (TopicFamily family : families.values()) {
      long count = (long) family.spec().count() * family.spec().partitions();
      partitions += count;
      replicas += count * family.spec().replication();
    }
    initialCount = Math.toIntExact(partitions);
    initialReplicas = new int[Math.toIntExact(replicas)];
    newest = new PartitionState[initialCount];
    int[] owners = new int[initialCount];
    int partition = 0;
    int replica = 0;
    for (TopicFamily family : families.values()) {
      TopicSpec spec = family.spec();
      for (int i = 0; i < spec.count(); i++) {
        Topic topic = new Topic(family, i, topics.size(), partition, replica);
        topics.add(topic);
        family.topics().add(topic);
        place(spec, placement, replica);
        Arrays.fill(owners, partition, partition + spec.partitions(), topic.id());
        partition += spec.partitions();
        replica += spec.partitions() * spec.replication();
      }
    }
    topicOfPartition = IntArrayList.wrap(owners);
  }

  private void addInternal(
      Scenario scenario, String name, Setting partitions, Setting replication, Setting minIsr) {
    Settings settings = scenario.cluster().settings();
    TopicSpec spec =
        TopicSpec.of(
                name,
                settings.integer(partitions),
                Math.min(scenario.cluster().brokers(), settings.integer(replication)))
            .with(Setting.MIN_INSYNC_REPLICAS, settings.text(minIsr))
            .with(Setting.CLEANUP_POLICY, "delete");
    families.put(name, new TopicFamily(scenario, spec, true));
  }

  /** A partition's leader as a node at a position knows it, or {@link PartitionState#NO_LEADER}. */
  public int leaderAt(int partition, int position) {
    PartitionState state = stateAt(partition, position);
    return state == null ? PartitionState.NO_LEADER : state.leader();
  }

  /**
   * The partition of one of Kafka's own topics whose leader coordinates a key, such as a group's
   * name.
   */
  public int coordinating(String topic, String key) {
    Topic state = family(topic).topics().get(0);
    return state.partition(Math.abs(key.hashCode() % state.partitionCount()));
  }

  private void place(TopicSpec spec, Placement placement, int at) {
    if (spec.replicas().isEmpty()) {
      placement.place(spec.partitions(), spec.replication(), initialReplicas, at);
      return;
    }
    for (int i = 0; i < spec.partitions() * spec.replication(); i++) {
      initialReplicas[at + i] =
          spec.replicas().get(i / spec.replication()).get(i % spec.replication());
    }
  }

  public Collection<TopicFamily> families() {
    return families.values();
  }

  public TopicFamily family(String name) {
    return requireNonNull(families.get(name), name);
  }

  /** The most replicas that any topic has, and so the fewest brokers that the cluster can have. */
  public int highestReplication() {
    return families().stream().mapToInt(family -> family.spec().replication()).max().orElse(1);
  }

  public List<Topic> topics() {
    return topics;
  }

  public Topic topicOf(int partition) {
    return topics.get(topicOfPartition.getInt(partition));
  }

  public boolean isInternal(int partition) {
    return topicOf(partition).family().isInternal();
  }

  /** Whether a partition existed when the run began. */
  public boolean isInitial(int partition) {
    return partition < initialCount;
  }

  /** Partition ids run from 0 to below this, internal ones included. */
  public int partitionCount() {
    return topicOfPartition.size();
  }

  /** How many of a topic's partitions exist at a position. */
  public int partitionCount(Topic topic, int position) {
    int count = topic.partitionCount();
    while (count > topic.family().spec().partitions()
        && stateAt(topic.partition(count - 1), position) == null) {
      count--;
    }
    return count;
  }

  /** The position after the newest change. */
  public int end() {
    return changes.size();
  }

  /** The change that leads from {@code position} to the next. */
  public PartitionState change(int position) {
    return changes.get(position);
  }

  /** A partition as seen from a position, or null if it did not exist yet. */
  public @Nullable PartitionState stateAt(int partition, int position) {
    PartitionState state = changeBefore(partition, position);
    if (state != null || partition >= initialCount) {
      return state;
    }
    Topic topic = topicOf(partition);
    int at = topic.replicasAt(partition);
    return PartitionState.fresh(
        partition,
        Arrays.copyOfRange(initialReplicas, at, at + topic.family().spec().replication()));
  }

  /** A partition's last change before a position, or null if it had none. */
  public @Nullable PartitionState changeBefore(int partition, int position) {
    PartitionState state = newest[partition];
    while (state != null && state.position >= position) {
      state = state.previous;
    }
    return state;
  }

  /** A partition's newest state. */
  public PartitionState latest(int partition) {
    return requireNonNull(stateAt(partition, end()));
  }

  /** Gives a topic one more partition id. It exists for nodes once its first state is appended. */
  public int newPartition(Topic topic) {
    int partition = topicOfPartition.size();
    topicOfPartition.add(topic.id());
    topic.add(partition);
    if (partition == newest.length) {
      newest = Arrays.copyOf(newest, partition + partition / 4 + 16);
    }
    return partition;
  }

  /** Records a committed change, and returns the state that it replaces. */
  public @Nullable PartitionState append(PartitionState state) {
    PartitionState before = stateAt(state.partition(), end());
    state.position = changes.size();
    state.previous = newest[state.partition()];
    newest[state.partition()] = state;
    changes.add(state);
    for (Observer observer : observers) {
      observer.onChange(before, state);
    }
    return before;
  }

  public void observe(Observer observer) {
    observers.add(observer);
  }

  /**
   * Whether a state still has the replicas that its partition began the run with, in that order.
   */
  public boolean hasInitialReplicas(PartitionState state) {
    int partition = state.partition();
    if (!isInitial(partition)) {
      return false;
    }
    Topic topic = topicOf(partition);
    int at = topic.replicasAt(partition);
    int[] replicas = state.replicas();
    return Arrays.equals(
        initialReplicas,
        at,
        at + topic.family().spec().replication(),
        replicas,
        0,
        replicas.length);
  }

  /**
   * The partitions that a broker began the run with, in ascending order. The lists are built on
   * demand, since a run without events never asks. The caller must not change the array.
   */
  public int[] initialPartitionsOf(int broker) {
    if (initialPartitions.isEmpty()) {
      forEachInitialReplica(
          (partition, holder, leader) -> {
            while (initialPartitions.size() <= holder) {
              initialPartitions.add(new IntArrayList());
            }
            initialPartitions.get(holder).add(partition);
          });
      initialPartitions.forEach(IntArrayList::trim);
    }
    return broker < initialPartitions.size()
        ? initialPartitions.get(broker).elements()
        : IntArrays.EMPTY_ARRAY;
  }

  /** Visits every replica of the first states, without making objects of them. */
  public void forEachInitialReplica(ReplicaVisitor visitor) {
    int at = 0;
    int partition = 0;
    for (Topic topic : topics) {
      TopicSpec spec = topic.family().spec();
      for (int i = 0; i < spec.partitions(); i++, partition++) {
        int leader = initialReplicas[at];
        for (int r = 0; r < spec.replication(); r++) {
          visitor.visit(partition, initialReplicas[at++], leader);
        }
      }
    }
  }
}
