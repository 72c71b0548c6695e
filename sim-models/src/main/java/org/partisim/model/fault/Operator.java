package org.partisim.model.fault;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.partisim.model.controller.ControlPlane;
import org.partisim.model.controller.common.BrokerAgent;
import org.partisim.model.controller.common.Server;
import org.partisim.model.protocol.Environment;
import org.partisim.model.spec.Setting;

/** Stops and starts processes, and sets up the instruments that follow what happens. */
final class Operator {
  private final Environment env;
  private final ControlPlane plane;
  private final Census census;
  private final Watch watch;
  private final Int2ObjectMap<Outage> lastOutage = new Int2ObjectOpenHashMap<>();
  private final BitSet dismissed = new BitSet();

  Operator(Environment env, ControlPlane plane, Census census) {
    this.env = env;
    this.plane = plane;
    this.census = census;
    watch = new Watch(env, plane.causes());
  }

  /** Does something harmful to each of some processes. */
  Tally hit(List<List<Server>> processes, String subject, Consumer<List<Server>> harm) {

    boolean hitsController =
        processes.stream().flatMap(List::stream).anyMatch(plane::hasController);
    // A broker that is starting, stopping or cut off is part of an earlier outage.
    List<BrokerAgent> victims =
        brokers(processes)
            .filter(
                broker -> broker.isServing() && !broker.isStopping() && !broker.node().isIsolated())
            .toList();
    Tally tally;
    if (victims.isEmpty() && !hitsController) {
      tally = new Tally(env, subject);
    } else {
      Outage outage = new Outage(env, plane, census, watch, victims, subject);
      victims.forEach(victim -> lastOutage.put(victim.id(), outage));
      tally = outage;
    }
    if (hitsController) {
      plane.causes().setSuccession(tally);
    }
    processes.forEach(harm);
    watch.checkElections();
    return tally;
  }

  /** Shuts down a process's servers one after the other. */
  void shutDown(List<Server> process, Runnable done) {
    Server first = process.get(0);
    if (first instanceof BrokerAgent broker) {
      if (env.cluster().settings().flag(Setting.CONTROLLED_SHUTDOWN)) {
        plane.causes().leaving(broker.id()).onDetected();
      }
    } else if (plane.activeController() == first) {
      plane.causes().succession().onDetected();
    }
    first.shutDown(
        process.size() == 1 ? done : () -> shutDown(process.subList(1, process.size()), done));
  }

  /** Starts processes, waiting for those that are still shutting down. */
  Comeback start(List<List<Server>> processes, String subject) {
    Comeback comeback = new Comeback(env, census, plane.causes(), subject);
    brokers(processes).forEach(broker -> comeback.add(broker.id(), true));
    for (List<Server> process : processes) {
      Runnable start =
          () ->
              process.stream()
                  .filter(server -> isPresent(server) && !server.node().isRunning())
                  .forEach(Server::start);
      if (process.get(0) instanceof BrokerAgent broker && broker.isStopping()) {
        broker.whenStopped(start);
      } else {
        start.run();
      }
    }
    return comeback;
  }

  Comeback heal(List<List<Server>> processes, String subject) {
    Comeback comeback = new Comeback(env, census, plane.causes(), subject);
    brokers(processes)
        .filter(broker -> broker.node().isRunning())
        .forEach(
            broker -> {
              Outage outage = lastOutage.get(broker.id());
              if (outage != null && broker.isServing()) {
                outage.onHealed(broker.id());
              }
              comeback.add(broker.id(), outage == null || !outage.wentUnnoticed());
            });
    processes.stream().flatMap(List::stream).forEach(Server::heal);
    return comeback;
  }

  /** Takes an emptied broker out of the cluster for good. */
  void dismiss(BrokerAgent broker) {
    dismissed.set(broker.id());
    if (broker.node().isIsolated()) {
      broker.node().kill();
    } else if (broker.node().isRunning()) {
      shutDown(List.of(broker), () -> {});
    }
  }

  boolean isPresent(Server server) {
    return !(server instanceof BrokerAgent broker && dismissed.get(broker.id()));
  }

  int brokerCount() {
    return plane.brokers().size() - dismissed.cardinality();
  }

  static Stream<BrokerAgent> brokers(List<List<Server>> processes) {
    return processes.stream()
        .map(process -> process.get(0))
        .filter(BrokerAgent.class::isInstance)
        .map(BrokerAgent.class::cast);
  }
}
