package org.partisim.experiments.calibrate;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.partisim.experiments.importer.PerfTest;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Config;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

/** Pairs saved runs of {@code kafka-producer-perf-test} with scenarios. */
final class PerfTestMeasurements {
  /** The tool counts whole milliseconds, which makes smaller percentiles too coarse. */
  private static final double LEAST_PERCENTILE_MS = 5;

  /** A young JVM's first seconds would set the median of a shorter run, and its 99th percentile. */
  private static final int LEAST_SECONDS = 60;

  private static final int LEAST_SECONDS_FOR_P99 = 600;

  private static final KafkaVersion FRESH_PAYLOADS_SINCE = new KafkaVersion(3, 0);

  private PerfTestMeasurements() {}

  /**
   * The run replaces the scenario's producers. The one for its topic supplies what the command line
   * doesn't say.
   */
  static List<Measurement> of(
      String label, PerfTest test, List<Scenario> runs, Consumer<String> warnings) {
    Scenario scenario = runs.get(0);
    String topic = topic(label, test, scenario);
    ProducerSpec like =
        scenario.producers().stream()
            .filter(producer -> producer.topic().equals(topic))
            .findFirst()
            .orElse(ProducerSpec.of("perf-test", topic, new Rate.Constant(Double.NaN), 1));
    double limit = Double.isNaN(test.throughput()) ? like.rate().perSecondAt(0) : test.throughput();
    if (!(test.recordsPerSecond() <= 1.1 * limit)) {
      throw new BadInputException(
          label
              + ": the run's --throughput is unknown. Paste its command line above the output, or give the scenario a producer with that rate, or max");
    }
    double seconds =
        test.warmedUp() ? Double.POSITIVE_INFINITY : test.records() / test.recordsPerSecond();
    if (seconds < LEAST_SECONDS) {
      warnings.accept(
          label
              + " ran for less than "
              + LEAST_SECONDS
              + " s, so its JVM was still warming up and its percentiles are left out");
    }
    Map<Setting, String> config = new TreeMap<>(like.config().values());
    config.putAll(test.config());
    ProducerRun run = new ProducerRun(topic, limit, test.recordBytes(), new Config(config));
    Map<Metric, Double> latencies = new TreeMap<>();
    if (seconds >= LEAST_SECONDS) {
      latencies.put(Metric.PRODUCE_LATENCY_P50_MS, test.p50Ms());
    }
    if (seconds >= LEAST_SECONDS_FOR_P99) {
      latencies.put(Metric.PRODUCE_LATENCY_P99_MS, test.p99Ms());
    }
    latencies.values().removeIf(millis -> millis < LEAST_PERCENTILE_MS);
    latencies.put(Metric.PRODUCE_LATENCY_MEAN_MS, test.meanMs());
    if (scenario.producers().size() > 1) {
      warnings.accept(
          label
              + " is simulated without the scenario's other producers, whose records would count in its results");
    }
    double ratio = like.compressionRatio();
    if (!config.getOrDefault(Setting.COMPRESSION_TYPE, "none").equals("none")
        && !test.ownPayload()) {
      if (scenario.cluster().kafka().atLeast(FRESH_PAYLOADS_SINCE)) {
        ratio = PerfTest.compressionRatio(config);
      } else {
        warnings.accept(
            label
                + " is taken to compress as the scenario's compression-ratio says, although before Kafka 3.0 the tool repeats one record, which compresses far better");
      }
    }
    return run.measurements(
        label,
        runs,
        like,
        ratio,
        new ProducerRun.Outcome(test.recordsPerSecond(), test.meanMs(), latencies),
        warnings);
  }

  private static String topic(String label, PerfTest test, Scenario scenario) {
    List<String> topics = scenario.topics().stream().map(TopicSpec::name).toList();
    if (topics.contains(test.topic())) {
      return test.topic();
    }
    if (topics.size() == 1) {
      return topics.get(0);
    }
    if (test.topic().isEmpty() && !scenario.producers().isEmpty()) {
      return scenario.producers().get(0).topic();
    }
    throw new BadInputException(
        label + ": the scenario has several topics, and the run's --topic is not among them");
  }
}
