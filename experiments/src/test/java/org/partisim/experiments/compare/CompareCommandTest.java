package org.partisim.experiments.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ObjectArrays;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.partisim.experiments.cli.Invocation;

/** {@code compare} with the real simulator. */
class CompareCommandTest {
  private static final String SCENARIO =
      """
      duration: 6s
      warmup: 1s
      cluster: {brokers: 6, hardware: m7g.xlarge}
      topics:
        orders: {partitions: 6}
        audit: {partitions: 1}
      producers:
        web: {topic: orders, rate: 2000/s, config: {linger.ms: 5}}
        log: {topic: audit, rate: 10/s, config: {linger.ms: 1}}
      """;
  private static final String FIRST_RELEASE =
      "src/test/resources/org/partisim/experiments/results/version-1";

  @TempDir Path temp;
  private Path a;

  @BeforeEach
  void writeScenario() throws IOException {
    a = Files.writeString(temp.resolve("a.yaml"), SCENARIO);
  }

  private Invocation compare(Object... args) {
    return Invocation.of(
        ObjectArrays.concat(
            new Object[] {"compare", "--out", temp.resolve("out")}, args, Object.class));
  }

  private static String words(Invocation done) {
    return done.out().replaceAll("\\s+", " ");
  }

  private JsonNode point(Object... args) throws IOException {
    return new ObjectMapper()
        .readTree(compare(ObjectArrays.concat(args, (Object) "--format=json")).out())
        .at("/points/0");
  }

  private static JsonNode change(JsonNode point, String figure) {
    return Streams.stream(point.get("changes"))
        .filter(each -> each.get("figure").asText().equals(figure))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void theFirstSentenceGivesTheTradeAndTheTablesItsCauses() throws IOException {
    Path b =
        Files.writeString(
            temp.resolve("b.yaml"),
            SCENARIO
                .replace("brokers: 6", "brokers: 3")
                .replace("linger.ms: 5", "linger.ms: 50, batch.size: 1MB")
                .replace("6s", "6000ms"));
    Invocation done = compare(a, b);
    assertThat(done.status()).isZero();
    assertThat(words(done))
        .containsPattern(
            "^- B costs \\d\\d% less \\(.*?\\); its p99 produce latency is 4\\d.?\\d? ms higher")
        .contains(
            "cluster.brokers 6 3",
            "producers.web.config.batch.size Kafka's default",
            "5 pairs of runs")
        .doesNotContain("duration");
    assertThat(temp.resolve("out/compare.html")).content().contains("B costs");
    assertThat(temp.resolve("out/b-b/report.html")).exists();
  }

  @Test
  void changesComeLargestFirstWithPairedIntervals() throws IOException {
    JsonNode point = point(a, "--change", "producers.web.config.linger.ms=6");
    assertThat(Streams.stream(point.get("changes")))
        .filteredOn(each -> each.hasNonNull("relative"))
        .map(each -> Math.abs(each.get("relative").asDouble()))
        .isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(change(point, "produce_latency_p99_ms").get("effect").asText()).isEqualTo("worse");
    // Both sides are offered the very same records, which only a paired interval can see.
    assertThat(change(point, "offered_records_per_s").get("ci95").asDouble()).isZero();
  }

  @Test
  void anotherSeedAloneIsWithinNoise() throws IOException {
    JsonNode change = change(point(a, "--change", "seed=7"), "produced_records_per_s");
    assertThat(change.get("effect").asText()).isEqualTo("within_noise");
    assertThat(change.get("paired").asBoolean()).isFalse();
  }

  @Test
  void anotherMachineIsOneInput() throws IOException {
    assertThat(
            point(a, "--change", "cluster.hardware=i3en.xlarge")
                .get("inputs")
                .findValuesAsText("path"))
        .containsExactly("cluster.hardware.preset");
  }

  @ParameterizedTest
  @CsvSource({
    "producers.web.config.linger.ms=7, produce_latency_p99_ms=10%, 1",
    "producers.web.config.linger.ms=7, produce_latency_p99_ms=5ms, 0",
    "producers.web.config.linger.ms=2, topics.orders.produce_latency_p99_ms=0%, 0",
    "producers.log.config.linger.ms=3, produce_latency_p99_ms=10%, 1",
    "producers.web.rate=1000/s, produced_mb_per_s=10%, 1",
    "producers.web.rate=2500/s, produced_mb_per_s=10%, 0",
    "cluster.hardware.disk-size=1GB, produce_latency_p99_ms=500%, 1",
    "seed=1, rebalance_ms=10%, 1",
    "seed=1, latency=10%, 2"
  })
  void limitsSetTheExitStatus(String change, String limit, int status) {
    assertThat(compare(a, "--change", change, "--limit", limit).status()).isEqualTo(status);
  }

  @Test
  void aFolderOfTheFirstReleaseIsComparedPointByPoint() throws IOException {
    Invocation done = compare(FIRST_RELEASE, FIRST_RELEASE + "/scenario.yaml", "--format=markdown");
    assertThat(done.status()).as(done.err()).isZero();
    assertThat(done.out())
        .contains(
            "With 3 partitions:",
            "With 6 partitions:",
            "A was simulated by release 1.0.0",
            "2 pairs of runs");
  }

  @Test
  void twoPointsOfOneFolderCanBeCompared() throws IOException {
    JsonNode point =
        point(
            FIRST_RELEASE,
            "--set",
            "topics.orders.partitions=3",
            "--change",
            "topics.orders.partitions=6");
    assertThat(point.at("/inputs/0/b").asText()).isEqualTo("6");
    // The stored runs took 486.5056 and 176.3244 ms, and then 411.1581 and 538.2784 ms.
    JsonNode outage = change(point, "unavailable_ms");
    assertThat(outage.get("change").asDouble()).isCloseTo(143.30, within(0.01));
    assertThat(outage.get("ci95").asDouble()).isCloseTo(12.706 * 437.3015 / 2, within(0.1));
  }

  @Test
  void whatCannotBeComparedIsRefusedBeforeSimulating() throws IOException {
    Path b =
        Files.writeString(temp.resolve("b.yaml"), SCENARIO + "sweep: {cluster.brokers: [3, 6]}");
    assertThat(compare(FIRST_RELEASE, b).err()).contains("no point in common");
    assertThat(compare(a, temp).err()).contains("is not a folder that 'partisim run' wrote");
    assertThat(compare(FIRST_RELEASE, "--change", "seed=2").err()).contains("cannot be changed");
    assertThat(compare(a).status()).isEqualTo(2);
    assertThat(temp.resolve("out")).doesNotExist();
  }
}
