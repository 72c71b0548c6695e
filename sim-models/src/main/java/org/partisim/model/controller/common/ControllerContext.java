package org.partisim.model.controller.common;

import java.util.ArrayList;
import java.util.List;
import org.partisim.core.RandomStream;
import org.partisim.core.Simulation;
import org.partisim.core.resource.Resource;
import org.partisim.model.infra.Host;
import org.partisim.model.infra.Network;
import org.partisim.model.infra.Node;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.probe.Cause;
import org.partisim.model.probe.Causes;
import org.partisim.model.probe.ResourceProbe;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.IsrChannel;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Settings;

/** What the parts of a control plane share. */
public record ControllerContext(
    Simulation simulation,
    Network network,
    History history,
    ClusterSpec cluster,
    List<BrokerProcess> brokers,
    Settings settings,
    PartitionIndex index,
    Elections elections,
    Causes causes,
    ResourceProbe resources,
    RandomStream random) {

  public static ControllerContext of(
      Network network,
      History history,
      ClusterSpec cluster,
      List<BrokerProcess> brokers,
      ResourceProbe resources) {
    return new ControllerContext(
        network.simulation(),
        network,
        history,
        cluster,
        brokers,
        cluster.settings(),
        new PartitionIndex(history),
        new Elections(history, cluster),
        new Causes(),
        resources,
        network.simulation().random("controller"));
  }

  public long now() {
    return simulation.now();
  }

  public boolean has(Feature feature) {
    return cluster.kafka().has(feature);
  }

  /** A random point within a period, at which a timer that has long been running fires next. */
  public long phase(long periodNanos) {
    return random.nextLong(Math.max(1, periodNanos));
  }

  /** Enters a change that has become durable in the history. */
  public void commit(PartitionState state, Cause cause) {
    cause.onCommit(history.append(state), state);
  }

  /** Puts a request for ISR changes down to whatever caused its first. */
  public Cause causeOf(List<IsrChannel.Proposal> proposals) {
    PartitionState from = proposals.get(0).from();
    int changed = from.isr() ^ proposals.get(0).isr();
    if (changed == 0 || index.moving().contains(from.partition())) {
      return causes.move();
    }
    int broker = from.replicas()[Integer.numberOfTrailingZeros(changed)];
    return from.isInIsr(broker) ? causes.leaving(broker) : causes.joining(broker);
  }

  /** The answer to proposals that have been dealt with: the states that have replaced theirs. */
  public List<PartitionState> outcomeOf(List<IsrChannel.Proposal> proposals) {
    List<PartitionState> newer = new ArrayList<>();
    for (IsrChannel.Proposal proposal : proposals) {
      PartitionState latest = history().latest(proposal.from().partition());
      if (latest.partitionEpoch() > proposal.from().partitionEpoch()) {
        newer.add(latest);
      }
    }
    return newer;
  }

  /** A node for a dedicated controller or a ZooKeeper server, on a machine of its own. */
  public Node newQuorumNode(int id) {

    Host host = network.host(cluster.controllerHardware());
    Node node = network.server(quorumName(id), host, id % cluster.zones());
    if (!cluster.sharedHost()) {
      watch(ResourceKind.CONTROLLER_CPU, node, host.cores());
      watch(ResourceKind.CONTROLLER_NETWORK, node, host.out());
      watch(ResourceKind.CONTROLLER_DISK, node, host.disk());
    }
    return node;
  }

  public static String quorumName(int id) {
    return "controller-" + (id + 1);
  }

  public void watch(ResourceKind kind, Node node, Resource resource) {
    resources.watch(ResourceId.ofServer(kind, node.name()), resource);
  }
}
