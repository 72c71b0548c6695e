package org.partisim.experiments.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.SECOND;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.partisim.model.Simulator;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.Scenario;

class ImportedScenarioTest {
  static Stream<List<String>> files() {
    List<String> all =
        List.of(
            ToolOutputTest.TOPICS,
            ToolOutputTest.GROUPS,
            ToolOutputTest.LOG_DIRS,
            ToolOutputTest.REASSIGNMENT,
            ToolOutputTest.PERF_TEST,
            SettingsFilesTest.BROKER,
            SettingsFilesTest.CONSUMER,
            SettingsFilesTest.STRIMZI,
            SettingsFilesTest.KEDA,
            SettingsFilesTest.WORKLOAD,
            SettingsFilesTest.DRIVER);
    Stream<String> others =
        Stream.of(
            DeploymentsTest.COMPOSE,
            DeploymentsTest.WORKLOADS,
            DeploymentsTest.SPRING,
            MskTest.TERRAFORM,
            MonitoringTest.EXPORTER);
    return Stream.concat(Stream.concat(all.stream(), others).map(List::of), Stream.of(all));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("files")
  void runsAsItStands(List<String> texts, @TempDir Path folder) throws IOException {
    Scenario scenario = Imported.importing(folder, texts.toArray(String[]::new)).scenario();
    RunResult result = Simulator.run(scenario.withTimes(3 * SECOND, SECOND));
    assertThat(result.get(Metric.PRODUCED_RECORDS_PER_S))
        .isPositive()
        .isCloseTo(result.get(Metric.OFFERED_RECORDS_PER_S), withinPercentage(10));
  }
}
