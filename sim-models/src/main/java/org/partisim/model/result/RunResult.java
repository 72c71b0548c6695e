package org.partisim.model.result;

import java.util.List;
import java.util.Map;

/**
 * Everything that one run measured. A metric that doesn't apply, or whose event hadn't finished, is
 * absent from its map.
 *
 * @param steady the {@link Metric.Kind#RATE} metrics from warm-up to the first event
 * @param bottleneck the busiest resource in plain words, and what would lift it
 * @param notices what a reader must know, such as overload, a limit passed or an unfinished event
 */
public record RunResult(
    Map<Metric, Double> metrics,
    Map<Metric, Double> steady,
    String bottleneck,
    List<EventResult> events,
    List<TimeStep> timeline,
    List<BrokerUse> brokers,
    List<ScalingAction> scaling,
    List<String> notices) {

  /** The metric's value, or NaN if it is absent. */
  public double get(Metric metric) {
    return metrics.getOrDefault(metric, Double.NaN);
  }
}
