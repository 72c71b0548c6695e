package org.partisim.model.controller.common;

import java.util.ArrayList;
import java.util.List;
import org.partisim.core.RandomStream;
import org.partisim.core.resource.Resource;
import org.partisim.model.measure.Gauge;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.network.Host;
import org.partisim.model.network.Node;
import org.partisim.model.protocol.Environment;
import org.partisim.model.protocol.IsrChannel;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Settings;

/** What the parts of a control plane share. */
public record Context(
    Environment env,
    Settings settings,
    PartitionIndex index,
    Elections elections,
    Causes causes,
    RandomStream random) {
  public static Context of(Environment env) {
    return new Context(
        env,
        env.cluster().settings(),
        new PartitionIndex(env.history()),
        new Elections(env.history(), env.cluster()),
        new Causes(),
        env.simulation().random("controller"));
  }

  public History history() {
    return env.history();
  }

  public long now() {
    return env.now();
  }

  /** A random point within a period, at which a timer that has long been running fires next. */
  public long phase(long periodNanos) {
    return random.nextLong(Math.max(1, periodNanos));
  }

  /** Enters a change that has become durable in the history. */
  public void commit(PartitionState state, Cause cause) {
    PartitionState before = history().stateAt(state.partition(), history().end());
    history().append(state);
    cause.onCommit(before, state);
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
    ClusterSpec cluster = env.cluster();
    Host host = env.network().host(cluster.controllerHardware());
    Node node = env.network().server(quorumName(id), host, id % cluster.zones());
    if (!cluster.sharedHost()) {
      gauge("the CPU of " + node.name(), "controller-hardware with more cores", host.cores());
      gauge(
          "the network out of " + node.name(),
          "controller-hardware with a faster network",
          host.out());
      gauge("the disk of " + node.name(), "controller-hardware with a faster disk", host.disk());
    }
    return node;
  }

  public static String quorumName(int id) {
    return "controller-" + (id + 1);
  }

  public void gauge(String name, String remedy, Resource resource) {
    env.meters().gauge(Gauge.Kind.CONTROLLER, name, remedy, resource);
  }
}
