package org.partisim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.partisim.experiments.results.ResultFile;

/** {@code run} with the real simulator. */
class RunCommandTest {
  private static final String SCENARIO =
      """
      duration: 30s
      warmup: 2s
      cluster: {brokers: 3}
      topics:
        t: {partitions: 6, replication: 3}
      producers:
        p: {topic: t, rate: 200/s, record-size: 1KB, keys: random}
      events:
        fault: {at: 5s, do: kill, target: broker}
      sweep:
        topics.t.partitions: [6, 60]
      """;

  @TempDir Path temp;
  private Path scenario;

  @BeforeEach
  void writeScenario() throws IOException {
    scenario = Files.writeString(temp.resolve("shop.yaml"), SCENARIO);
  }

  private void assertSameFiles(String actual, String expected) {
    for (ResultFile file : ResultFile.values()) {
      assertThat(temp.resolve(actual).resolve(file.fileName()))
          .hasSameBinaryContentAs(temp.resolve(expected).resolve(file.fileName()));
    }
  }

  /** Starts Partisim in a JVM of its own. */
  private Process start(String heap, Object... args) throws IOException {
    return Jvm.of(heap, Main.class, args)
        .redirectErrorStream(true)
        .redirectOutput(temp.resolve("log").toFile())
        .start();
  }

  private long savedBytes(Path folder) {
    File[] journals =
        folder.resolve(".partisim").toFile().listFiles((in, name) -> name.endsWith(".journal"));
    return journals == null || journals.length == 0 ? 0 : journals[0].length();
  }

  @Test
  void theWrittenScenarioGivesTheSameResultsOnOtherThreads() {
    assertThat(Invocation.of("run", scenario, "--out", temp.resolve("a"), "--threads=1").status())
        .isZero();
    assertThat(
            Invocation.of(
                    "run",
                    temp.resolve("a/scenario.yaml"),
                    "--out",
                    temp.resolve("b"),
                    "--threads=2")
                .status())
        .isZero();
    assertSameFiles("b", "a");
  }

  @ParameterizedTest
  @CsvSource({"<= 0, 0", ">= 1, 1"})
  void goalsDecideTheExitStatus(String limit, int status) {
    assertThat(
            Invocation.of(
                    "run",
                    scenario,
                    "--out",
                    temp.resolve("out"),
                    "--set=goals.lost_records=\"" + limit + "\"")
                .status())
        .isEqualTo(status);
  }

  @Test
  void anIgnoredSettingIsNamedOnce() {
    Invocation run =
        Invocation.of(
            "run",
            scenario,
            "--out",
            temp.resolve("out"),
            "--set=producers.p.config.client.id=web");
    assertThat(run.out() + run.err()).containsOnlyOnce("client.id");
  }

  @Test
  void carriesOnAfterAKill() throws Exception {
    Path out = temp.resolve("killed");
    Object[] args = {"run", scenario, "--set=replications=30", "--threads=1", "--out", out};
    Process first = start("256m", args);
    try {
      while (first.isAlive() && savedBytes(out) < 20_000) {
        Thread.sleep(2);
      }
      assertThat(Invocation.of(args).err()).contains("another Partisim");
    } finally {
      first.destroyForcibly().waitFor();
    }
    assertThat(out.resolve("summary.csv")).doesNotExist();

    assertThat(Invocation.of(args).err()).containsPattern("Carrying on: \\d+ of 60");
    Invocation.of("run", scenario, "--set=replications=30", "--out", temp.resolve("whole"));
    assertSameFiles("killed", "whole");
    assertThat(savedBytes(out)).isZero();
  }

  @Test
  void aRunThatWouldNotFitSaysHowMuchItNeeds() throws Exception {
    Process run =
        start(
            "48m",
            "run",
            scenario,
            "--set=topics.t.partitions=5000000",
            "--out",
            temp.resolve("out"));
    assertThat(run.waitFor()).isEqualTo(2);
    assertThat(temp.resolve("log"))
        .content()
        .containsPattern("needs about [\\d,]+ MiB.*JAVA_OPTS=-Xmx\\dg");
    assertThat(temp.resolve("out")).doesNotExist();
  }

  @Test
  void manyKeyedProducersRunInTheHeapThatTheRefusalNames() throws Exception {
    Files.writeString(
        scenario,
        """
      duration: 8s
      cluster: {brokers: 40}
      topics: {t: {partitions: 400}}
      producers: {p: {topic: t, count: 1500, rate: 15000/s, keys: random}}
      """);
    assertThat(start("64m", "run", scenario, "--out", temp.resolve("out")).waitFor()).isEqualTo(2);
    Matcher needed =
        Pattern.compile("needs about (\\d+) MiB").matcher(Files.readString(temp.resolve("log")));
    assertThat(needed.find()).isTrue();

    // Java keeps a few percent of -Xmx to itself.
    String heap = Integer.parseInt(needed.group(1)) * 21 / 20 + "m";
    assertThat(start(heap, "run", scenario, "--out", temp.resolve("out")).waitFor()).isZero();
  }
}
