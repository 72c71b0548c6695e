package org.partisim.experiments.importer;

import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.LogDirDescription;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.spec.Setting;

/**
 * Measures a live cluster's traffic from two readings of its logs' end offsets and sizes.
 *
 * <p>A record's size is the growth in bytes over the growth in records, because records that an
 * application deleted or compaction removed leave bytes or offsets behind. Where retention deletes
 * a segment meanwhile, it is the bytes over the records that the broker still holds itself, which
 * with tiered storage are not all.
 */
final class LiveTraffic {
  private final Admin admin;
  private final Inventory found;
  private final Set<Integer> brokers;
  private final List<TopicPartition> partitions;

  /** Of the logs on the brokers' own disks. */
  private record Offsets(Map<TopicPartition, Long> starts, Map<TopicPartition, Long> ends) {}

  /** The sizes are read between two readings of the offsets, whose mean goes with them. */
  private record Reading(
      long nanos, Offsets before, Map<TopicPartition, Long> sizes, Offsets after) {
    double end(TopicPartition partition) {
      return (get(before.ends, partition) + get(after.ends, partition)) / 2;
    }
  }

  LiveTraffic(Admin admin, Inventory found, Set<Integer> brokers, List<TopicPartition> partitions) {
    this.admin = admin;
    this.found = found;
    this.brokers = brokers;
    this.partitions = partitions;
  }

  /** NaN if the cluster didn't tell. */
  private static double get(Map<TopicPartition, Long> values, TopicPartition partition) {
    Long value = values.get(partition);
    return value == null ? Double.NaN : value;
  }

  /** Adds a producer for each topic that is written to. */
  void watch(Duration time) {
    // The first requests open connections, which would stretch the first reading.
    offsets(partition -> OffsetSpec.latest());
    Reading first = read();
    Uninterruptibles.sleepUninterruptibly(time.minusNanos(System.nanoTime() - first.nanos));
    Reading second = read();
    second.sizes.forEach(this::noteSize);
    Multimaps.index(partitions, TopicPartition::topic)
        .asMap()
        .forEach(
            (name, ofTopic) -> {
              addProducer(name, ofTopic, first, second);
              if (found.topic(name).keptForever
                  && !found.topic(name).tiered
                  && ofTopic.stream().anyMatch(each -> get(second.after.starts, each) > 0)) {
                keepAtItsSize(name);
              }
            });
  }

  private Reading read() {
    long nanos = System.nanoTime();
    Offsets before = offsets();
    Map<TopicPartition, Long> sizes = new HashMap<>();
    for (Future<Map<String, LogDirDescription>> answer :
        admin.describeLogDirs(brokers).descriptions().values()) {
      for (LogDirDescription dir :
          LiveCluster.ifAnswered("log sizes", answer, found.notes).orElse(Map.of()).values()) {
        Maps.filterValues(dir.replicaInfos(), log -> !log.isFuture())
            .forEach((partition, log) -> sizes.merge(partition, log.size(), Math::max));
      }
    }
    return new Reading(nanos, before, sizes, offsets());
  }

  private Offsets offsets() {
    Map<TopicPartition, Long> ends = offsets(partition -> OffsetSpec.latest());
    return new Offsets(
        offsets(
            partition ->
                found.topic(partition.topic()).tiered
                    ? OffsetSpec.earliestLocal()
                    : OffsetSpec.earliest()),
        ends);
  }

  private Map<TopicPartition, Long> offsets(Function<TopicPartition, OffsetSpec> which) {
    ListOffsetsResult answers = admin.listOffsets(Maps.toMap(partitions, which::apply));
    Map<TopicPartition, Long> offsets = new HashMap<>();
    for (TopicPartition partition : partitions) {
      LiveCluster.ifAnswered(
              "the offsets of " + partition.topic(),
              answers.partitionResult(partition),
              found.notes)
          .ifPresent(answer -> offsets.put(partition, answer.offset()));
    }
    return offsets;
  }

  /** The log directories also name the topics that the user may not describe. */
  private void noteSize(TopicPartition partition, long size) {
    FoundTopic topic = found.topics.get(partition.topic());
    if (topic == null && !Assumptions.isInternal(partition.topic())) {
      LiveCluster.noteHiddenTopic(partition.topic(), found.notes);
    } else if (topic != null && partition.partition() < topic.partitions) {
      topic.bytes.put(partition.partition(), size);
    }
  }

  private void addProducer(
      String name, Collection<TopicPartition> ofTopic, Reading first, Reading second) {
    FoundTopic topic = found.topic(name);
    double records = 0;
    double bytes = 0;
    for (TopicPartition partition : ofTopic) {
      double arrived = get(second.before.ends, partition) - get(first.before.ends, partition);
      topic.recentRecords.put(partition.partition(), arrived > 0 ? (long) arrived : 0);
      double grown = get(second.sizes, partition) - get(first.sizes, partition);
      double added = second.end(partition) - first.end(partition);
      double start = get(second.after.starts, partition);
      if (arrived > 0
          && start > get(first.before.starts, partition)
          && !topic.compacted
          && (topic.tiered || !topic.keptForever)) {
        grown = get(second.sizes, partition);
        added = start == get(second.before.starts, partition) ? second.end(partition) - start : 0;
      }
      if (grown > 0 && added > 0) {
        bytes += grown;
        records += added;
      }
    }
    double perSecond = FoundTopic.total(topic.recentRecords) * 1e9 / (second.nanos - first.nanos);
    if (perSecond > 0) {
      FoundProducer producer = found.addProducer(name);
      producer.topic = name;
      producer.measured = true;
      producer.setSteadyRate(Numbers.significant(perSecond, 3));
      producer.recordBytes = records > 0 ? Math.round(bytes / records) : 0;
    }
  }

  /**
   * An application deletes this topic's records itself, as Kafka Streams does, so it doesn't grow
   * for ever.
   */
  private void keepAtItsSize(String name) {
    FoundTopic topic = found.topic(name);
    if (!topic.bytes.isEmpty()) {
      topic.config.put(
          Setting.RETENTION_BYTES,
          Long.toString(Math.max(1, Collections.max(topic.bytes.values()))));
      found.notes.assumed(
          "An application deletes old records, for which retention.bytes stands in, from", name);
    }
  }
}
