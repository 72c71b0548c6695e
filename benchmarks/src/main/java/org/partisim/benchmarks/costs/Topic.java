package org.partisim.benchmarks.costs;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** A topic that one fetcher, producer or consumer has to itself. */
record Topic(String name, Uuid id, int size) {
  private static final int SMALL = 10;

  /**
   * Topics of three sizes. There are more of the smaller ones, so that their steps run often enough
   * to be compiled without always finding the same partitions in the processor's cache.
   */
  static List<Topic> upTo(int partitions) {
    List<Topic> topics = new ArrayList<>();
    add(topics, Math.max(1, partitions / 100), SMALL);
    add(topics, 2, partitions / 8);
    add(topics, 1, partitions);
    return topics;
  }

  private static void add(List<Topic> topics, int count, int size) {
    for (int i = 0; i < count; i++) {
      topics.add(new Topic("events-" + topics.size(), Uuid.randomUuid(), size));
    }
  }

  List<TopicPartition> partitions() {
    return IntStream.range(0, size).mapToObj(index -> new TopicPartition(name, index)).toList();
  }
}
