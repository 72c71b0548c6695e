package org.partisim.model.analysis;

import com.google.common.base.Enums;
import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.partisim.core.Time;
import org.partisim.model.operations.PartitionHealth;
import org.partisim.model.result.Metric;
import org.partisim.model.result.TimeStep;

/** Samples the cluster at a round step that gives a run between 60 and 150 of them. */
final class Timeline {
  private static final int MOST_STEPS = 150;

  /** The series that are a step's share of a metric, which has the same name. */
  private static final ImmutableMap<TimeStep.Series, Metric> RATES =
      Stream.of(Metric.values())
          .filter(metric -> Enums.getIfPresent(TimeStep.Series.class, metric.name()).isPresent())
          .filter(metric -> metric.kind() == Metric.Kind.RATE)
          .collect(
              ImmutableMap.toImmutableMap(
                  metric -> TimeStep.Series.valueOf(metric.name()), metric -> metric));

  private final Cluster cluster;
  private final Rates rates;
  private final Window window;
  private final BrokerCounts counts;
  private final List<TimeStep> steps = new ArrayList<>();

  Timeline(Cluster cluster, Rates rates, Window window, BrokerCounts counts) {
    this.cluster = cluster;
    this.rates = rates;
    this.window = window;
    this.counts = counts;
  }

  static long stepNanos(long durationNanos) {
    for (long decade = 1; ; decade *= 10) {
      for (long step : new long[] {decade, 2 * decade, 5 * decade}) {
        if (durationNanos / step <= MOST_STEPS) {
          return step;
        }
      }
    }
  }

  /** Ends a step, just after a cut, and returns its values. */
  Map<TimeStep.Series, Double> sample(List<Instrument> instruments) {
    Map<Metric, Double> measured = rates.of(window);
    window.reset();
    Map<TimeStep.Series, Double> values = new EnumMap<>(TimeStep.Series.class);
    RATES.forEach((series, metric) -> values.compute(series, (key, none) -> measured.get(metric)));
    PartitionHealth health = cluster.operations().health();
    values.put(TimeStep.Series.PARTITIONS, (double) health.partitions());
    values.put(TimeStep.Series.OFFLINE_PARTITIONS, (double) health.offline());
    values.put(TimeStep.Series.UNDER_REPLICATED_PARTITIONS, (double) health.underReplicated());
    values.put(TimeStep.Series.BROKERS, (double) cluster.operations().brokerCount());
    instruments.forEach(instrument -> instrument.sample(values));
    steps.add(
        new TimeStep(
            Time.toSeconds(cluster.scenarioTime()),
            values,
            IntStream.range(0, cluster.brokers().all().size()).mapToObj(counts::leaders).toList()));
    return values;
  }

  List<TimeStep> steps() {
    return steps;
  }
}
