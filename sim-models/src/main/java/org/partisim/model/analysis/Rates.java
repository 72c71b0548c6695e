package org.partisim.model.analysis;

import static org.partisim.core.Time.MILLISECOND;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.partisim.core.LatencyRecorder;
import org.partisim.model.result.Metric;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.Scenario;

/** Turns a window into the {@link Metric.Kind#RATE} metrics. */
final class Rates {
  private static final double[] PERCENTILES = {50, 99, 100};

  private final Meters meters;
  private final long resolutionNanos;
  private final PipelineFlows pipelines;

  Rates(Meters meters, Scenario scenario) {
    this.meters = meters;
    resolutionNanos = scenario.resolutionNanos();
    pipelines = new PipelineFlows(scenario);
  }

  /** The whole cluster's; none for a window without time in it. */
  Map<Metric, Double> of(Window window) {
    Map<Metric, Double> rates = of(window.flows, window.seconds());
    if (window.nanos == 0) {
      return rates;
    }
    rates.put(Metric.BROKER_CPU_CORES, window.brokerCpuNanos / window.nanos);
    rates.put(
        Metric.BROKER_CPU_UTILISATION,
        meters.busiest(window, kind -> kind == ResourceKind.BROKER_CPU));
    rates.put(
        Metric.BROKER_NETWORK_UTILISATION,
        meters.busiest(
            window,
            kind ->
                kind == ResourceKind.BROKER_NETWORK_IN || kind == ResourceKind.BROKER_NETWORK_OUT));
    rates.put(
        Metric.BROKER_DISK_UTILISATION,
        meters.busiest(window, kind -> kind == ResourceKind.BROKER_DISK));
    rates.put(
        Metric.CONTROLLER_UTILISATION,
        meters.busiest(window, kind -> kind.layer() == ResourceKind.Layer.CONTROLLER));
    rates.put(Metric.CROSS_ZONE_MB_PER_S, window.crossZoneBytes / 1e6 / window.seconds());
    return rates;
  }

  /** The rates and latencies of some flows together. */
  Map<Metric, Double> of(List<Flow> flows, double seconds) {
    Map<Metric, Double> rates = new EnumMap<>(Metric.class);
    if (seconds > 0) {
      List<Flow> writes = flows.stream().filter(flow -> !flow.key.isGroup()).toList();
      List<Flow> reads = flows.stream().filter(flow -> flow.key.isGroup()).toList();
      if (!writes.isEmpty()) {
        putWrites(rates, writes, seconds);
      }
      if (!reads.isEmpty()) {
        putReads(rates, reads, seconds);
      }
    }
    return rates;
  }

  private static Flow sum(List<Flow> flows) {
    Flow sum = new Flow(flows.get(0).key);
    flows.forEach(flow -> sum.add(flow, 1));
    return sum;
  }

  private void putWrites(Map<Metric, Double> rates, List<Flow> flows, double seconds) {
    Flow flow = sum(flows);
    rates.put(Metric.OFFERED_RECORDS_PER_S, flow.get(Flow.Count.OFFERED) / seconds);
    rates.put(Metric.PRODUCED_RECORDS_PER_S, flow.get(Flow.Count.PRODUCED) / seconds);
    rates.put(Metric.PRODUCED_MB_PER_S, flow.get(Flow.Count.VALUE_BYTES) / 1e6 / seconds);
    rates.put(Metric.PRODUCE_REQUESTS_PER_S, flow.get(Flow.Count.REQUESTS) / seconds);
    if (flow.get(Flow.Count.BATCHES) > 0) {
      rates.put(
          Metric.BATCH_BYTES_MEAN, flow.get(Flow.Count.BATCH_BYTES) / flow.get(Flow.Count.BATCHES));
    }
    putLatencies(
        rates,
        flow.latency.sinceSent(),
        Metric.PRODUCE_LATENCY_MEAN_MS,
        Metric.PRODUCE_LATENCY_P50_MS,
        Metric.PRODUCE_LATENCY_P99_MS,
        Metric.PRODUCE_LATENCY_MAX_MS);
    putLatencies(
        rates,
        pipelines.full(flows),
        Metric.FULL_PRODUCE_LATENCY_MEAN_MS,
        Metric.FULL_PRODUCE_LATENCY_P50_MS,
        Metric.FULL_PRODUCE_LATENCY_P99_MS,
        Metric.FULL_PRODUCE_LATENCY_MAX_MS);
  }

  private void putReads(Map<Metric, Double> rates, List<Flow> flows, double seconds) {
    Flow flow = sum(flows);
    rates.put(Metric.CONSUMED_RECORDS_PER_S, Math.max(0, flow.get(Flow.Count.CONSUMED)) / seconds);
    putLatencies(
        rates,
        flow.latency.sinceSent(),
        Metric.END_TO_END_LATENCY_MEAN_MS,
        Metric.END_TO_END_LATENCY_P50_MS,
        Metric.END_TO_END_LATENCY_P99_MS);
    putLatencies(
        rates,
        pipelines.full(flows),
        Metric.FULL_END_TO_END_LATENCY_MEAN_MS,
        Metric.FULL_END_TO_END_LATENCY_P50_MS,
        Metric.FULL_END_TO_END_LATENCY_P99_MS);
    putLatencies(
        rates,
        pipelines.whole(flows),
        Metric.PIPELINE_LATENCY_MEAN_MS,
        Metric.PIPELINE_LATENCY_P50_MS,
        Metric.PIPELINE_LATENCY_P99_MS);
  }

  /** The metrics after the mean are for the {@link #PERCENTILES}, as far as they go. */
  private void putLatencies(
      Map<Metric, Double> rates, LatencyRecorder recorder, Metric mean, Metric... percentiles) {
    put(rates, mean, recorder, recorder.meanNanos());
    for (int i = 0; i < percentiles.length; i++) {
      put(rates, percentiles[i], recorder, (double) recorder.percentileNanos(PERCENTILES[i]));
    }
  }

  /**
   * A latency is left out unless it says more than the scenario's resolution does. Coarse timing
   * adds up to a step at the producer and another at the consumer.
   */
  private void put(
      Map<Metric, Double> rates, Metric metric, LatencyRecorder recorder, double nanos) {
    if (recorder.maxNanos() > 0 && nanos >= 3.0 * resolutionNanos) {
      rates.put(metric, nanos / MILLISECOND);
    }
  }
}
