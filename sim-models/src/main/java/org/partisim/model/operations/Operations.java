package org.partisim.model.operations;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.partisim.core.Simulation;
import org.partisim.model.client.producer.ProducerEntry;
import org.partisim.model.controller.ControlPlane;
import org.partisim.model.controller.common.BrokerAgent;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.controller.common.Server;
import org.partisim.model.probe.EventProbe;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.EventTarget;
import org.partisim.model.spec.Setting;

/** Carries out a scenario's events. */
public final class Operations {
  private static final Predicate<Server> RUNNING = server -> server.node().isRunning();
  private static final Predicate<Server> STOPPED =
      RUNNING.negate().or(server -> server instanceof BrokerAgent broker && broker.isStopping());
  private static final Predicate<Server> ISOLATED = server -> server.node().isIsolated();

  private final Simulation simulation;
  private final List<BrokerProcess> brokers;
  private final ControlPlane plane;
  private final Groups groups;
  private final Map<String, ProducerEntry> producers;
  private final PartitionHealth health;
  private final Operator operator;
  private final Resizing resizing;
  private final Targets targets;

  public Operations(
      ControllerContext context,
      ControlPlane plane,
      Groups groups,
      Map<String, ProducerEntry> producers) {
    this.producers = producers;
    simulation = context.simulation();
    brokers = context.brokers();
    this.plane = plane;
    this.groups = groups;
    health = new PartitionHealth(simulation, context.history());
    operator = new Operator(plane, context.settings().flag(Setting.CONTROLLED_SHUTDOWN));
    resizing = new Resizing(simulation, context.history(), plane, operator);
    targets = new Targets(context.history(), plane, operator::isPresent);
  }

  /** Starts an event, and tells the probe of its steps as they come. */
  public void start(EventSpec event, EventProbe probe) {
    switch (event.action()) {
      case KILL -> hit(event, probe, RUNNING, each(server -> server.node().kill()));
      case FREEZE -> hit(event, probe, RUNNING, each(server -> server.node().freeze()));
      case SHUTDOWN ->
          hit(event, probe, STOPPED.negate(), process -> operator.shutDown(process, () -> {}));
      case ISOLATE -> hit(event, probe, RUNNING.and(ISOLATED.negate()), each(Server::isolate));
      case PAUSE ->
          hit(event, probe, RUNNING, process -> operator.pause(process, event.spanNanos(), probe));
      case START -> restore(event, probe, STOPPED, Notice.Refusal.NOT_STOPPED, operator::start);
      case HEAL -> restore(event, probe, ISOLATED, Notice.Refusal.NOT_ISOLATED, operator::heal);
      case SLOW -> slow(event, probe);
      case ROLLING_RESTART -> restartInTurn(event, probe);
      case ADD_PARTITIONS -> resizing.addPartitions(event, probe);
      case ADD_BROKER -> resizing.addBroker(event, probe);
      case REMOVE_BROKER -> resizing.removeBroker(event, probe);
      case REASSIGN -> resizing.rebalance(event, probe, () -> {});
      case REPLAY -> {
        groups.named(event.target().name()).replay(event.spanNanos());
        probe.onReplay();
      }
      case KILL_PRODUCER -> {
        if (!requireNonNull(producers.get(event.target().name())).killOne()) {
          probe.onRefused(event.target().name(), Notice.Refusal.NOT_RUNNING, 0);
        }
      }
      case ADD_CONSUMER -> groups.named(event.target().name()).deployment().addOne();
      case STOP_CONSUMER -> changeConsumers(event, probe, Deployment::stopNewest);
      case KILL_CONSUMER -> changeConsumers(event, probe, Deployment::killNewest);
    }
  }

  private static Consumer<List<Server>> each(Consumer<Server> action) {
    return process -> process.forEach(action);
  }

  private void hit(
      EventSpec event, EventProbe probe, Predicate<Server> applies, Consumer<List<Server>> harm) {
    List<List<Server>> processes = targets.toHit(event.target(), applies);
    if (isFound(event, probe, processes, Notice.Refusal.NOT_RUNNING)) {
      operator.hit(processes, probe, harm);
    }
  }

  private void restore(
      EventSpec event,
      EventProbe probe,
      Predicate<Server> applies,
      Notice.Refusal otherwise,
      BiConsumer<List<List<Server>>, EventProbe> action) {
    List<List<Server>> processes = targets.toRestore(event.target(), applies);
    if (isFound(event, probe, processes, otherwise)) {
      action.accept(processes, probe);
    }
  }

  private void slow(EventSpec event, EventProbe probe) {
    List<List<Server>> processes =
        targets.toHit(
            event.target(), server -> plane.processOf(server).get(0) instanceof BrokerAgent);
    if (isFound(event, probe, processes, Notice.Refusal.NOT_A_BROKER)) {
      probe.onControllerWork();
      Operator.brokers(processes)
          .forEach(broker -> brokers.get(broker.id()).delayProduceResponses(event.spanNanos()));
    }
  }

  private static boolean isFound(
      EventSpec event, EventProbe probe, List<List<Server>> processes, Notice.Refusal otherwise) {
    if (processes.isEmpty()) {
      probe.onRefused(event.target().toString(), otherwise, 0);
    } else if (event.target().kind() != EventTarget.Kind.ZONE) {
      probe.onSubject(processes.get(0).get(0).node().name());
    }
    return !processes.isEmpty();
  }

  private void restartInTurn(EventSpec event, EventProbe probe) {
    if (event.target().kind() == EventTarget.Kind.GROUP) {
      changeConsumers(
          event,
          probe,
          deployment ->
              deployment.restartInTurn(
                  event.spanNanos(), probe.onRollingRestart(deployment.size())));
    } else {
      new RollingRestart(simulation, plane, operator, health, event.spanNanos(), probe).start();
    }
  }

  private void changeConsumers(EventSpec event, EventProbe probe, Consumer<Deployment> change) {
    Deployment deployment = groups.named(event.target().name()).deployment();
    if (deployment.size() == 0) {
      probe.onRefused(event.target().name(), Notice.Refusal.NO_CONSUMERS, 0);
    } else {
      change.accept(deployment);
    }
  }

  public PartitionHealth health() {
    return health;
  }

  /** The brokers that are part of the cluster, running or not. */
  public int brokerCount() {
    return operator.brokerCount();
  }

  /** The time that brokers have been part of the cluster, summed. */
  public double brokerNanos() {
    return resizing.brokerNanos();
  }
}
