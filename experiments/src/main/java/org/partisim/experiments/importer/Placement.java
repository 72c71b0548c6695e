package org.partisim.experiments.importer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns replica lists in Kafka's broker ids into a scenario's, where brokers count from 1. */
final class Placement {
  private final Map<Integer, Integer> numbers = new HashMap<>();
  private final int brokers;
  private final Notes notes;

  Placement(NavigableSet<Integer> brokerIds, int brokers, Notes notes) {
    brokerIds.forEach(id -> numbers.put(id, numbers.size() + 1));
    this.brokers = brokers;
    this.notes = notes;
    numbers.forEach(
        (id, number) -> {
          if (!id.equals(number)) {
            notes.assumed(
                "Brokers are numbered from 1 in the order of their ids",
                "broker-" + number + " is id " + id);
          }
        });
  }

  static void noteDisplacedLeader(String topic, Notes notes) {
    notes.assumed(
        "The preferred replica leads, although some partitions had another leader or none, in",
        topic);
  }

  /** The length of the topic's longest replica list; 0 if it has none. */
  static int replication(FoundTopic topic) {
    Stream<List<Integer>> holders =
        topic.holders.entrySet().stream()
            .filter(entry -> !topic.replicas.containsKey(entry.getKey()))
            .map(Map.Entry::getValue);
    return Stream.concat(topic.replicas.values().stream(), holders)
        .mapToInt(List::size)
        .max()
        .orElse(0);
  }

  /** Each partition's brokers, preferred leader first; nothing if no placement is known. */
  List<List<Integer>> of(String name, FoundTopic topic) {
    if (topic.replicas.isEmpty() && topic.holders.isEmpty()) {
      return List.of();
    }
    return IntStream.range(0, topic.partitions)
        .mapToObj(partition -> of(name, topic, partition))
        .toList();
  }

  private List<Integer> of(String name, FoundTopic topic, int partition) {
    List<Integer> ids = topic.replicas.get(partition);
    if (ids == null) {
      ids = new ArrayList<>(topic.holders.getOrDefault(partition, List.of()));
      if (!ids.isEmpty()) {
        notes.assumed(
            "Replicas take turns to lead, since log directories don't say which does, in", name);
        Collections.sort(ids);
        Collections.rotate(ids, -Math.floorMod(partition + name.hashCode(), ids.size()));
      }
    }
    if (ids.isEmpty() || (ids.size() < topic.replication && topic.replicas.isEmpty())) {
      notes.assumed("Replicas that no file places are dealt over the brokers, in", name);
      return Stream.concat(
              ids.stream().map(numbers::get),
              IntStream.range(0, brokers).mapToObj(i -> 1 + (partition + i) % brokers))
          .distinct()
          .limit(topic.replication)
          .toList();
    }
    return ids.stream().map(numbers::get).toList();
  }
}
