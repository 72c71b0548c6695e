package org.partisim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.experiments.results.Csv;

/** Runs a command on a scenario, and keeps its answer. */
abstract class VerdictTestBase {
  /** Its processing would keep six consumers busy. */
  static final String SLOW_CONSUMERS =
      """
      cluster: {hardware: m7g.large}
      topics: {t: {partitions: 12}}
      producers: {p: {topic: t, rate: 18/min, arrivals: even, keys: random}}
      groups: {g: {topics: [t], consumers: 2, processing: 20s}}
      """;

  @TempDir Path temp;
  private Path results = Path.of("");
  private JsonNode answer = new ObjectMapper().missingNode();
  private int status;
  private int commands;

  final JsonNode ask(String command, String scenario, String... options) throws IOException {
    results = temp.resolve("results-" + ++commands);
    Path file =
        Files.writeString(
            temp.resolve("scenario.yaml"),
            (scenario.contains("cluster:") ? "" : "cluster: {brokers: 3}\n") + scenario);
    Invocation done =
        Invocation.of(
            Stream.concat(
                    Stream.of(command, file, "--out", results, "--format=json"), Stream.of(options))
                .toArray());
    assertThat(done.status()).as(done.err()).isLessThan(2);
    status = done.status();
    answer = new ObjectMapper().readTree(done.out());
    return answer;
  }

  /** Returns the first point. */
  final JsonNode run(String scenario) throws IOException {
    return ask("run", scenario).at("/points/0");
  }

  final int status() {
    return status;
  }

  final Path results() {
    return results;
  }

  final String said() {
    return String.join(" ", answer.get("answer").findValuesAsText("text"));
  }

  final List<Double> column(String file, String name) throws IOException {
    try (CSVParser rows = Csv.read(results.resolve(file))) {
      return rows.stream().map(row -> Csv.parse(row.get(name))).toList();
    }
  }

  final double sum(String file, String name) throws IOException {
    return column(file, name).stream().mapToDouble(Double::doubleValue).sum();
  }
}
