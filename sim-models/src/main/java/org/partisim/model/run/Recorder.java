package org.partisim.model.run;

import static org.partisim.core.Time.MILLISECOND;

import com.google.common.collect.ImmutableList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.partisim.core.LatencyRecorder;
import org.partisim.core.Time;
import org.partisim.core.resource.Resource;
import org.partisim.model.measure.Findings;
import org.partisim.model.measure.Gauge;
import org.partisim.model.measure.Part;
import org.partisim.model.network.Host;
import org.partisim.model.protocol.Environment;
import org.partisim.model.result.BrokerUse;
import org.partisim.model.result.EventResult;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.Scenario;

/** Takes a run's readings, and puts its result together. */
public final class Recorder {
  /** Counts are 0, not empty, when nothing reported them. */
  private static final ImmutableList<Metric> COUNTS =
      ImmutableList.of(
          Metric.OVERLOADED,
          Metric.LIMIT_EXCEEDED,
          Metric.CONTROLLER_WRITES,
          Metric.LEADERS_MOVED,
          Metric.OFFLINE_PARTITIONS,
          Metric.PARTITIONS_MOVED,
          Metric.MAX_BACKLOG_RECORDS,
          Metric.MAX_LAG_RECORDS,
          Metric.CONSUMERS_MAX,
          Metric.CONSUMERS_FINAL,
          Metric.SCALING_ACTIONS,
          Metric.SCALING_REVERSALS,
          Metric.LOST_RECORDS,
          Metric.FAILED_RECORDS,
          Metric.DUPLICATED_RECORDS,
          Metric.REPROCESSED_RECORDS,
          Metric.REORDERED_RECORDS);

  private final Environment env;
  private final List<Part> parts;
  private final Timeline timeline;
  private Totals warm;
  private @Nullable Map<Metric, Double> steady;

  /** Create it before scheduling the events, so that it reads first when they coincide. */
  public Recorder(Environment env, List<Part> parts) {
    this.env = env;
    this.parts = parts;
    timeline = new Timeline(env, parts);
    warm = Totals.of(env);
    Scenario scenario = env.scenario();
    env.simulation()
        .at(
            scenario.warmupNanos(),
            () -> {
              warm = read();
              timeline.resetLatencies();
            });
    scenario.events().stream()
        .mapToLong(EventSpec::atNanos)
        .min()
        .ifPresent(
            first ->
                env.simulation()
                    .at(
                        first,
                        () -> steady = first > scenario.warmupNanos() ? rates(read()) : Map.of()));
  }

  private Totals read() {
    parts.forEach(Part::catchUp);
    return Totals.of(env);
  }

  /** The result, once the parts have caught up and reported. */
  public RunResult result(Findings findings, List<EventResult> events) {
    Totals end = Totals.of(env);
    Map<Metric, Double> rates = rates(end);
    Map<Metric, Double> metrics = new EnumMap<>(rates);
    COUNTS.forEach(count -> metrics.put(count, 0.0));
    metrics.putAll(findings.metrics());
    metrics.values().removeIf(value -> value.isNaN());
    Bottleneck bottleneck =
        Bottleneck.find(
            env.meters().gauges(), gauge -> end.utilisationSince(warm, gauge), findings);
    metrics.put(Metric.HEADROOM, 1 - bottleneck.utilisation());
    if (!findings.overloads().isEmpty()) {
      metrics.put(Metric.OVERLOADED, 1.0);
      findings.notice(
          "Overloaded: "
              + String.join(" and ", findings.overloads())
              + " kept growing, so latency and lag depend on how long the run is.");
    }
    return new RunResult(
        metrics,
        steady != null ? steady : rates,
        bottleneck.describe(),
        events,
        timeline.steps(),
        brokerUse(end),
        findings.scaling(),
        findings.notices());
  }

  private Map<Metric, Double> rates(Totals end) {
    double seconds = Time.toSeconds(end.atNanos() - warm.atNanos());
    Map<Metric, Double> rates = new EnumMap<>(Metric.class);
    if (!env.scenario().producers().isEmpty()) {
      rates.put(Metric.OFFERED_RECORDS_PER_S, (end.offered() - warm.offered()) / seconds);
      rates.put(Metric.PRODUCED_RECORDS_PER_S, (end.produced() - warm.produced()) / seconds);
      rates.put(Metric.PRODUCED_MB_PER_S, (end.valueBytes() - warm.valueBytes()) / 1e6 / seconds);
      rates.put(Metric.PRODUCE_REQUESTS_PER_S, (end.requests() - warm.requests()) / seconds);
    }
    if (!env.scenario().groups().isEmpty()) {
      rates.put(Metric.CONSUMED_RECORDS_PER_S, (end.consumed() - warm.consumed()) / seconds);
    }
    if (end.batches() > warm.batches()) {
      rates.put(
          Metric.BATCH_BYTES_MEAN,
          (double) (end.batchBytes() - warm.batchBytes()) / (end.batches() - warm.batches()));
    }
    LatencyRecorder produce = env.meters().produceLatency;
    putLatency(
        rates,
        produce,
        Metric.PRODUCE_LATENCY_MEAN_MS,
        Metric.PRODUCE_LATENCY_P50_MS,
        Metric.PRODUCE_LATENCY_P99_MS);
    putLatency(rates, Metric.PRODUCE_LATENCY_MAX_MS, produce, (double) produce.maxNanos());
    putLatency(
        rates,
        env.meters().endToEndLatency,
        Metric.END_TO_END_LATENCY_MEAN_MS,
        Metric.END_TO_END_LATENCY_P50_MS,
        Metric.END_TO_END_LATENCY_P99_MS);
    rates.put(
        Metric.BROKER_CPU_CORES,
        Time.toSeconds(end.brokerCpuNanos() - warm.brokerCpuNanos()) / seconds);
    rates.put(
        Metric.BROKER_CPU_UTILISATION,
        busiest(end, gauge -> gauge.kind() == Gauge.Kind.BROKER_CPU));
    rates.put(
        Metric.BROKER_NETWORK_UTILISATION,
        busiest(end, gauge -> gauge.kind() == Gauge.Kind.BROKER_NETWORK));
    rates.put(
        Metric.BROKER_DISK_UTILISATION,
        busiest(end, gauge -> gauge.kind() == Gauge.Kind.BROKER_DISK));
    rates.put(
        Metric.CONTROLLER_UTILISATION,
        busiest(end, gauge -> gauge.kind() == Gauge.Kind.CONTROLLER));
    rates.put(
        Metric.CROSS_ZONE_MB_PER_S, (end.crossZoneBytes() - warm.crossZoneBytes()) / 1e6 / seconds);
    return rates;
  }

  private void putLatency(
      Map<Metric, Double> rates, LatencyRecorder recorder, Metric mean, Metric median, Metric p99) {
    putLatency(rates, mean, recorder, recorder.meanNanos());
    putLatency(rates, median, recorder, (double) recorder.percentileNanos(50));
    putLatency(rates, p99, recorder, (double) recorder.percentileNanos(99));
  }

  private void putLatency(
      Map<Metric, Double> rates, Metric metric, LatencyRecorder recorder, double nanos) {
    if (recorder.count() > 0 && Timeline.isResolved(env.scenario(), nanos)) {
      rates.put(metric, nanos / MILLISECOND);
    }
  }

  private double busiest(Totals end, Predicate<Gauge> which) {
    List<Gauge> gauges = env.meters().gauges();
    return IntStream.range(0, gauges.size())
        .filter(index -> which.test(gauges.get(index)))
        .mapToDouble(index -> end.utilisationSince(warm, index))
        .max()
        .orElse(0);
  }

  private List<BrokerUse> brokerUse(Totals end) {
    Map<Resource, Double> use = new HashMap<>();
    List<Gauge> gauges = env.meters().gauges();
    for (int index = 0; index < gauges.size(); index++) {
      use.put(gauges.get(index).resource(), end.utilisationSince(warm, index));
    }
    ToDoubleFunction<Resource> of = resource -> use.getOrDefault(resource, 0.0);
    return env.brokers().stream()
        .map(
            broker -> {
              Host host = broker.node().host();
              return new BrokerUse(
                  broker.node().name(),
                  of.applyAsDouble(host.cores()),
                  Math.max(of.applyAsDouble(host.in()), of.applyAsDouble(host.out())),
                  of.applyAsDouble(host.disk()),
                  timeline.counts().leaders(broker.id()),
                  timeline.counts().replicas(broker.id()));
            })
        .toList();
  }
}
