package org.partisim.model.operations;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.partisim.model.controller.ControlPlane;
import org.partisim.model.controller.common.BrokerAgent;
import org.partisim.model.controller.common.Server;
import org.partisim.model.probe.Cause;
import org.partisim.model.probe.EventProbe;

/** Stops and starts processes. */
final class Operator {

  private final ControlPlane plane;
  private final boolean controlledShutdown;
  private final BitSet dismissed = new BitSet();

  Operator(ControlPlane plane, boolean controlledShutdown) {

    this.plane = plane;
    this.controlledShutdown = controlledShutdown;
  }

  /** Does something harmful to each of some processes. */
  void hit(List<List<Server>> processes, EventProbe probe, Consumer<List<Server>> harm) {
    boolean hitsController =
        processes.stream().flatMap(List::stream).anyMatch(plane::hasController);
    // A broker that is starting, stopping or cut off is part of an earlier outage.
    IntList victims = ids(brokers(processes).filter(BrokerAgent::isHealthy));
    Cause cause =
        victims.isEmpty() && !hitsController ? probe.onControllerWork() : probe.onOutage(victims);
    if (hitsController) {
      plane.causes().setSuccession(cause);
    }
    processes.forEach(harm);
    probe.onLost();
  }

  private static IntList ids(Stream<BrokerAgent> brokers) {
    return IntArrayList.toList(brokers.mapToInt(BrokerAgent::id));
  }

  /** Shuts down a process's servers one after the other. */
  void shutDown(List<Server> process, Runnable done) {
    Server first = process.get(0);
    if (first instanceof BrokerAgent broker) {
      if (controlledShutdown) {
        plane.causes().leaving(broker.id()).onDetected();
      }
    } else if (plane.activeController() == first) {
      plane.causes().succession().onDetected();
    }
    first.shutDown(
        process.size() == 1 ? done : () -> shutDown(process.subList(1, process.size()), done));
  }

  /** Starts processes, waiting for those that are still shutting down. */
  void start(List<List<Server>> processes, EventProbe probe) {
    probe.onStarting(ids(brokers(processes)));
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
  }

  void heal(List<List<Server>> processes, EventProbe probe) {
    probe.onHealing(ids(brokers(processes).filter(broker -> broker.node().isRunning())));
    processes.stream().flatMap(List::stream).forEach(Server::heal);
  }

  /** Stops a process for a time, after which it goes on where it was. */
  void pause(List<Server> process, long nanos, EventProbe probe) {
    process.forEach(server -> server.node().suspend(nanos));
    process.get(0).node().after(nanos, () -> probe.onHealing(ids(brokers(List.of(process)))));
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
