package org.partisim.experiments.report;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.Words;

/**
 * Prints the short answer of a run: the findings, the headline figures and each outage's phases.
 */
public final class Answer {

  private static final int MAX_POINTS = 36;
  private static final int SELECTED_POINTS = 16;
  private static final int MAX_MEASURES = 6;
  private static final int MAX_OUTAGES = 12;

  private final Results results;
  private final PrintWriter out;

  private Answer(Results results, PrintWriter out) {
    this.results = results;
    this.out = out;
  }

  /** Prints the answer for a finished result folder of {@code study}. */
  public static void print(Study study, Path folder, PrintWriter out) throws IOException {
    Results results = Results.read(study, folder);
    Answer answer = new Answer(results, out);
    Findings.of(results)
        .forEach(finding -> answer.paragraph(finding.warning() ? "! " : "- ", finding.text()));
    List<Measure> measures = results.headlines(MAX_MEASURES);
    int rows = results.outcomes().size() <= MAX_POINTS ? MAX_POINTS : SELECTED_POINTS;
    answer.table(Tables.points(results, rows, measures, ""));
    answer.outages();
    answer.notices();
    out.flush();
  }

  private void outages() throws IOException {
    if (!results.hasEvents()) {
      return;
    }
    List<Outcome> points = results.selection(MAX_POINTS);
    List<Outage> all = Outage.read(results, points);
    List<Outage> shown = all;
    if (all.size() > MAX_OUTAGES && results.grid().isSweep()) {
      Set<Outcome> ends = new HashSet<>();
      results.grid().curves(points).forEach(curve -> ends.addAll(Results.spread(curve, 2)));
      shown = all.stream().filter(outage -> ends.contains(outage.outcome())).toList();
    }
    shown = Results.spread(shown, MAX_OUTAGES);
    Listing table = Tables.outages(results, shown);
    if (shown.size() < all.size() || points.size() < results.outcomes().size()) {
      table.note("A selection: every outage is in events.csv.");
    }
    table(table);
  }

  private void notices() {
    List<String> notices = new ArrayList<>(results.study().notices());
    notices.addAll(Notices.of(results));
    MeasuredRange.sentence(results).ifPresent(notices::add);
    if (!notices.isEmpty()) {
      out.println();
      notices.forEach(notice -> paragraph("Note: ", notice));
    }
  }

  private void table(Listing table) {
    if (!table.isEmpty()) {
      out.println();
      table.lines().forEach(out::println);
      paragraph("", String.join(" ", table.notes()));
    }
  }

  private void paragraph(String lead, String text) {
    Words.paragraph(lead, text).forEach(out::println);
  }
}
