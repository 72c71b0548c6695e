package org.partisim.experiments.report;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.page.Pages;
import org.partisim.experiments.results.Json;
import org.partisim.experiments.results.StoredResults;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.Answer;
import org.partisim.experiments.text.Listing;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Statement;
import org.partisim.model.result.Metric;

/** Everything that {@code run} makes of a finished result folder: the answer, page and chart. */
public final class Report {
  private static final int MAX_TABLE_ROWS = 1_000;

  /** The data that {@code report.js} draws. */
  record PageData(
      String name,
      int replications,
      List<String> phases,
      @Nullable SweepData sweep,
      List<Detail.Charts> details) {}

  /** The answer as {@code --format json} gives it. */
  record Data(String name, boolean passes, List<Statement> answer, Json.Streamed points) {}

  private final Results results;
  private final List<Statement> statements;
  private final List<Listing> tables;

  /** Reads all that the answer and the chart need, so the folder may move afterwards. */
  public Report(StoredResults stored) throws IOException {
    results = Results.read(stored);
    statements = RunAnswer.statements(results);
    tables = RunAnswer.tables(results);
  }

  public Answer answer() {
    return new Answer(statements, tables);
  }

  /** Whether every point was simulated and, if there are goals, passes. */
  public boolean succeeds() {
    return results.points().stream()
        .map(PointResult::verdict)
        .allMatch(verdict -> results.goals().isEmpty() ? !verdict.hasError() : verdict.passes());
  }

  /** The answer with every point's figures, which are read from this folder as they are written. */
  public Object data(Path folder) {
    Study study = results.study();
    return new Data(
        study.name(),
        results.passing().size() == results.points().size(),
        statements,
        item ->
            new StoredResults(study, folder)
                .forEachPoint(
                    index -> true,
                    (index, point) ->
                        item.accept(
                            PointData.of(
                                study.sweptPaths(),
                                point,
                                results.points().get(index).verdict(),
                                study.point(index).scenario()))));
  }

  /** Draws the headline figures as a PNG image. */
  public void writeChart(Path file) throws IOException {
    ChartImage.write(results, file);
  }

  /**
   * Writes one page that works offline. Its text and tables are written here, so that they show
   * where scripts don't run, as in a mail preview. {@code report.js} draws the charts.
   */
  public void writePage(Path file) throws IOException {
    Pages.write("report/report.jte", new View(this, Detail.read(results)), file);
  }

  /** What the page's template asks for. */
  record View(Report report, List<Detail> details) {
    private Results results() {
      return report.results;
    }

    Study study() {
      return results().study();
    }

    boolean isSweep() {
      return results().grid().isSweep();
    }

    String size() {
      String runs = Numbers.count(study().replications(), "simulated run");
      return isSweep()
          ? Numbers.count(results().points().size(), "point")
              + " (combinations of the swept values), with "
              + runs
              + " of each"
          : runs;
    }

    /** Says so if only some points have their detail on the page. */
    String selection() {
      return details.size() < results().points().size()
          ? "This page holds the detail of " + results().describeSelection(details)
          : "";
    }

    Listing points() {
      return Tables.points(results(), MAX_TABLE_ROWS, results().headlines(), " ± ");
    }

    Listing errors() {
      return new ErrorNotes(results().scenarios())
          .table(Lists.transform(results().headlines(), Measure::metric));
    }

    Listing range() {
      Listing table =
          new Listing("The range that has been checked")
              .textColumn("Aspect")
              .textColumn("This study")
              .textColumn("Checked against real clusters")
              .textColumn("Distance");
      MeasuredRange.compare(results())
          .forEach(row -> table.row(row.name(), row.here(), row.measured(), row.verdict()));
      table.note(
          "Each line stands alone: no one cluster had all of these. Those of more than three brokers were measured only on a slowed network, which tests the protocol and not the machines.");
      return table;
    }

    String data() {
      return Json.forPage(
          new PageData(
              study().name(),
              study().replications(),
              Lists.transform(Tables.OUTAGE_PHASES, Metric::heading),
              isSweep() ? SweepData.of(results()) : null,
              Lists.transform(details, Detail::charts)));
    }
  }
}
