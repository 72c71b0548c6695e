package org.partisim.experiments.calibrate;

import com.google.common.collect.Maps;
import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.partisim.experiments.importer.BenchmarkResult;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Distribution;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;

/**
 * Pairs results of the OpenMessaging Benchmark with scenarios, whose clients stand for the
 * benchmark's.
 */
final class BenchmarkMeasurements {
  /**
   * A rate limiter holds the periods' rates this close to their median. A cluster at its limit
   * doesn't.
   */
  private static final double STEADY = 0.01;

  /**
   * A steady rate with a median latency above this is still a cluster's limit, with queues before
   * it.
   */
  private static final double QUEUEING_MS = 50;

  private BenchmarkMeasurements() {}

  /**
   * A result doesn't say what rate was asked for. A run that kept a steady rate is simulated at
   * that rate. One that fell short of the scenario's rate measures the most that gets through.
   */
  static List<Measurement> of(
      String file, BenchmarkResult result, List<Scenario> runs, Consumer<String> warnings) {
    Scenario scenario = runs.get(0);
    double offered =
        scenario.producers().stream().mapToDouble(producer -> offered(producer, scenario)).sum();
    if (offered == 0) {
      throw new BadInputException(
          file
              + ": the scenario sends nothing; 'partisim import' makes one from the benchmark's workload and driver");
    }
    if (result.partitions() > 0
        && scenario.topics().stream()
            .noneMatch(topic -> topic.partitions() == result.partitions())) {
      throw new BadInputException(
          "%s: it was measured on topics of %d partitions, and the scenario has none such"
              .formatted(file, result.partitions()));
    }
    double rate = Stats.meanOf(result.rates());
    double median = Quantiles.median().compute(result.rates());
    double spread =
        Quantiles.median()
            .compute(result.rates().stream().map(each -> Math.abs(each - median)).toList());
    boolean steady =
        spread <= STEADY * median
            && result.latencies().getOrDefault(Metric.PRODUCE_LATENCY_P50_MS, 0.0) < QUEUEING_MS;
    boolean saturated = !steady && rate < ProducerRun.SATURATED * offered;
    Map<Metric, Double> values = new TreeMap<>(result.latencies());
    if (saturated) {
      // At the limit, latency tells of the benchmark's buffers and its search for a rate, not of
      // the machines.
      values.clear();
      values.put(Metric.PRODUCED_RECORDS_PER_S, rate);
    } else if (scenario.groups().isEmpty()
        && values
            .keySet()
            .removeIf(
                metric ->
                    metric.column().startsWith("end_to_end")
                        && result.latencies().getOrDefault(metric, 0.0) > 0)) {
      warnings.accept(
          file + " has end-to-end latencies, which are left out because the scenario has no group");
    }
    ProducerSpec[] producers =
        scenario.producers().stream()
            .map(
                producer -> {
                  double share =
                      Double.isInfinite(offered)
                          ? 1.0 / scenario.producers().size()
                          : offered(producer, scenario) / offered;
                  return sending(
                      producer,
                      saturated ? producer.rate() : new Rate.Constant(rate * share),
                      result);
                })
            .toArray(ProducerSpec[]::new);
    String label = file + " at " + Numbers.plain(rate, 4) + " records/s";
    List<Scenario> benchmark = runs.stream().map(run -> run.withProducers(producers)).toList();
    // A tail has causes that no figure stands for, and a fit to it would blame the CPU.
    return Stream.of(false, true)
        .flatMap(
            tail ->
                Measurement.of(
                    label,
                    benchmark,
                    Maps.filterKeys(values, metric -> Measurement.isTail(metric) == tail),
                    tail)
                    .stream())
        .toList();
  }

  private static double offered(ProducerSpec producer, Scenario scenario) {
    return producer.rate().meanPerSecond(scenario.warmupNanos(), scenario.durationNanos());
  }

  private static ProducerSpec sending(ProducerSpec producer, Rate rate, BenchmarkResult result) {
    return producer
        .withRate(rate)
        .withRecordSize(
            result.recordBytes() > 0
                ? Distribution.fixed((double) result.recordBytes())
                : producer.recordSize());
  }
}
