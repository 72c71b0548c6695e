package org.partisim.experiments.results;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.experiments.cli.Invocation;
import org.partisim.experiments.report.Report;
import org.partisim.experiments.scenario.Study;

/** A result folder of format 1, kept as it was written. Every release must still open it. */
class StoredFolderTest {
  private static final Path STORED =
      Path.of("src/test/resources/org/partisim/experiments/results/version-1");

  @TempDir Path folder;

  @BeforeEach
  void copy() throws IOException {
    try (Stream<Path> paths = Files.walk(STORED)) {
      for (Path path : paths.skip(1).toList()) {
        Files.copy(path, folder.resolve(STORED.relativize(path)));
      }
    }
  }

  private static List<String> header(Path file) throws IOException {
    try (CSVParser rows = Csv.read(file)) {
      return rows.getHeaderNames();
    }
  }

  @Test
  void itsReportCanBeWrittenAgain() throws IOException {
    Study study = Study.load(folder.resolve("scenario.yaml").toString(), List.of(), List.of());
    Report.write(study, folder);
    assertThat(folder.resolve("report.html")).content().contains("lost_records");
    assertThat(Verdict.read(study.goals(), folder)).isEqualTo(new Verdict(0, "", true));
  }

  @Test
  void itsScenarioRunsIntoItAndEveryColumnIsStillThere() throws IOException {
    Path scenario = Files.copy(folder.resolve("scenario.yaml"), folder.resolve("shop.yaml"));
    assertThat(Invocation.of("run", scenario, "--out", folder).status()).isZero();
    for (ResultFile file : ResultFile.values()) {
      assertThat(header(folder.resolve(file.fileName())))
          .containsAll(header(STORED.resolve(file.fileName())));
    }
  }
}
