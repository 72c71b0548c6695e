package org.partisim.model.fault;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.partisim.model.controller.ControlPlane;
import org.partisim.model.controller.common.BrokerAgent;
import org.partisim.model.measure.Effect;
import org.partisim.model.protocol.Environment;
import org.partisim.model.result.Metric;

/**
 * Restarts the brokers one at a time, the controller's last, each once every ISR is full again. It
 * reports the sum of the restarts' counts, and the phases of the one with the longest outage.
 */
final class RollingRestart implements Effect {
  private static final ImmutableList<Metric> SUMMED =
      ImmutableList.of(Metric.CONTROLLER_WRITES, Metric.CONTROLLER_BUSY_MS, Metric.LEADERS_MOVED);

  private final Environment env;
  private final ControlPlane plane;
  private final Operator operator;
  private final Census census;
  private final long pauseNanos;
  private final List<BrokerAgent> remaining;
  private final List<Tally> steps = new ArrayList<>();
  private final Tally overall;

  RollingRestart(
      Environment env, ControlPlane plane, Operator operator, Census census, long pauseNanos) {
    this.env = env;
    this.plane = plane;
    this.operator = operator;
    this.census = census;
    this.pauseNanos = pauseNanos;
    remaining = new ArrayList<>(plane.reassigner().members());
    overall = new Tally(env, null);
    overall.timeReplication();
    census.whenWhole(this::next);
  }

  private void next() {
    remaining.removeIf(broker -> !broker.node().isRunning());
    if (remaining.isEmpty()) {
      overall.onWhole();
      return;
    }

    BrokerAgent broker =
        remaining.stream()
            .filter(other -> !plane.hasController(other))
            .findFirst()
            .orElse(remaining.get(0));
    remaining.remove(broker);
    steps.add(
        operator.hit(
            List.of(plane.processOf(broker)),
            broker.node().name(),
            process ->
                operator.shutDown(
                    process, () -> env.simulation().after(pauseNanos, () -> start(broker)))));
  }

  private void start(BrokerAgent broker) {
    if (broker.node().isRunning() || !plane.reassigner().members().contains(broker)) {
      census.whenWhole(this::next);
    } else {
      steps.add(operator.start(List.of(plane.processOf(broker)), broker.node().name()));
      broker.whenServing(() -> census.whenWhole(this::next));
    }
  }

  @Override
  public Map<Metric, Double> metrics() {
    List<Map<Metric, Double>> all = steps.stream().map(Tally::metrics).toList();
    Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
    all.stream()
        .filter(step -> step.containsKey(Metric.UNAVAILABLE_MS))
        .max(Comparator.comparing(step -> step.getOrDefault(Metric.UNAVAILABLE_MS, 0.0)))
        .ifPresent(metrics::putAll);
    metrics.putAll(overall.metrics());
    for (Map<Metric, Double> step : all) {
      SUMMED.forEach(metric -> metrics.merge(metric, step.getOrDefault(metric, 0.0), Double::sum));
      metrics.merge(
          Metric.OFFLINE_PARTITIONS, step.getOrDefault(Metric.OFFLINE_PARTITIONS, 0.0), Math::max);
    }
    return metrics;
  }
}
