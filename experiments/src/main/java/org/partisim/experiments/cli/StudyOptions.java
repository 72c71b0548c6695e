package org.partisim.experiments.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.Study;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code run} and {@code plan} share: the scenario, changes to it, and where results go. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class StudyOptions {
  @Parameters(
      paramLabel = "SCENARIO",
      description = "A scenario file, or the name of a bundled study.")
  private String scenario;

  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description = "Change one value, such as topics.orders.partitions=48.")
  private List<String> sets = new ArrayList<>();

  @Option(
      names = "--sweep",
      paramLabel = "PATH=A,B,C",
      description = "Try each value, such as cluster.brokers=3,6,9.")
  private List<String> sweeps = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The result folder. Default: results/NAME.")
  private @Nullable Path out;

  Study load() {
    return Study.load(scenario, sets, sweeps);
  }

  List<String> sets() {
    return sets;
  }

  Path folder(Study study) {
    return out != null ? out : Path.of("results", study.name());
  }
}
