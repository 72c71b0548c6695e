package org.partisim.model.capacity;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.GroupConfig;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.ProducerConfig;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;

/**
 * A state that a cluster stays in: which brokers are down, and which consumer reads what.
 *
 * @param delays by broker, those that were removed included, how much later it answers producers
 * @param consumers each group's, by its name
 */
public record Situation(
    Layout layout, List<Long> delays, BitSet down, Map<String, List<Situation.Reader>> consumers) {

  /** One consumer, with the ids of its partitions. */
  public record Reader(String name, int zone, IntList partitions) {}

  /** The healthy cluster at the start of a run. */
  public static Situation initial(Scenario scenario) {
    Layout layout = Layout.initial(scenario);
    Map<String, List<Reader>> consumers = new LinkedHashMap<>();
    scenario
        .groups()
        .forEach(group -> consumers.put(group.name(), assign(layout, group, group.consumers())));
    return new Situation(
        layout, Collections.nCopies(scenario.cluster().brokers(), 0L), new BitSet(), consumers);
  }

  /** How a group's assignor deals its partitions to so many consumers. */
  public static List<Reader> assign(Layout layout, GroupSpec group, int consumers) {
    if (consumers == 0) {
      return List.of();
    }
    ClusterSpec cluster = layout.scenario().cluster();
    Subscription subscription = new Subscription(layout.history(), group.topics());
    List<int[]> shares =
        subscription.assign(
            GroupConfig.of(cluster, group), Collections.nCopies(consumers, Subscription.NO_SLOTS));
    return IntStream.range(0, shares.size())
        .mapToObj(
            member ->
                new Reader(
                    group.name() + "-" + (member + 1),
                    member % cluster.zones(),
                    IntArrayList.toList(
                        Arrays.stream(shares.get(member)).map(subscription::partition))))
        .toList();
  }

  /** The same once these brokers are down too, and the others have taken over. */
  public Situation without(BitSet lost) {
    BitSet all = (BitSet) down.clone();
    all.or(lost);
    return new Situation(layout, delays, all, consumers);
  }

  int brokers() {
    return delays.size();
  }

  /** About how many partitions one broker follows on another, the idle ones included. */
  double replicasPerPair() {
    double followed =
        scenario().topics().stream()
            .mapToDouble(
                topic -> (double) topic.count() * topic.partitions() * (topic.replication() - 1))
            .sum();
    return followed / Math.max(1, brokers() * (brokers() - 1.0));
  }

  Scenario scenario() {
    return layout.scenario();
  }

  /**
   * The brokers that are up and keep a partition, its leader first. One that has dropped out of the
   * ISR still has to copy, but a replica that a move is adding does not count yet.
   */
  IntList holders(TopicFamily family, int partition) {
    PartitionState state = layout.state(partition);
    boolean moving = state.replicas().length > family.spec().replication();
    IntList up = new IntArrayList(state.replicas().length);
    for (int broker : state.replicas()) {
      if (state.leader() != PartitionState.NO_LEADER
          && (!moving || state.isInIsr(broker))
          && !down.get(broker)) {
        up.add(broker == state.leader() ? 0 : up.size(), broker);
      }
    }
    return up;
  }

  /** The topics with partitions that would refuse their producers' writes. */
  public List<Notice.CannotWrite> unwritable() {
    List<Notice.CannotWrite> topics = new ArrayList<>();
    waitsForAll()
        .forEach(
            (family, all) -> {
              int needed = all ? family.minIsr() : 1;
              IntSummaryStatistics lacking =
                  layout
                      .partitionIds(family)
                      .map(id -> holders(family, id).size())
                      .filter(size -> size < needed)
                      .summaryStatistics();
              if (lacking.getCount() > 0) {
                topics.add(
                    notice(
                        family,
                        lacking.getCount(),
                        lacking.getMin() == 0
                            ? Notice.WriteBlock.NO_REPLICA
                            : Notice.WriteBlock.MIN_INSYNC_REPLICAS,
                        lacking.getMin()));
              }
            });
    return topics;
  }

  /** The same if no controller takes the brokers that are down out of service. */
  public List<Notice.CannotWrite> stranded() {
    List<Notice.CannotWrite> topics = new ArrayList<>();
    waitsForAll()
        .forEach(
            (family, all) -> {
              long count =
                  layout
                      .partitionIds(family)
                      .mapToObj(layout::state)
                      .filter(
                          state ->
                              down.stream()
                                  .anyMatch(
                                      broker ->
                                          all ? state.isInIsr(broker) : state.leader() == broker))
                      .count();
              if (count > 0) {
                topics.add(notice(family, count, Notice.WriteBlock.NO_CONTROLLER, 0));
              }
            });
    return topics;
  }

  /** For each topic entry that is written to, whether some producer waits for the whole ISR. */
  private Map<TopicFamily, Boolean> waitsForAll() {
    Map<TopicFamily, Boolean> waits = new LinkedHashMap<>();
    for (ProducerSpec producer : layout.workload().producers()) {
      boolean all = layout.workload().config(producer).acks() == ProducerConfig.ALL;
      waits.merge(layout.history().family(producer.topic()), all, Boolean::logicalOr);
    }
    return waits;
  }

  private static Notice.CannotWrite notice(
      TopicFamily family, long partitions, Notice.WriteBlock cause, int inSync) {
    return new Notice.CannotWrite(
        family.spec().name(),
        (int) partitions,
        cause,
        inSync,
        family.minIsr(),
        family.spec().replication());
  }
}
