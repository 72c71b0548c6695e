package org.partisim.experiments.results;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.partisim.experiments.cli.Markdown;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.text.TextTable;
import org.partisim.model.result.Metric;

/** Keeps the results reference true to the code. */
class ResultsPageTest {
  private static final Path PAGE = Path.of("../docs/results.md");

  private static String page() throws IOException {
    return Files.readString(PAGE);
  }

  @Test
  void listsEveryMetricWithItsMeaning() throws IOException {
    Markdown.assertTablesCurrent(PAGE, kind -> metrics(Metric.Kind.valueOf(kind)));
    assertThat(Metric.values())
        .extracting(metric -> "`" + metric.column() + "`")
        .allMatch(page()::contains);
  }

  private static String metrics(Metric.Kind kind) {
    TextTable table = new TextTable(List.of("Column", "Meaning"));
    Arrays.stream(Metric.values())
        .filter(metric -> metric.kind() == kind)
        .forEach(metric -> table.add(List.of("`" + metric.column() + "`", metric.meaning())));
    return String.join("\n", table.markdown()) + "\n";
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"RUNS", "SUMMARY"})
  void namesEveryColumnOfTheOtherFiles(ResultFile file) throws IOException {
    String page = page();
    assertThat(file.header(List.of()).strip().split(","))
        .filteredOn(column -> Column.find(column).isEmpty())
        .allMatch(column -> page.contains("`" + column + "`"));
  }
}
