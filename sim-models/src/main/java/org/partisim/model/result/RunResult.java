package org.partisim.model.result;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;

/**
 * Everything that one run measured. A metric that doesn't apply, or whose event hadn't finished, is
 * absent from its map.
 *
 * @param steady the {@link Metric.Kind#RATE} metrics from warm-up to the first event
 * @param settled the same, once the last event's outage and backlog are over
 * @param notices what a reader must know, such as overload, a limit passed or an unfinished event
 */
@RecordBuilder
public record RunResult(
    Map<Metric, Double> metrics,
    Map<Metric, Double> steady,
    Map<Metric, Double> settled,
    Bottleneck bottleneck,
    List<EventResult> events,
    List<TimeStep> timeline,
    List<BrokerUse> brokers,
    List<EntryResult> topics,
    List<EntryResult> groups,
    List<ScalingAction> scaling,
    List<Notice> notices)
    implements RunResultBuilder.With {

  /** The result of a run that measured nothing. */
  public static final RunResult EMPTY =
      new RunResult(
          Map.of(),
          Map.of(),
          Map.of(),
          new Bottleneck(
              ResourceId.ofServer(ResourceKind.BROKER_CPU, ""), 0, Bottleneck.Saturation.NONE),
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          List.of());

  /** The metric's value, or NaN if it is absent. */
  public double get(Metric metric) {
    return metrics.getOrDefault(metric, Double.NaN);
  }
}
