package org.partisim.model.spec;

import static com.google.common.base.Preconditions.checkArgument;
import static org.partisim.core.Time.SECOND;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * One cluster with its traffic and events. A run is a pure function of this record.
 *
 * @param durationNanos simulated time, warm-up included
 * @param warmupNanos left out of rates, latencies and utilisation
 * @param resolutionNanos the least time between one client's requests to one broker; 0 is exact
 * @param fastForward whether steady stretches may be skipped, with a sample standing for them
 */
@RecordBuilder
public record Scenario(
    long seed,
    long durationNanos,
    long warmupNanos,
    long resolutionNanos,
    boolean fastForward,
    ClusterSpec cluster,
    List<TopicSpec> topics,
    List<ProducerSpec> producers,
    List<GroupSpec> groups,
    List<EventSpec> events)
    implements ScenarioBuilder.With {

  public Scenario {
    checkArgument(
        warmupNanos >= 0 && warmupNanos < durationNanos, "warmup must be shorter than duration");
    topics = List.copyOf(topics);
    producers = List.copyOf(producers);
    groups = List.copyOf(groups);
    events = List.copyOf(events);
    checkArgument(
        Pipelines.stages(groups).size()
            == groups.stream().filter(group -> group.output() != null).count(),
        "the groups' outputs must not form a cycle");
  }

  /** A minute of an idle cluster, to add to with the {@code with} methods. */
  public static Scenario of(ClusterSpec cluster, TopicSpec... topics) {
    return new Scenario(
        1,
        60 * SECOND,
        10 * SECOND,
        0,
        true,
        cluster,
        List.of(topics),
        List.of(),
        List.of(),
        List.of());
  }

  public Scenario withTimes(long durationNanos, long warmupNanos) {
    return with().durationNanos(durationNanos).warmupNanos(warmupNanos).build();
  }

  public Scenario withProducers(ProducerSpec... producers) {
    return withProducers(List.of(producers));
  }

  public Scenario withGroups(GroupSpec... groups) {
    return withGroups(List.of(groups));
  }

  public Scenario withEvents(EventSpec... events) {
    return withEvents(List.of(events));
  }

  /** With another topic entry in place of the one of its name. */
  public Scenario withTopic(TopicSpec topic) {
    return withTopics(
        topics.stream().map(each -> each.name().equals(topic.name()) ? topic : each).toList());
  }

  /** The producers, and then an entry for each group's output. */
  public List<ProducerSpec> writers() {
    return Pipelines.writers(producers, groups);
  }

  /** The topic entries that groups write to. */
  public Set<String> outputTopics() {
    return groups.stream()
        .map(GroupSpec::output)
        .filter(Objects::nonNull)
        .map(OutputSpec::topic)
        .collect(Collectors.toSet());
  }

  public boolean isAutoscaled() {
    return cluster.autoscale() != null
        || groups.stream().anyMatch(group -> group.autoscale() != null)
        || topics.stream().anyMatch(topic -> topic.autoscale() != null);
  }

  public GroupSpec group(String name) {
    return groups.stream().filter(group -> group.name().equals(name)).findFirst().orElseThrow();
  }

  /** The bytes a second that producers with a stated rate offer together, before compression. */
  public double offeredBytes(ToDoubleFunction<Rate> recordsPerSecond) {
    return producers.stream()
        .filter(producer -> !producer.rate().isMax())
        .mapToDouble(each -> recordsPerSecond.applyAsDouble(each.rate()) * each.recordSize().mean())
        .sum();
  }

  /** Partitions over all topics at the start. */
  public long partitionCount() {
    return topics.stream().mapToLong(topic -> (long) topic.count() * topic.partitions()).sum();
  }
}
