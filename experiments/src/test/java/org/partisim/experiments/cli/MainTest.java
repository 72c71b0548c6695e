package org.partisim.experiments.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  @TempDir Path temp;

  private Path scenario() throws IOException {
    return Files.writeString(
        temp.resolve("shop.yaml"),
        "cluster: {brokers: 3}\ntopics: {t: {partitions: 3, replication: 3}}\n");
  }

  @Test
  void helpListsTheCommands() {
    Invocation help = Invocation.of("--help");
    assertThat(help.status()).isZero();
    assertThat(help.out()).contains("run", "validate", "Exit status");
    assertThat(Invocation.of("run", "--help").out()).contains("partisim run", "--sweep");
    assertThat(Invocation.of("--version").out()).startsWith("partisim ");
    assertThat(Invocation.of().status()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"init", "schema", "hardware", "--help"})
  void aFullDiskBehindStandardOutputIsAnError(String command) throws Exception {
    File full = new File("/dev/full");
    assumeTrue(full.exists());
    Process process = Jvm.of("128m", Main.class, command).redirectOutput(full).start();
    assertThat(process.getErrorStream()).asString(UTF_8).contains("standard output");
    assertThat(process.waitFor()).isEqualTo(2);
  }

  @Test
  void helpIsAlsoACommand() {
    assertThat(Invocation.of("help", "plan")).isEqualTo(Invocation.of("plan", "--help"));
  }

  @Test
  void aMistypedCommandGetsASuggestion() {
    Invocation typo = Invocation.of("valdate");
    assertThat(typo.status()).isEqualTo(2);
    assertThat(typo.err()).contains("did you mean 'validate'");
  }

  @Test
  void completionCoversEveryCommandsOptions() {
    assertThat(Invocation.of("completion").out())
        .contains("complete -F", "--threads", "--markdown");
  }

  @ParameterizedTest
  @CsvSource({
    "--threads=0, 1 or more",
    "--threads=many, not an int",
    "--thread=2, --threads",
    "--set=cluster.brokers=0, cluster.brokers",
    "--set=nonsense, nonsense",
    "--chart=shop.yaml, .png",
    "--spark=local, sim-spark"
  })
  void badInputGetsAMessageAndWritesNothing(String option, String hint) throws IOException {
    Invocation run = Invocation.of("run", scenario(), "--out", temp.resolve("out"), option);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(hint).doesNotContain("\tat ");
    assertThat(run.out()).isEmpty();
    assertThat(temp.resolve("out")).doesNotExist();
  }

  @Test
  void tooManyRunsAreRefused() throws IOException {
    Invocation run =
        Invocation.of(
            "run",
            scenario(),
            "--out",
            temp.resolve("out"),
            "--set=replications=100000",
            "--sweep=cluster.brokers=3,4,5,6",
            "--sweep=topics.t.partitions=1,2,3");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("1,200,000 runs");
  }

  @ParameterizedTest
  @ValueSource(strings = {"shop.yaml", "shop.yaml/inside"})
  void aFileIsNoResultFolder(String out) throws IOException {
    Invocation run = Invocation.of("run", scenario(), "--out", temp.resolve(out));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("shop.yaml").doesNotContain("\tat ");
    assertThat(temp.resolve("shop.yaml")).content().startsWith("cluster");
  }

  @Test
  void anUnknownGroupOfCasesGetsTheKnownOnes() {
    Invocation validate = Invocation.of("validate", "detect");
    assertThat(validate.status()).isEqualTo(2);
    assertThat(validate.err()).contains("detection, failover");
  }

  @Test
  void progressIsDrawnOnlyOnATerminalAndWipedAfterwards() {
    StringWriter terminal = new StringWriter();
    StringWriter file = new StringWriter();
    try (ProgressBar shown = new ProgressBar(new PrintWriter(terminal), true);
        ProgressBar hidden = new ProgressBar(new PrintWriter(file), false)) {
      shown.update(1, 3);
      hidden.update(1, 3);
    }
    assertThat(terminal.toString()).contains("1/3 runs").endsWith(" \r");
    assertThat(file.toString()).isEmpty();
  }
}
