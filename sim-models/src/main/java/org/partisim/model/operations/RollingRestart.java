package org.partisim.model.operations;

import java.util.ArrayList;
import java.util.List;
import org.partisim.core.Simulation;
import org.partisim.model.controller.ControlPlane;
import org.partisim.model.controller.common.BrokerAgent;
import org.partisim.model.probe.EventProbe;

/** Restarts the brokers one at a time, the controller's last, each once every ISR is full again. */
final class RollingRestart {
  private final Simulation simulation;
  private final ControlPlane plane;
  private final Operator operator;
  private final PartitionHealth health;
  private final long pauseNanos;
  private final EventProbe probe;
  private final List<BrokerAgent> remaining;
  private final Runnable restarted;

  RollingRestart(
      Simulation simulation,
      ControlPlane plane,
      Operator operator,
      PartitionHealth health,
      long pauseNanos,
      EventProbe probe) {
    this.simulation = simulation;
    this.plane = plane;
    this.operator = operator;
    this.health = health;
    this.pauseNanos = pauseNanos;
    this.probe = probe;
    remaining = new ArrayList<>(plane.reassigner().members());
    remaining.removeIf(broker -> !broker.node().isRunning());
    restarted = probe.onRollingRestart(remaining.size());
  }

  void start() {
    health.whenWhole(this::next);
  }

  private void next() {
    if (remaining.isEmpty()) {
      return;
    }
    BrokerAgent broker =
        remaining.stream()
            .filter(other -> !plane.hasController(other))
            .findFirst()
            .orElse(remaining.get(0));
    remaining.remove(broker);
    if (!broker.node().isRunning()) {
      finishOne();
      return;
    }
    operator.hit(
        List.of(plane.processOf(broker)),
        probe,
        process ->
            operator.shutDown(process, () -> simulation.after(pauseNanos, () -> restart(broker))));
  }

  private void finishOne() {
    restarted.run();
    next();
  }

  private void restart(BrokerAgent broker) {
    if (broker.node().isRunning() || !plane.reassigner().members().contains(broker)) {
      health.whenWhole(this::finishOne);
    } else {
      operator.start(List.of(plane.processOf(broker)), probe);
      broker.whenServing(() -> health.whenWhole(this::finishOne));
    }
  }
}
