package org.partisim.model.spec;

import static com.google.common.base.Preconditions.checkArgument;
import static org.partisim.core.Time.SECOND;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;

/**
 * One cluster with its traffic and events. A run is a pure function of this record.
 *
 * @param durationNanos simulated time, warm-up included
 * @param warmupNanos left out of rates, latencies and utilisation
 * @param resolutionNanos the least time between one client's requests to one broker; 0 is exact
 */
@RecordBuilder
public record Scenario(
    long seed,
    long durationNanos,
    long warmupNanos,
    long resolutionNanos,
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
  }

  /** A minute of an idle cluster, to add to with the {@code with} methods. */
  public static Scenario of(ClusterSpec cluster, TopicSpec... topics) {
    return new Scenario(
        1, 60 * SECOND, 10 * SECOND, 0, cluster, List.of(topics), List.of(), List.of(), List.of());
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

  /** Partitions over all topics at the start. */
  public long partitionCount() {
    return topics.stream().mapToLong(topic -> (long) topic.count() * topic.partitions()).sum();
  }
}
