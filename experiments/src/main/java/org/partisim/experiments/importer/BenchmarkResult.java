package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.partisim.model.result.Metric;

/**
 * A result file of the OpenMessaging Benchmark. What the file doesn't say is 0.
 *
 * @param rates records a second, in each period of the test
 * @param partitions of each topic
 * @param latencies in milliseconds
 */
public record BenchmarkResult(
    List<Double> rates, long recordBytes, int partitions, Map<Metric, Double> latencies) {
  private static final ImmutableMap<Metric, String> LATENCIES =
      ImmutableMap.of(
          Metric.PRODUCE_LATENCY_P50_MS, "aggregatedPublishLatency50pct",
          Metric.PRODUCE_LATENCY_P99_MS, "aggregatedPublishLatency99pct",
          Metric.END_TO_END_LATENCY_P50_MS, "aggregatedEndToEndLatency50pct",
          Metric.END_TO_END_LATENCY_P99_MS, "aggregatedEndToEndLatency99pct");

  /**
   * The results in a file; none if it is of another kind.
   *
   * @throws BadInputException if the file can't be read, or is damaged
   */
  public static List<BenchmarkResult> read(Path file) {
    Source source = Source.of(file);
    List<BenchmarkResult> results = new ArrayList<>();
    if (isIn(source)) {
      source.run(() -> Documents.parse(source.text()).forEach(doc -> results.add(of(doc))));
    }
    return results;
  }

  static boolean isIn(Source source) {
    return source.text().contains("\"publishRate\"");
  }

  private static BenchmarkResult of(Doc doc) {
    checkArgument(
        !doc.at("driver")
            .text()
            .matches("(?i).*(pulsar|rabbit|nats|rocketmq|pravega|artemis|redis|bookkeeper).*"),
        "this result is of a driver for another system than Kafka");
    List<Double> rates =
        doc.at("publishRate").items().stream().map(rate -> rate.number(0)).toList();
    checkArgument(
        rates.stream().anyMatch(rate -> rate > 0), "publishRate shows that nothing was sent");
    return new BenchmarkResult(
        rates,
        doc.at("messageSize").count(0),
        doc.at("partitions").count(0),
        ImmutableMap.copyOf(Maps.transformValues(LATENCIES, key -> doc.at(key).number(0))));
  }
}
