package org.partisim.experiments.results;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.experiments.cli.Invocation;
import org.partisim.experiments.report.Report;
import org.partisim.experiments.scenario.Column;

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
    Report report = new Report(StoredResults.open(folder));
    report.writePage(folder.resolve("report.html"));
    assertThat(folder.resolve("report.html"))
        .content()
        .contains("no lost records", "broker-3 shuts down at 5 s", "the CPU of broker-1");
    assertThat(report.succeeds()).isTrue();
  }

  @Test
  void everyFigureAndNoticeIsReadBack() throws IOException {
    List<CSVRecord> stored;
    try (CSVParser rows = Csv.read(STORED.resolve("summary.csv"))) {
      stored = rows.getRecords();
    }
    List<PointSummary> points = new ArrayList<>();
    StoredResults.open(folder).forEachPoint(index -> true, (index, point) -> points.add(point));
    assertThat(points).hasSameSizeAs(stored);
    for (int index = 0; index < points.size(); index++) {
      CSVRecord row = stored.get(index);
      for (Column column : Column.ALL) {
        assertThat(Csv.format(points.get(index).mean(column)))
            .as(column.name())
            .isEqualTo(row.isMapped(column.name()) ? row.get(column.name()) : "");
      }
      assertThat(points.get(index).remarks()).map(Remark::text).containsExactly(row.get("notices"));
    }
  }

  @Test
  void itsScenarioRunsIntoItAndEveryColumnIsStillThere() throws IOException {
    Path scenario = Files.copy(folder.resolve("scenario.yaml"), folder.resolve("shop.yaml"));
    assertThat(Invocation.of("run", scenario, "--out", folder).status()).isZero();
    assertThat(folder.resolve("earlier/1/runs.csv"))
        .hasSameBinaryContentAs(STORED.resolve("runs.csv"));
    for (ResultFile file :
        EnumSet.complementOf(EnumSet.of(ResultFile.TOPICS, ResultFile.GROUPS, ResultFile.COST))) {
      assertThat(header(folder.resolve(file.fileName())))
          .containsAll(header(STORED.resolve(file.fileName())));
    }
  }
}
