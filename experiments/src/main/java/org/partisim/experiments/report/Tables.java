package org.partisim.experiments.report;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.partisim.experiments.results.EventSummary;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.text.Listing;
import org.partisim.experiments.text.Listing.Cell;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Selection;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Names;

/** The tables that cover several points, which the terminal and the page share. */
final class Tables {
  /** The parts of a write outage, in the order in which they happen. */
  static final ImmutableList<Metric> OUTAGE_PHASES =
      ImmutableList.of(
          Metric.DETECTION_MS, Metric.ELECTION_MS, Metric.TAKEOVER_MS, Metric.CLIENT_RECOVERY_MS);

  private Tables() {}

  /** A row for each point, or for an even selection of at most {@code limit}. */
  static Listing points(Results results, int limit, List<Measure> figures, String plusMinus) {
    List<Measure> measures =
        figures.stream()
            .map(each -> each.inUnitFor(Span.of(results.points(), each).low() / 5))
            .toList();
    Listing table = withSweptColumns(results, "");
    measures.forEach(measure -> table.numberColumn(measure.heading(), measure.unit()));
    table.textColumn("Verdict");
    List<PointResult> shown = results.selection(limit);
    for (PointResult point : shown) {
      List<Cell> cells = sweptCells(results, point);
      measures.forEach(measure -> cells.add(figure(point, measure, plusMinus)));
      cells.add(Cell.of(Reason.status(point.verdict())));
      table.row(cells);
    }
    measures.stream()
        .filter(measure -> !measure.phase().isEmpty())
        .map(
            measure ->
                Words.capitalised(Names.of(measure.column().phase()))
                    + ": "
                    + measure.phase()
                    + ".")
        .distinct()
        .forEach(table::note);
    if (shown.stream()
        .anyMatch(
            point ->
                measures.stream().anyMatch(each -> point.has(each) && point.isUnsettled(each)))) {
      table.note("* Overloaded, so the latency grows with the length of the run.");
    }
    if (results.study().replications() > 1) {
      table.note(
          "Means of "
              + results.study().replications()
              + " runs"
              + (plusMinus.isEmpty()
                  ? "; summary.csv has their intervals."
                  : ", with 95% intervals where they exceed 0.1%."));
    }
    if (shown.size() < results.points().size()) {
      table.note("This is " + results.describeSelection(shown));
    }
    return table;
  }

  private static Cell figure(PointResult point, Measure measure, String plusMinus) {
    if (!point.has(measure)) {
      return Cell.of("");
    }
    double value = measure.inUnit(point.mean(measure));
    double halfWidth = measure.inUnit(point.halfWidth(measure));
    return new Cell(
        (point.isUnsettled(measure) ? "*" : "")
            + Numbers.whole(value)
            + (point.varies(measure) && !plusMinus.isEmpty()
                ? plusMinus + Numbers.rough(halfWidth)
                : ""),
        value);
  }

  /** The events of a point that stopped something or set something going. */
  static List<EventSummary> notable(PointSummary point) {
    return point.events().stream()
        .filter(
            event ->
                event.estimate(Metric.DETECTION_MS).exists()
                    || event.estimate(Metric.UNDER_REPLICATED_MS).mean() > 0
                    || PointText.LENGTHS.stream()
                        .anyMatch(metric -> event.estimate(metric).mean() > 0))
        .toList();
  }

  /** A row for each notable event at the given points, or for a selection of them. */
  static Listing events(Results results, List<PointResult> points, int limit) {
    List<Map.Entry<PointResult, EventSummary>> all = new ArrayList<>();
    if (results.hasEvents()) {
      results.load(points);
      for (PointResult point : points) {
        notable(results.text(point).point()).forEach(event -> all.add(Map.entry(point, event)));
      }
    }
    List<Map.Entry<PointResult, EventSummary>> shown = all;
    if (all.size() > limit && results.grid().isSweep()) {
      shown =
          all.stream()
              .filter(row -> isLongest(row.getValue(), results.text(row.getKey()).point()))
              .toList();
    }
    if (shown.size() > limit && results.grid().isSweep()) {
      Set<PointResult> ends = new HashSet<>();
      results.grid().curves(points).forEach(curve -> ends.addAll(Selection.spread(curve, 2)));
      shown = shown.stream().filter(row -> ends.contains(row.getKey())).toList();
    }
    shown = Selection.spread(shown, limit);
    Listing table =
        PointTables.withEventColumns(withSweptColumns(results, "What each event costs"));
    for (Map.Entry<PointResult, EventSummary> row : shown) {
      List<Cell> cells = sweptCells(results, row.getKey());
      cells.addAll(PointTables.eventCells(row.getValue()));
      table.row(cells);
    }
    if (shown.size() < all.size() || points.size() < results.points().size()) {
      table.note("This is a selection. Every event is in events.csv.");
    }
    return table;
  }

  /** Whether it is the event behind one of the point's own figures, which are its worst event's. */
  private static boolean isLongest(EventSummary event, PointSummary point) {
    return Stream.concat(PointText.LENGTHS.stream(), Stream.of(Metric.FAILOVER_MS))
        .filter(metric -> point.mean(metric) > 0)
        .limit(1)
        .allMatch(
            metric ->
                point.events().stream()
                        .noneMatch(
                            other -> other.estimate(metric).mean() > event.estimate(metric).mean())
                    && event.estimate(metric).exists());
  }

  private static Listing withSweptColumns(Results results, String title) {
    Listing table = new Listing(title);
    for (SweptPath path : results.grid().paths()) {
      if (path.isNumeric()) {
        table.numberColumn(path.name(), "");
      } else {
        table.textColumn(path.name());
      }
    }
    return table;
  }

  private static List<Cell> sweptCells(Results results, PointResult point) {
    List<Cell> cells = new ArrayList<>();
    for (SweptPath path : results.grid().paths()) {
      cells.add(
          new Cell(path.cellAt(point), path.isNumeric() ? path.positionOf(point) : Double.NaN));
    }
    return cells;
  }
}
