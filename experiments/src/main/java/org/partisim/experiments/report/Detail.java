package org.partisim.experiments.report;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.SECOND;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.partisim.experiments.results.EventSummary;
import org.partisim.experiments.results.ResultFile;
import org.partisim.experiments.results.ResultRow;
import org.partisim.experiments.results.StoredResults;
import org.partisim.experiments.scenario.Scope;
import org.partisim.experiments.text.Listing;
import org.partisim.experiments.text.Listing.Cell;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Selection;
import org.partisim.experiments.text.Statement;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Unit;

/**
 * What the page shows of one chosen point: its verdict, figures, tables and first run over time.
 */
final class Detail {
  /** Of a sweep that is too large to keep every point's. */
  private static final int SELECTED_POINTS = 48;

  private static final int STEPS_IN_ALL = 9_000;
  private static final int MAX_STEPS = 600;
  private static final int MAX_BROKERS = 12;
  private static final int MAX_EVENTS = 12;
  private static final int MAX_MARKS = 100;
  private static final int MAX_ACTIONS_LISTED = 40;

  /** Rows of topics and of groups, over all points. */
  private static final int ENTRIES_IN_ALL = 2_000;

  /** A headline figure, with its interval and the model's error. */
  record Tile(String name, String value, String remark, String error) {}

  /** A moment on the charts over time. */
  record Mark(double seconds, String text) {}

  /** A row of a bar chart. */
  record Bars(String name, List<Double> values, double total) {}

  /**
   * For the charts. The counts are of all outages and brokers, of which there may be a selection.
   */
  record Charts(
      int point,
      String name,
      boolean overloaded,
      double warmup,
      TimeSeries.Data timeline,
      List<Mark> events,
      List<Mark> scaling,
      List<Bars> outages,
      int outageCount,
      List<Bars> brokers,
      int brokerCount) {}

  private final Results results;
  private final PointResult point;
  private final PointText text;
  private final int mostEntries;
  private final TimeSeries timeline;
  private final List<ResultRow> brokers = new ArrayList<>();
  private final List<ResultRow> scaling = new ArrayList<>();

  private Detail(Results results, PointResult point, int points) {
    this.results = results;
    this.point = point;
    text = results.text(point);
    mostEntries = ENTRIES_IN_ALL / points;
    timeline = new TimeSeries(Math.min(MAX_STEPS, STEPS_IN_ALL / points));
  }

  /** The details of every point, or of a selection in a large sweep. */
  static List<Detail> read(Results results) throws IOException {
    List<PointResult> points =
        results.points().size() <= Results.MAX_KEPT
            ? results.points()
            : results.selection(SELECTED_POINTS);
    results.load(points);
    Map<List<String>, Detail> details = new LinkedHashMap<>();
    points.forEach(point -> details.put(point.values(), new Detail(results, point, points.size())));
    Function<ResultRow, Detail> owner = row -> requireNonNull(details.get(row.key()));
    StoredResults stored = results.stored();
    stored.forFirstRuns(
        ResultFile.TIMESERIES, details.keySet(), row -> owner.apply(row).timeline.add(row));
    stored.forFirstRuns(
        ResultFile.BROKERS, details.keySet(), row -> owner.apply(row).brokers.add(row));
    stored.forEachRow(
        ResultFile.SCALING,
        row -> {
          if (details.containsKey(row.key()) && row.text("replication").equals("1")) {
            owner.apply(row).scaling.add(row);
          }
        });
    return List.copyOf(details.values());
  }

  int index() {
    return point.index();
  }

  boolean isFeatured() {
    return point.equals(results.featured());
  }

  String name() {
    return Grid.label(point, results.grid().dimensions());
  }

  /** Its line in the list of points. */
  String choice() {
    String status = Reason.status(point.verdict());
    return name() + (status.isEmpty() ? "" : " (" + status + ")");
  }

  List<Statement> statements() {
    List<Statement> statements = new ArrayList<>(RunAnswer.describe(results, point));
    statements.addAll(Caveats.ofPoint(point.remarks(), point.verdict()));
    text.point().gaps().map(Statement::note).ifPresent(statements::add);
    return Statement.worstFirst(statements);
  }

  List<Tile> tiles() {
    boolean saturated = point.isOverloaded() || PointText.isFlatOut(text.scenario());
    ErrorNotes errors = new ErrorNotes(List.of(text.scenario()));
    List<Tile> tiles = new ArrayList<>();
    for (Measure measure : results.headlines()) {
      if (point.has(measure)) {
        double halfWidth = point.halfWidth(measure);
        tiles.add(
            new Tile(
                measure.title() + (measure.phase().isEmpty() ? "" : ", " + measure.phase()),
                measure.phrase(point.mean(measure)),
                point.isUnsettled(measure)
                    ? "overloaded, so still growing"
                    : point.varies(measure)
                        ? "± " + measure.phrase(halfWidth) + " between runs"
                        : "",
                errors.brief(measure.metric(), saturated)));
      }
    }
    return tiles;
  }

  List<Listing> tables() {
    return List.of(
        PointTables.phases(text),
        PointTables.events(text.point(), MAX_EVENTS),
        PointTables.entries(text.point(), Scope.TOPIC, mostEntries),
        PointTables.entries(text.point(), Scope.GROUP, mostEntries),
        PointTables.bill(text),
        actions());
  }

  Listing premises() {
    return Premises.of(text);
  }

  Charts charts() {
    List<EventSummary> outages =
        text.point().events().stream()
            .filter(
                event ->
                    event.estimate(Metric.DETECTION_MS).exists()
                        || event.estimate(Metric.UNAVAILABLE_MS).mean() > 0)
            .toList();
    return new Charts(
        point.index(),
        name(),
        point.isOverloaded(),
        (double) text.scenario().warmupNanos() / SECOND,
        timeline.data(),
        Selection.spread(text.point().events(), MAX_MARKS).stream()
            .map(event -> new Mark(event.atSeconds(), event.name()))
            .toList(),
        Selection.spread(scaling, MAX_MARKS).stream()
            .map(row -> new Mark(row.number("at_s"), row.text("subject")))
            .toList(),
        Selection.spread(outages, MAX_EVENTS).stream().map(Detail::outage).toList(),
        outages.size(),
        busiestBrokers(),
        brokers.size());
  }

  private static Bars outage(EventSummary event) {
    return new Bars(
        PointText.name(event),
        Lists.transform(Tables.OUTAGE_PHASES, phase -> event.estimate(phase).mean()),
        event.estimate(Metric.UNAVAILABLE_MS).mean());
  }

  private List<Bars> busiestBrokers() {
    List<Bars> bars = new ArrayList<>();
    for (ResultRow broker : brokers) {
      List<Double> use =
          Stream.of("cpu_utilisation", "network_utilisation", "disk_utilisation")
              .map(column -> 100 * broker.number(column))
              .toList();
      bars.add(new Bars(broker.text("broker"), use, Double.NaN));
    }
    if (bars.size() > MAX_BROKERS) {
      bars.sort(Comparator.comparingDouble(broker -> -Collections.max(broker.values())));
    }
    return bars.subList(0, Math.min(bars.size(), MAX_BROKERS));
  }

  private Listing actions() {
    Listing table =
        new Listing("Scaling actions")
            .amountColumn("Time", Unit.SECONDS)
            .textColumn("Scaled")
            .numberColumn("From", "")
            .numberColumn("To", "")
            .textColumn("Reason");
    for (ResultRow row : scaling.subList(0, Math.min(scaling.size(), MAX_ACTIONS_LISTED))) {
      table.row(
          List.of(
              Cell.of(Unit.SECONDS, row.number("at_s")),
              Cell.of(row.text("subject")),
              Cell.of(Unit.COUNT, row.number("from")),
              Cell.of(Unit.COUNT, row.number("to")),
              Cell.of(row.text("reason"))));
    }
    if (scaling.size() > MAX_ACTIONS_LISTED) {
      table.note(
          "The first %d of %s. All are in scaling.csv."
              .formatted(MAX_ACTIONS_LISTED, Numbers.count(scaling.size(), "action")));
    }
    return table;
  }
}
