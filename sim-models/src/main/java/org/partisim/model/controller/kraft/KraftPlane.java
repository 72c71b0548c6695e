package org.partisim.model.controller.kraft;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.model.controller.common.BrokerAgent;
import org.partisim.model.controller.common.Controller;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.controller.common.Plane;
import org.partisim.model.controller.common.Server;
import org.partisim.model.infra.Node;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.MetadataMode;

/** Wires a KRaft quorum, dedicated or combined with the first brokers, to the brokers. */
public final class KraftPlane implements Plane {
  private final ControllerContext context;
  private final MetadataLog log;
  private final List<Voter> voters = new ArrayList<>();
  private final List<KraftAgent> agents = new ArrayList<>();

  public KraftPlane(ControllerContext context) {
    this.context = context;
    log = new MetadataLog(context.history());
    ClusterSpec cluster = context.cluster();
    List<BrokerProcess> brokers = context.brokers();
    boolean combined = cluster.metadata() == MetadataMode.KRAFT_COMBINED;
    int count = combined ? Math.min(cluster.controllers(), brokers.size()) : cluster.controllers();
    for (int id = 0; id < count; id++) {
      voters.add(
          new Voter(
              context,
              combined ? beside(brokers.get(id)) : context.newQuorumNode(id),
              id,
              voters,
              log));
    }
    for (BrokerProcess broker : brokers) {
      log.registrations.put(
          broker.id(),
          new Registration(
              broker.id(), broker.node().incarnation(), 0, Registration.Status.ACTIVE));
    }
    Voter leader = voters.get(context.random().nextInt(count));
    voters.forEach(voter -> voter.resume(leader));
    brokers.forEach(broker -> adopt(broker).resume(leader));
  }

  private Node beside(BrokerProcess broker) {
    return context
        .network()
        .server(
            ControllerContext.quorumName(broker.id()), broker.node().host(), broker.node().zone());
  }

  @Override
  public List<? extends Server> quorum() {
    return voters;
  }

  @Override
  public List<? extends BrokerAgent> agents() {
    return agents;
  }

  @Override
  public KraftAgent adopt(BrokerProcess broker) {
    KraftAgent agent = new KraftAgent(context, broker, voters, log);
    agents.add(agent);
    return agent;
  }

  @Override
  public @Nullable Controller active() {
    for (Voter voter : voters) {
      if (voter.controller() != null && voter.leastEpoch() == log.epoch) {
        return voter.controller();
      }
    }
    return null;
  }
}
