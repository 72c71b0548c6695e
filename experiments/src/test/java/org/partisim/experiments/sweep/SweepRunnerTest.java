package org.partisim.experiments.sweep;

import static com.google.common.base.Preconditions.checkState;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.results.ResultFile;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.result.BrokerUse;
import org.partisim.model.result.EventResult;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.result.ScalingAction;
import org.partisim.model.result.TimeStep;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.Scenario;

class SweepRunnerTest {
  private static final Study STUDY =
      Study.parse(
          "shop",
          """
          replications: 3
          cluster: {brokers: 3}
          topics:
            t: {partitions: 3, replication: 3}
          sweep:
            topics.t.partitions: [3, 30, 300, 3000]
          """,
          List.of());

  @TempDir Path temp;
  private final AtomicInteger simulated = new AtomicInteger();
  private final List<String> told = new ArrayList<>();

  /** Stands in for the simulator, with figures that depend on the point and the seed. */
  private RunResult toy(Scenario scenario) {
    simulated.incrementAndGet();
    double noise = new SplittableRandom(scenario.seed()).nextDouble();
    return new RunResult(
        Map.of(Metric.BROKER_HEAP_MB, scenario.partitionCount() + noise),
        Map.of(Metric.BROKER_CPU_CORES, noise),
        Map.of(),
        RunResult.EMPTY.bottleneck(),
        List.of(
            new EventResult(
                "=fault",
                20,
                EventSpec.Action.KILL,
                "broker-1",
                Map.of(Metric.DETECTION_MS, noise),
                Map.of())),
        List.of(new TimeStep(1, Map.of(TimeStep.Series.LAG_RECORDS, noise), List.of(1, 2))),
        List.of(new BrokerUse("broker-1", noise, 0, 0, 1, 3)),
        List.of(),
        List.of(),
        List.of(new ScalingAction(5, "group g", 1, 2, "lag")),
        List.of());
  }

  private Path run(String name, Study study, Executor executor) throws IOException {
    Path out = temp.resolve(name);
    new SweepRunner(study, Progress.SILENT, told::add).run(executor, out, false, drafts -> {});
    return out;
  }

  private Path run(String name, int threads) throws IOException {
    return run(name, STUDY, new LocalExecutor(threads, this::toy));
  }

  /** Leaves five finished runs behind, and returns their journal. */
  private Path interrupt(String name) throws IOException {
    Executor stopping =
        (study, runs, finished) -> {
          new LocalExecutor(1, this::toy).execute(study, runs.subList(0, 5), finished);
          throw new IllegalStateException("stopped");
        };
    assertThatThrownBy(() -> run(name, STUDY, stopping)).hasMessage("stopped");
    simulated.set(0);
    try (Stream<Path> files = Files.list(temp.resolve(name).resolve(".partisim"))) {
      return files.filter(file -> file.toString().endsWith(".journal")).findFirst().orElseThrow();
    }
  }

  private static void assertSameTables(Path actual, Path expected) {
    for (ResultFile file : ResultFile.values()) {
      assertThat(actual.resolve(file.fileName()))
          .hasSameBinaryContentAs(expected.resolve(file.fileName()));
    }
  }

  private static List<String> column(Path folder, ResultFile file, String name) throws IOException {
    try (CSVParser rows = Csv.read(folder.resolve(file.fileName()))) {
      return rows.stream()
          .peek(row -> assertThat(row.isConsistent()).isTrue())
          .map(row -> row.get(name))
          .toList();
    }
  }

  @Test
  void threadsChangeNoByte() throws IOException {
    assertSameTables(run("four", 4), run("one", 1));
  }

  @Test
  void rowsFitTheirHeadersAndComeInPointOrder() throws IOException {
    Path out = run("out", 2);
    assertThat(column(out, ResultFile.SUMMARY, "topics.t.partitions"))
        .containsExactly("3", "30", "300", "3000");
    assertThat(column(out, ResultFile.RUNS, "replication")).startsWith("1", "2", "3", "1");
    assertThat(column(out, ResultFile.EVENTS, "event")).hasSize(12).containsOnly("'=fault");
    assertThat(column(out, ResultFile.TIMESERIES, "leaders_by_broker")).containsOnly("1 2");
    assertThat(column(out, ResultFile.BROKERS, "replicas")).containsOnly("3");
    assertThat(column(out, ResultFile.SCALING, "reason")).containsOnly("lag");
  }

  @Test
  void pointsShareSeedsAndReplicationsDoNot() throws IOException {
    List<String> seeds = column(run("out", 2), ResultFile.RUNS, "seed");
    assertThat(seeds.subList(0, 3))
        .startsWith("1")
        .doesNotHaveDuplicates()
        .isEqualTo(seeds.subList(9, 12));
    assertThat(new Run(0, 2).seed(1))
        .isNotIn(new Run(0, 1).seed(2), new Run(0, 2).seed(2), new Run(0, 3).seed(0));
  }

  @Test
  void carriesOnAfterAnEntryWasCutShort() throws IOException {
    Path journal = interrupt("resumed");
    try (RandomAccessFile file = new RandomAccessFile(journal.toFile(), "rw")) {
      file.setLength(file.length() - 10);
    }
    Path resumed = run("resumed", 2);
    assertThat(simulated).hasValue(12 - 4);
    assertThat(journal).doesNotExist();
    assertSameTables(resumed, run("whole", 1));
  }

  @Test
  void aDamagedEntryIsSimulatedAgain() throws IOException {
    Path journal = interrupt("resumed");
    byte[] bytes = Files.readAllBytes(journal);
    bytes[bytes.length - 30] ^= 1;
    Files.write(journal, bytes);
    assertSameTables(run("resumed", 2), run("whole", 1));
  }

  @Test
  void savedRunsServeOnlyTheirOwnScenario() throws IOException {
    interrupt("out");
    run(
        "out",
        STUDY.with(List.of("cluster.hardware={preset: m7g.2xlarge, cores: 3}"), List.of()),
        new LocalExecutor(1, this::toy));
    assertThat(simulated).hasValue(12);
    run("out", 1);
    assertThat(simulated).hasValue(12 + 7);
  }

  @Test
  void finishedResultsAreNotSimulatedAgain() throws IOException {
    run("out", 1);
    run("out", 1);
    assertThat(simulated).hasValue(12);
    assertThat(told).singleElement().asString().contains("saved results");
  }

  @Test
  void aFailingPointGetsARowAndIsTriedAgainNextTime() throws IOException {
    Function<Scenario, RunResult> flawed =
        scenario -> {
          checkState(scenario.partitionCount() != 30, "broken");
          return toy(scenario);
        };
    Path out = run("out", STUDY, new LocalExecutor(2, flawed));
    assertThat(column(out, ResultFile.SUMMARY, "broker_heap_mb"))
        .map(String::isEmpty)
        .containsExactly(false, true, false, false);
    assertThat(column(out, ResultFile.SUMMARY, "error").get(1)).contains("broken");
    assertThat(column(run("out", 1), ResultFile.SUMMARY, "error")).containsOnly("");
    assertThat(simulated).hasValue(12);
  }

  @Test
  void aRunCrowdedOutOfMemoryIsRepeatedAlone() throws IOException {
    AtomicInteger calls = new AtomicInteger();
    Function<Scenario, RunResult> crowded =
        scenario -> {
          if (calls.incrementAndGet() == 2) {
            throw new OutOfMemoryError();
          }
          return toy(scenario);
        };
    assertSameTables(run("crowded", STUDY, new LocalExecutor(2, crowded)), run("roomy", 1));
  }

  @Test
  void aRunThatExhaustsTheHeapAloneSaysWhatToDo() throws IOException {
    Function<Scenario, RunResult> greedy =
        scenario -> {
          throw new OutOfMemoryError();
        };
    assertThat(
            column(run("out", STUDY, new LocalExecutor(2, greedy)), ResultFile.SUMMARY, "error")
                .get(0))
        .contains("JAVA_OPTS=-Xmx");
  }
}
