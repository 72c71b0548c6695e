package org.partisim.model.analysis;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Simulation;
import org.partisim.model.broker.Broker;
import org.partisim.model.broker.Brokers;
import org.partisim.model.broker.Stalls;
import org.partisim.model.capacity.Layout;
import org.partisim.model.client.producer.ProducerEntry;
import org.partisim.model.controller.ControlPlane;
import org.partisim.model.infra.Network;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.operations.Groups;
import org.partisim.model.operations.Operations;
import org.partisim.model.probe.ReplicaView;
import org.partisim.model.protocol.ListOffsets;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.workload.Workload;

/** The running parts of a scenario, for the instruments that look at them. No role sees this. */
public record Cluster(
    Scenario scenario,
    Network network,
    History history,
    Workload workload,
    Brokers brokers,
    ControlPlane plane,
    List<ProducerEntry> producers,
    Groups groups,
    Operations operations) {

  public Simulation simulation() {
    return network.simulation();
  }

  /** The time that has been simulated. Requests, records and protocol timers keep to it. */
  public long now() {
    return simulation().now();
  }

  /** The time that the scenario and its results speak of, which includes what has been skipped. */
  public long scenarioTime() {
    return simulation().scenarioClock().now();
  }

  /** Whether no producer's rate changes between two times of the scenario. */
  boolean hasConstantLoad(long from, long to) {
    return scenario.producers().stream()
        .map(ProducerSpec::rate)
        .allMatch(rate -> rate.leaves(from, rate.perSecondAt(from), rate.perSecondAt(from)) >= to);
  }

  /** Whether writes may be piling up behind a request that has yet to time out. */
  boolean waitsForFrozenBroker() {
    return brokers.all().stream().anyMatch(broker -> broker.node().keepsPeersWaiting());
  }

  /** The stalls that keep coming back on each running broker. */
  Stream<List<Stalls>> stalls() {
    return brokers.all().stream().filter(broker -> broker.node().isRunning()).map(Broker::stalls);
  }

  public ClusterSpec spec() {
    return scenario.cluster();
  }

  /** Where the load lands now. */
  Layout layout() {
    return new Layout(scenario, history, workload);
  }

  public Broker broker(int id) {
    return brokers.all().get(id);
  }

  /** Where a partition's readable records end. */
  public long highWatermark(int partition) {
    return ListOffsets.latest(history, brokers.all(), partition);
  }

  /** The replica that leads a partition, or without a leader the first; null before it exists. */
  @Nullable ReplicaView leaderOf(int partition) {
    PartitionState state = history.stateAt(partition, history.end());
    return state == null
        ? null
        : broker(state.leader() != PartitionState.NO_LEADER ? state.leader() : state.replicas()[0])
            .replica(partition);
  }

  /** Receives a new replica that is copying its partition, with the broker that holds it. */
  interface CopyVisitor {
    void visit(int broker, ReplicaView copy, ReplicaView leader);
  }

  /** Visits the replicas that a reassignment is adding, and that are not in sync yet. */
  void forEachCopy(CopyVisitor visitor) {
    for (int partition : plane.index().moving().toIntArray()) {
      PartitionState state = history.latest(partition);
      ReplicaView leader = leaderOf(partition);
      for (int id : state.replicas()) {
        ReplicaView copy = state.isInIsr(id) ? null : broker(id).replica(partition);
        if (copy != null && leader != null) {
          visitor.visit(id, copy, leader);
        }
      }
    }
  }

  /** Brings the work that has no events up to now. */
  public void catchUp() {
    brokers.catchUp();
    producers.forEach(ProducerEntry::catchUp);
  }
}
