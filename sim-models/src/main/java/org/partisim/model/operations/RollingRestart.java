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
  private final Runnable ended;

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
    ended = probe.onOperation();
  }

  void start() {
    health.whenWhole(this::next);
  }

  private void next() {
    remaining.removeIf(broker -> !broker.node().isRunning());
    if (remaining.isEmpty()) {
      ended.run();
      return;
    }
    BrokerAgent broker =
        remaining.stream()
            .filter(other -> !plane.hasController(other))
            .findFirst()
            .orElse(remaining.get(0));
    remaining.remove(broker);
    operator.hit(
        List.of(plane.processOf(broker)),
        probe,
        process ->
            operator.shutDown(process, () -> simulation.after(pauseNanos, () -> restart(broker))));
  }

  private void restart(BrokerAgent broker) {
    if (broker.node().isRunning() || !plane.reassigner().members().contains(broker)) {
      health.whenWhole(this::next);
    } else {
      operator.start(List.of(plane.processOf(broker)), probe);
      broker.whenServing(() -> health.whenWhole(this::next));
    }
  }
}
