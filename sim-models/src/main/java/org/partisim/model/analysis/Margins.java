package org.partisim.model.analysis;

import com.google.common.collect.Lists;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.partisim.model.broker.Broker;
import org.partisim.model.capacity.Capacity;
import org.partisim.model.capacity.Situation;
import org.partisim.model.infra.Node;
import org.partisim.model.operations.Group;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.EventTarget;
import org.partisim.model.spec.GroupSpec;

/** Holds the load of each settled phase of a run against what the cluster could do in it. */
final class Margins {
  /**
   * One phase.
   *
   * @param failures what cannot work in it
   */
  private record Phase(Capacity capacity, List<Notice> failures) {}

  private final Cluster cluster;
  private final List<Phase> ended = new ArrayList<>();
  private long phaseBegan;

  Margins(Cluster cluster) {
    this.cluster = cluster;
    phaseBegan = cluster.scenario().warmupNanos();
  }

  /**
   * An event is about to end a phase. An overload counts in it only if brokers are down. Otherwise
   * it is taken to be what the later events are there to cure.
   */
  void onEvent(boolean calm) {
    if (calm && cluster.scenarioTime() > phaseBegan) {
      Situation situation = situation(false);
      Phase phase = phase(situation);
      ended.add(situation.down().isEmpty() ? new Phase(phase.capacity, List.of()) : phase);
    }
    phaseBegan = Math.max(phaseBegan, cluster.scenarioTime());
  }

  /**
   * Ends the last phase, with the cluster as it is now.
   *
   * @param going the events whose operations have not ended
   */
  void onEnd(List<EventSpec> going) {
    // Brokers that are down only for their turn in a rolling restart make no settled phase.
    boolean restarting =
        going.stream()
            .anyMatch(
                event ->
                    event.action() == EventSpec.Action.ROLLING_RESTART
                        && event.target().kind() != EventTarget.Kind.GROUP);
    Phase last = phase(situation(restarting));
    ended.add(restarting ? new Phase(last.capacity, List.of()) : last);
  }

  /** The last fault has not settled even in an extended run, as when no controller is left. */
  void onNeverCalm() {
    if (cluster.plane().activeController() == null) {
      List<Notice> stranded = List.copyOf(situation(false).stranded());
      ended.add(new Phase(tightest(), stranded));
    }
  }

  /** That of the phase with the least headroom. */
  Capacity tightest() {
    return Collections.max(
        Lists.transform(ended, Phase::capacity),
        Comparator.comparingDouble(capacity -> capacity.tightest().load()));
  }

  /** What cannot work, in the last phase in which something cannot. */
  List<Notice> failures() {
    return Lists.reverse(ended).stream()
        .map(Phase::failures)
        .filter(some -> !some.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /** An autoscaler keeps changing the cluster, so arithmetic holds only for the present moment. */
  private Phase phase(Situation situation) {
    boolean autoscaled = cluster.scenario().isAutoscaled();
    long now = cluster.scenarioTime();
    Capacity capacity = new Capacity(situation, autoscaled ? now : Math.min(phaseBegan, now), now);
    List<Notice> failures = new ArrayList<>(situation.unwritable());
    failures.addAll(autoscaled ? List.of() : capacity.overloads());
    return new Phase(capacity, failures);
  }

  private Situation situation(boolean restarting) {
    BitSet down = new BitSet();
    for (Broker broker : cluster.brokers().all()) {
      Node node = broker.node();
      down.set(broker.id(), !restarting && (!node.isRunning() || node.isIsolated()));
    }
    Map<String, List<Situation.Reader>> consumers = new LinkedHashMap<>();
    for (GroupSpec spec : cluster.scenario().groups()) {
      consumers.put(spec.name(), readers(cluster.groups().named(spec.name())));
    }
    return new Situation(
        cluster.layout(),
        cluster.brokers().all().stream().map(Broker::produceDelayNanos).toList(),
        down,
        consumers);
  }

  /** The group as it is, or while partitions are changing hands, as it is going to be. */
  private List<Situation.Reader> readers(Group group) {
    if (!group.isSettled()) {
      return Situation.assign(cluster.layout(), group.spec(), group.deployment().size());
    }
    return group
        .deployment()
        .processes()
        .map(
            process -> {
              IntList partitions = new IntArrayList();
              process.forEachPosition((partition, offset) -> partitions.add(partition.intValue()));
              return new Situation.Reader(process.node().name(), process.node().zone(), partitions);
            })
        .toList();
  }
}
