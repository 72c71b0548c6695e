package org.partisim.model.operations;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.partisim.core.Simulation;
import org.partisim.model.controller.ControlPlane;
import org.partisim.model.controller.common.BrokerAgent;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.probe.EventProbe;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.EventSpec;

/**
 * Adds and removes brokers and partitions, and counts the time that brokers were in the cluster.
 */
final class Resizing {
  private final Simulation simulation;
  private final History history;
  private final ControlPlane plane;
  private final Operator operator;
  private double brokerNanos;
  private long countedUntil;

  Resizing(Simulation simulation, History history, ControlPlane plane, Operator operator) {
    this.simulation = simulation;
    this.history = history;
    this.plane = plane;
    this.operator = operator;
  }

  double brokerNanos() {
    countBrokerTime();
    return brokerNanos;
  }

  private void countBrokerTime() {
    long now = simulation.scenarioClock().now();
    brokerNanos += (double) operator.brokerCount() * (now - countedUntil);
    countedUntil = now;
  }

  void addBroker(EventSpec event, EventProbe probe) {
    countBrokerTime();
    List<BrokerAgent> added =
        Stream.generate(plane::addBroker).limit(Math.max(1, event.count())).toList();
    added.forEach(BrokerAgent::start);
    probe.onSubject(
        added.stream().map(broker -> broker.node().name()).collect(Collectors.joining(" ")));
    rebalance(event, probe, () -> {});
  }

  void removeBroker(EventSpec event, EventProbe probe) {
    List<BrokerAgent> members = plane.reassigner().members();
    int number = event.target().number();
    BrokerAgent broker =
        Lists.reverse(members).stream()
            .filter(member -> number == 0 || member.id() + 1 == number)
            .findFirst()
            .orElse(null);
    if (broker == null) {
      probe.onRefused(event.target().toString(), Notice.Refusal.NO_SUCH_BROKER, 0);
    } else if (members.size() <= history.highestReplication()) {
      probe.onRefused(
          broker.node().name(), Notice.Refusal.TOO_FEW_BROKERS, history.highestReplication());
    } else if (plane.processOf(broker).size() > 1) {
      probe.onRefused(broker.node().name(), Notice.Refusal.ALSO_A_CONTROLLER, 0);
    } else {
      plane.reassigner().retire(broker.id());
      probe.onSubject(broker.node().name());
      rebalance(event, probe, () -> dismiss(broker, probe));
    }
  }

  private void dismiss(BrokerAgent broker, EventProbe probe) {
    if (plane.index().statesOf(broker.id(), history.end()).stream()
        .anyMatch(state -> state.bit(broker.id()) != 0)) {
      plane.reassigner().reinstate(broker.id());
      probe.onRefused(broker.node().name(), Notice.Refusal.NO_RECEIVERS, 0);
      return;
    }
    countBrokerTime();
    operator.dismiss(broker);
  }

  void rebalance(EventSpec event, EventProbe probe, Runnable then) {
    Runnable ended = probe.onMove();
    plane
        .reassigner()
        .rebalance(
            event.throttle(),
            probe.onControllerWork(),
            () -> {
              ended.run();
              then.run();
            });
  }

  void addPartitions(EventSpec event, EventProbe probe) {
    TopicFamily family = history.family(event.target().name());
    int count = family.topics().get(0).partitionCount();
    if (event.count() <= count) {
      probe.onRefused(event.target().name(), Notice.Refusal.HAS_THE_PARTITIONS, count);
    } else {
      plane.addPartitions(family, event.count(), probe.onControllerWork());
    }
  }
}
