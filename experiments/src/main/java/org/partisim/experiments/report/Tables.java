package org.partisim.experiments.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.text.Numbers;

/** The tables of figures that the terminal and the page share. */
final class Tables {
  private Tables() {}

  /** A row for each point, or for an even selection of at most {@code limit}. */
  static Listing points(Results results, int limit, List<Measure> measures, String plusMinus) {
    Listing table = withSweptColumns(results);
    measures.forEach(
        measure ->
            table.numberColumn(
                measure.steady() ? "Steady " + lowerCased(measure.heading()) : measure.heading(),
                measure.unit()));
    table.textColumn("");
    List<Outcome> shown = results.selection(limit);
    for (Outcome outcome : shown) {
      List<String> cells = sweptCells(results, outcome);
      measures.forEach(measure -> cells.add(figure(outcome, measure, plusMinus)));
      cells.add(status(results, outcome));
      table.row(cells);
    }
    if (measures.stream().anyMatch(Measure::steady)) {
      table.note("Steady: from the end of warm-up to the first event.");
    }
    if (shown.stream()
        .anyMatch(
            outcome ->
                measures.stream()
                    .anyMatch(measure -> outcome.has(measure) && outcome.isUnsettled(measure)))) {
      table.note("* Overloaded: not a steady latency.");
    }
    if (results.study().replications() > 1) {
      table.note(
          "Means of "
              + results.study().replications()
              + " runs"
              + (plusMinus.isEmpty()
                  ? "; summary.csv has their intervals."
                  : ", with 95% intervals."));
    }
    if (shown.size() < results.outcomes().size()) {
      table.note("This is " + results.describeSelection(shown));
    }
    return table;
  }

  private static String lowerCased(String heading) {
    return heading.equals("CPU") ? heading : heading.toLowerCase(Locale.ROOT);
  }

  private static String figure(Outcome outcome, Measure measure, String plusMinus) {
    if (!outcome.has(measure)) {
      return "";
    }
    double halfWidth = outcome.halfWidth(measure);
    return (outcome.isUnsettled(measure) ? "*" : "")
        + measure.cell(outcome.mean(measure))
        + (halfWidth > 0 && !plusMinus.isEmpty()
            ? plusMinus + Numbers.rough(measure.inUnit(halfWidth))
            : "");
  }

  static String status(Results results, Outcome outcome) {
    if (outcome.failed()) {
      return "failed";
    }
    List<String> status = new ArrayList<>();
    if (outcome.overloaded()) {
      status.add("overloaded");
    }
    if (outcome.pastLimit()) {
      status.add("past a limit");
    }
    List<Goal> goals = results.goals();
    long missed = goals.stream().filter(goal -> !outcome.meets(goal)).count();
    if (missed > 0) {
      status.add("misses " + Numbers.count(missed, "goal"));
    } else if (!goals.isEmpty() && outcome.healthy()) {
      status.add("meets goals");
    }
    return String.join(", ", status);
  }

  /** A row for each outage at the given points, split into its phases. */
  static Listing outages(Results results, List<Outage> outages) {
    Listing table = withSweptColumns(results).textColumn("Event");
    Outage.PHASES.forEach(phase -> table.numberColumn(phase.heading(), phase.unit()));
    table.numberColumn(Outage.TOTAL.heading(), Outage.TOTAL.unit());
    for (Outage outage : outages) {
      List<String> cells = sweptCells(results, outage.outcome());
      cells.add(outage.event());
      Outage.PHASES.forEach(phase -> cells.add(phase.cell(outage.mean(phase))));
      cells.add(Outage.TOTAL.cell(outage.mean(Outage.TOTAL)));
      table.row(cells);
    }
    return table;
  }

  private static Listing withSweptColumns(Results results) {
    Listing table = new Listing();
    for (SweptPath path : results.grid().paths()) {
      if (path.isNumeric()) {
        table.numberColumn(path.name(), "");
      } else {
        table.textColumn(path.name());
      }
    }
    return table;
  }

  private static List<String> sweptCells(Results results, Outcome outcome) {
    List<String> cells = new ArrayList<>();
    results.grid().paths().forEach(path -> cells.add(path.cellAt(outcome)));
    return cells;
  }
}
