package org.partisim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.core.Time.MILLISECOND;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.scenario.BundledStudies;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.Scenario;

/** Runs every point of every bundled study, with its events squeezed into a short run. */
class BundledStudiesTest {
  private static final long DURATION_MILLIS = 3_000;

  static List<String> studies() {
    return BundledStudies.names();
  }

  @ParameterizedTest
  @MethodSource("studies")
  void runsWhenShortened(String name, @TempDir Path folder) throws IOException {
    Study study = Study.load(name, List.of(), List.of());
    Scenario first = study.point(0).scenario();
    List<Object> command = new ArrayList<>(List.of("run", name, "--out", folder));
    command.add("--set=replications=1");
    command.add("--set=duration=" + DURATION_MILLIS + "ms");
    command.add("--set=warmup=" + shortened(first.warmupNanos(), first));
    for (EventSpec event : first.events()) {
      command.add("--set=events." + event.name() + ".at=" + shortened(event.atNanos(), first));
    }

    Invocation done = Invocation.of(command.toArray());

    assertThat(done.status()).as(done.err()).isLessThan(Main.BAD_INPUT);
    assertThat(folder.resolve("report.html")).isNotEmptyFile();
    try (CSVParser summary = Csv.read(folder.resolve("summary.csv"))) {
      List<CSVRecord> points = summary.getRecords();
      assertThat(points).hasSize(study.pointCount());
      assertThat(points).extracting(point -> point.get("error")).containsOnly("");
      String sign = first.producers().isEmpty() ? "broker_heap_mb" : "produced_records_per_s";
      assertThat(points).extracting(point -> Csv.parse(point.get(sign))).allMatch(it -> it > 0);
    }
  }

  private static String shortened(long nanos, Scenario scenario) {
    return nanos / MILLISECOND * DURATION_MILLIS / (scenario.durationNanos() / MILLISECOND) + "ms";
  }
}
