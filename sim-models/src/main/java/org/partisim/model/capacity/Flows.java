package org.partisim.model.capacity;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.partisim.model.broker.BrokerCosts;
import org.partisim.model.metadata.Topic;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.GroupConfig;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.workload.Load;
import org.partisim.model.workload.Spread;

/**
 * Follows each load through a {@link Situation}: to its leaders, their followers and its readers.
 */
final class Flows {
  /** What one consumer reads from each broker. */
  record Reading(GroupSpec group, Situation.Reader reader, Map<Integer, Throughput> byBroker) {}

  /** By producer entry, what all its processes together send to each broker. */
  final Map<Sending, Map<Integer, Throughput>> produced = new LinkedHashMap<>();

  /** By follower, what it copies from each leader. */
  final List<Map<Integer, Throughput>> copied = new ArrayList<>();

  final List<Reading> read = new ArrayList<>();

  /** By partition id, for the partitions that have traffic and a leader. */
  final Map<Integer, Throughput> partitions = new LinkedHashMap<>();

  private final Situation situation;
  private final SmallBatches.Unhurried unhurried;
  private final Map<Integer, IntList> inSync = new HashMap<>();

  Flows(
      Situation situation, List<Load> loads, BrokerCosts costs, SmallBatches.Unhurried unhurried) {
    this.situation = situation;
    this.unhurried = unhurried;
    for (int broker = 0; broker < situation.brokers(); broker++) {
      copied.add(new LinkedHashMap<>());
    }
    loads.stream().filter(load -> load.bytesPerSecond() > 0).forEach(load -> produce(load, costs));
    partitions.forEach(
        (id, partition) -> {
          IntList brokers = holders(id);
          for (int follower : brokers.subList(1, brokers.size())) {
            at(copied.get(follower), brokers.getInt(0)).addPartition(partition, 1);
          }
        });
    for (GroupSpec group : situation.scenario().groups()) {
      List<Situation.Reader> readers = situation.consumers().getOrDefault(group.name(), List.of());
      List<double[]> parts =
          group.isShare()
              ? Sharing.of(readers, id -> partitions.getOrDefault(id, new Throughput()).records)
              : List.of();
      for (int member = 0; member < readers.size(); member++) {
        int index = member;
        consume(group, readers.get(member), place -> group.isShare() ? parts.get(index)[place] : 1);
      }
    }
  }

  /** The brokers that keep one of {@link #partitions}, its leader first. */
  IntList holders(int partition) {
    return requireNonNull(inSync.get(partition));
  }

  static Throughput at(Map<Integer, Throughput> sums, int key) {
    return sums.computeIfAbsent(key, unused -> new Throughput());
  }

  private void produce(Load load, BrokerCosts costs) {
    Layout layout = situation.layout();
    TopicFamily family = layout.history().family(load.topic().name());
    int count = layout.partitions(family);
    Spread spread = layout.workload().spread(load.producer(), count);
    Sending sending = new Sending(situation, load, spread, costs, unhurried);
    Map<Integer, Throughput> byLeader = new LinkedHashMap<>();
    for (Topic topic : family.topics()) {
      for (int index = 0; index < count; index++) {
        int id = topic.partition(index);
        double share = spread.share(index) / family.topics().size();
        IntList brokers = inSync.computeIfAbsent(id, key -> situation.holders(family, key));
        if (share > 0 && !brokers.isEmpty()) {
          at(byLeader, brokers.getInt(0)).addPartition(sending.whole, share);
          at(partitions, id).addLoad(sending.whole, share);
        }
      }
    }
    produced.put(sending, byLeader);
  }

  /**
   * {@code parts} gives, by its place in the list, how much of each of its partitions the reader
   * takes.
   */
  private void consume(GroupSpec group, Situation.Reader reader, IntToDoubleFunction parts) {
    ClusterSpec cluster = situation.scenario().cluster();
    int rack =
        cluster.fetchesFromFollowers() ? GroupConfig.of(cluster, group).rack(reader.zone()) : -1;
    Map<Integer, Throughput> byBroker = new LinkedHashMap<>();
    for (int place = 0; place < reader.partitions().size(); place++) {
      int id = reader.partitions().getInt(place);
      Throughput partition = partitions.get(id);
      if (partition != null) {
        IntList brokers = holders(id);
        int source =
            brokers
                .intStream()
                .filter(broker -> cluster.zoneOf(broker) == rack)
                .findFirst()
                .orElse(brokers.getInt(0));
        at(byBroker, source).addPartition(partition, parts.applyAsDouble(place));
      }
    }
    read.add(new Reading(group, reader, byBroker));
  }
}
