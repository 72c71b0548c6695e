package org.partisim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.experiments.results.Csv;

/** {@code plan} with the real simulator. */
class PlanCommandTest {
  /** Small disks, so that a light load that is quick to simulate tells the points apart. */
  private static final String SCENARIO =
      """
      duration: 40s
      warmup: 2s
      cluster: {hardware: {preset: m7g.large, disk-write: 4MB/s, memory: 2GiB}}
      topics:
        t: {partitions: 24, replication: 3}
      producers:
        p: {topic: t, rate: 6MB/s, record-size: 10KB, config: {linger.ms: 50, batch.size: 262144}}
      events:
        fault: {at: 3s, do: shutdown, target: broker}
      sweep:
        cluster.brokers: [16, 14, 12, 10, 8, 6, 4, 3]
        topics.t.partitions: [24, 48]
      goals:
        broker_disk_utilisation: <= 0.7
      """;

  @TempDir Path temp;
  private Path scenario;

  @BeforeEach
  void writeScenario() throws IOException {
    scenario = Files.writeString(temp.resolve("shop.yaml"), SCENARIO);
  }

  private List<CSVRecord> rows(String file) throws IOException {
    try (CSVParser rows = Csv.read(temp.resolve(file))) {
      return rows.getRecords();
    }
  }

  @Test
  void picksWhatRunningEveryPointPicks() throws IOException {
    Invocation plan = Invocation.of("plan", scenario, "--out", temp);
    Invocation.of("run", scenario, "--out", temp);

    CSVRecord best =
        rows("summary.csv").stream()
            .filter(
                row ->
                    row.get("overloaded").equals("0")
                        && Csv.parse(row.get("broker_disk_utilisation")) <= 0.7)
            .min(Comparator.comparingDouble(row -> Csv.parse(row.get("monthly_cost_usd"))))
            .orElseThrow();
    CSVRecord choice = rows("plan.csv").get(0);
    assertThat(plan.status()).isZero();
    assertThat(choice.toMap().keySet()).isEqualTo(best.toMap().keySet());
    assertThat(choice.toList().subList(0, 2)).isEqualTo(best.toList().subList(0, 2));
    assertThat(plan.out())
        .contains("It costs", "Headroom is", "The best choices", "Why the next cheaper ones fail");
    assertThat(plan.err())
        .as("progress, since this is no terminal")
        .contains("a month, is confirmed.");
    assertThat(
            Invocation.of("run", temp.resolve("plan-choice.yaml"), "--out", temp.resolve("choice"))
                .status())
        .isZero();
  }

  @Test
  void theAnswerIsTheSameOnAnyThreadsAndComesAsJson() throws IOException {
    List<String> answers = new ArrayList<>();
    for (int threads : List.of(1, 3)) {
      answers.add(
          Invocation.of(
                  "plan",
                  scenario,
                  "--out",
                  temp.resolve("on-" + threads),
                  "--threads",
                  threads,
                  "--format=json")
              .out());
    }
    assertThat(answers.get(0)).isEqualTo(answers.get(1));
    JsonNode choice = new ObjectMapper().readTree(answers.get(0)).at("/choices/0");
    assertThat(choice.at("/values/cluster.brokers").asText())
        .isEqualTo(rows("on-1/plan.csv").get(0).get("cluster.brokers"));
    assertThat(choice.at("/goals/0/met").asBoolean()).isTrue();
  }

  @Test
  void exitsWithOneWhenNothingFits() {
    Invocation plan =
        Invocation.of(
            "plan",
            scenario,
            "--out",
            temp,
            "--set=cluster.brokers=12",
            "--set=goals.produce_latency_p50_ms=<= 0.01");
    assertThat(plan.status()).isEqualTo(1);
    assertThat(plan.out()).startsWith("FAIL: Nothing fits.").contains("median produce latency");
  }

  @Test
  void aRateIsFoundForOneClusterOnly() {
    Invocation plan = Invocation.of("plan", scenario, "--out", temp, "--find", "rate");
    assertThat(plan.status()).isEqualTo(2);
    assertThat(plan.err()).contains("cluster.brokers and topics.t.partitions");
  }
}
