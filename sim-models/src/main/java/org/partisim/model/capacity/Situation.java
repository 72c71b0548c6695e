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
import org.partisim.model.assignment.Assignors;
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
 * @param brokers how many ids there are, those of removed brokers included
 * @param consumers each group's, by its name
 */
public record Situation(
    Layout layout, int brokers, BitSet down, Map<String, List<Situation.Reader>> consumers) {

  /** One consumer, with the ids of its partitions. */
  public record Reader(String name, int zone, IntList partitions) {}

  /** The healthy cluster at the start of a run. */
  public static Situation initial(Scenario scenario) {
    Layout layout = Layout.initial(scenario);
    Map<String, List<Reader>> consumers = new LinkedHashMap<>();
    scenario.groups().forEach(group -> consumers.put(group.name(), assign(layout, group)));
    return new Situation(layout, scenario.cluster().brokers(), new BitSet(), consumers);
  }

  private static List<Reader> assign(Layout layout, GroupSpec group) {
    if (group.consumers() == 0) {
      return List.of();
    }
    ClusterSpec cluster = layout.scenario().cluster();
    Subscription subscription = new Subscription(layout.history(), group.topics());
    List<int[]> shares =
        subscription.assign(
            Assignors.of(GroupConfig.of(cluster, group)),
            subscription.size(),
            Collections.nCopies(group.consumers(), Subscription.NO_SLOTS));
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
    return new Situation(layout, brokers, all, consumers);
  }

  Scenario scenario() {
    return layout.scenario();
  }

  /** The brokers that have a partition in sync and are up, its leader first. */
  IntList inSync(int partition) {
    PartitionState state = layout.state(partition);
    IntList up = new IntArrayList(state.replicas().length);
    for (int broker : state.replicas()) {
      if (state.leader() != PartitionState.NO_LEADER
          && state.isInIsr(broker)
          && !down.get(broker)) {
        up.add(broker == state.leader() ? 0 : up.size(), broker);
      }
    }
    return up;
  }

  /** The topics with partitions that would refuse their producers' writes. */
  public List<Notice.CannotWrite> unwritable() {
    Map<String, Boolean> waitsForAll = new LinkedHashMap<>();
    for (ProducerSpec producer : layout.workload().producers()) {
      boolean all = layout.workload().config(producer).acks() == ProducerConfig.ALL;
      waitsForAll.merge(producer.topic(), all, Boolean::logicalOr);
    }
    List<Notice.CannotWrite> topics = new ArrayList<>();
    waitsForAll.forEach(
        (name, all) -> {
          TopicFamily family = layout.history().family(name);
          int needed = all ? family.minIsr() : 1;
          IntSummaryStatistics lacking =
              layout
                  .partitionIds(family)
                  .map(id -> inSync(id).size())
                  .filter(size -> size < needed)
                  .summaryStatistics();
          if (lacking.getCount() > 0) {
            topics.add(
                new Notice.CannotWrite(
                    name,
                    (int) lacking.getCount(),
                    lacking.getMin(),
                    family.minIsr(),
                    family.spec().replication()));
          }
        });
    return topics;
  }
}
