package org.partisim.model.controller.zookeeper;

import it.unimi.dsi.fastutil.ints.Int2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Timer;
import org.partisim.model.controller.common.BrokerAgent;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.controller.common.Plane;
import org.partisim.model.controller.common.Server;
import org.partisim.model.probe.Cause;
import org.partisim.model.protocol.BrokerProcess;

/** What ZooKeeper holds besides partition states: the brokers' nodes and the controller's node. */
public final class ZooKeeperPlane implements Plane {
  private final ControllerContext context;
  private final Ensemble ensemble;

  private final List<ZkAgent> agents = new ArrayList<>();
  private final Int2ObjectMap<ZkSession> sessions = new Int2ObjectLinkedOpenHashMap<>();

  /** For each broker, how many of its sessions have ended without a controller dealing with it. */
  private final Int2IntMap departures = new Int2IntLinkedOpenHashMap();

  private final Timer race = new Timer(this::electController);
  private @Nullable ZkSession controllerNode;
  private @Nullable ZkController controller;

  public ZooKeeperPlane(ControllerContext context) {
    this.context = context;
    ensemble =
        new Ensemble(
            context, () -> sessions.values().forEach(session -> session.renew(context.now())));

    context.brokers().forEach(broker -> adopt(broker).register());
    context.simulation().cancel(race);
    ZkController first = install(sessions.get(context.random().nextInt(agents.size())));
    first.resume();
    agents.forEach(agent -> agent.heardFrom(first.server()));
  }

  @Override
  public List<? extends Server> quorum() {
    return ensemble.servers();
  }

  @Override
  public List<? extends BrokerAgent> agents() {
    return agents;
  }

  @Override
  public ZkAgent adopt(BrokerProcess broker) {
    ZkAgent agent = new ZkAgent(context, broker, this);
    agents.add(agent);
    return agent;
  }

  @Override
  public @Nullable ZkController active() {
    return controller;
  }

  Collection<ZkSession> sessions() {
    return sessions.values();
  }

  /** Whether a broker has a session, and the end of its last one has been dealt with. */
  boolean isRegistered(int broker) {
    return sessions.containsKey(broker) && !departures.containsKey(broker);
  }

  long registeredAt(int broker) {
    return sessions.get(broker).openedAt();
  }

  /**
   * Creates a broker's node, or returns null if ZooKeeper is out of reach or the node still exists.
   */
  @Nullable ZkSession register(ZkAgent agent) {
    if (!ensemble.isReachableFrom(agent.node()) || sessions.containsKey(agent.id())) {
      return null;
    }
    ZkSession session = new ZkSession(context, ensemble, agent, this::onSessionEnd);
    sessions.put(agent.id(), session);
    onBrokersChanged(context.causes().joining(agent.id()));
    return session;
  }

  private void onSessionEnd(ZkSession session) {
    int broker = session.owner().id();
    sessions.remove(broker);
    departures.put(broker, departures.get(broker) + 1);
    if (session == controllerNode) {
      // Its epoch is over: ZooKeeper and the brokers would refuse whatever it still sent.
      controllerNode = null;
      endTerm();
    }
    onBrokersChanged(context.causes().leaving(broker));
  }

  private void onBrokersChanged(Cause cause) {
    cause.onWrites(1);
    if (controller != null) {
      controller.onBrokersChanged(cause);
    } else if (controllerNode == null) {
      context.simulation().after(0, race);
    }
  }

  /** A copy of the departures that no controller has dealt with. */
  Int2IntMap departures() {
    return new Int2IntLinkedOpenHashMap(departures);
  }

  void onHandled(Int2IntMap handled) {
    for (int broker : handled.keySet().toIntArray()) {
      departures.put(broker, departures.get(broker) - handled.get(broker));
      departures.remove(broker, 0);
      context.causes().leaving(broker).onRemoved(broker);
    }
  }

  void onStopped(ZkAgent agent) {
    if (controller != null && controller.server() == agent) {
      endTerm();
    }
  }

  private void endTerm() {
    if (controller != null) {
      controller.close();
      controller = null;
    }
  }

  /** Every connected broker races to create the controller's node. */
  private void electController() {
    List<ZkSession> racing = sessions.values().stream().filter(ZkSession::isConnected).toList();
    if (!racing.isEmpty()) {
      install(racing.get(context.random().nextInt(racing.size()))).onControllerFailover();
    } else if (!sessions.isEmpty()) {
      context.simulation().after(ZkSession.RECONNECT_NANOS, race);
    }
  }

  private ZkController install(ZkSession winner) {
    controllerNode = winner;
    controller = new ZkController(context, this, winner);
    return controller;
  }

  /**
   * Tells whichever broker is the controller after a delay; a later one reads the states anyway.
   */
  void notifyOfIsrs(IntList partitions, long delayNanos) {
    context
        .simulation()
        .after(
            delayNanos,
            () -> {
              if (controller != null) {
                controller.onIsrsWritten(partitions);
              }
            });
  }
}
