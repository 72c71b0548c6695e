package org.partisim.experiments.report;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.partisim.experiments.results.EventSummary;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.ResultPath;
import org.partisim.experiments.scenario.Scope;
import org.partisim.experiments.text.Amounts;
import org.partisim.experiments.text.Listing;
import org.partisim.experiments.text.Listing.Cell;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Selection;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Unit;

/** The tables that describe one point. */
public final class PointTables {
  private static final int MAX_PHASES = 8;

  private static final ImmutableList<Metric> OF_EVENTS =
      ImmutableList.<Metric>builder()
          .addAll(Tables.OUTAGE_PHASES)
          .addAll(PointText.LENGTHS)
          .add(Metric.UNDER_REPLICATED_MS)
          .build();

  private static final ImmutableList<Column> OF_PHASES =
      columns(
          Metric.PRODUCED_MB_PER_S,
          Metric.PRODUCE_LATENCY_P99_MS,
          Metric.END_TO_END_LATENCY_P99_MS,
          Metric.BROKER_CPU_UTILISATION);

  private static final ImmutableList<Column> OF_TOPICS =
      columns(
          Metric.PRODUCED_MB_PER_S,
          Metric.PRODUCE_LATENCY_P50_MS,
          Metric.PRODUCE_LATENCY_P99_MS,
          Metric.END_TO_END_LATENCY_P99_MS,
          Metric.HOT_PARTITION_SHARE,
          Metric.STORED_GB);

  private static final ImmutableList<Column> OF_GROUPS =
      columns(
          Metric.CONSUMED_RECORDS_PER_S,
          Metric.END_TO_END_LATENCY_P50_MS,
          Metric.END_TO_END_LATENCY_P99_MS,
          Metric.MAX_LAG_RECORDS,
          Metric.CONSUMERS_FINAL);

  private PointTables() {}

  private static ImmutableList<Column> columns(Metric... metrics) {
    return Stream.of(metrics).map(Column::of).collect(toImmutableList());
  }

  private static Listing withColumns(Listing table, List<Column> columns) {
    columns.forEach(
        column -> table.amountColumn(column.metric().heading(), column.metric().unit()));
    return table;
  }

  /** A latency is shown as goals judge it, with the wait behind a blocked send. */
  private static List<Cell> row(String name, List<Column> columns, ToDoubleFunction<Column> value) {
    List<Cell> cells = new ArrayList<>(List.of(Cell.of(name)));
    for (Column column : columns) {
      double whole = value.applyAsDouble(column.wholeWait());
      cells.add(
          Cell.of(
              column.metric().unit(), Double.isNaN(whole) ? value.applyAsDouble(column) : whole));
    }
    return cells;
  }

  static Listing withEventColumns(Listing table) {
    return withColumns(table.textColumn("When"), Lists.transform(OF_EVENTS, Column::of));
  }

  static List<Cell> eventCells(EventSummary event) {
    return row(
        PointText.name(event),
        Lists.transform(OF_EVENTS, Column::of),
        column -> event.estimate(column.metric()).mean());
  }

  /** A row for each event that stopped something or set something going. */
  static Listing events(PointSummary point, int limit) {
    Listing table = withEventColumns(new Listing("What each event costs"));
    List<EventSummary> events = Tables.notable(point);
    Selection.spread(events, limit).forEach(event -> table.row(eventCells(event)));
    if (events.size() > limit) {
      table.note("This is a selection. Every event is in events.csv.");
    }
    return table;
  }

  /** Rates and latencies before, during and after the events. It is empty without any. */
  public static Listing phases(PointText text) {
    PointSummary point = text.point();
    Listing table =
        withColumns(new Listing("Before, during and after").textColumn("Phase"), OF_PHASES);
    if (text.scenario().events().isEmpty() || text.scenario().producers().isEmpty()) {
      return table;
    }
    List<List<Cell>> rows = new ArrayList<>();
    rows.add(
        row(
            "Before the first event",
            OF_PHASES,
            column -> point.mean(column.in(Column.Phase.STEADY))));
    for (EventSummary event : Selection.spread(point.events(), MAX_PHASES)) {
      rows.add(
          row(
              "After " + PointText.name(event),
              OF_PHASES,
              column -> event.estimate(column.metric()).mean()));
    }
    rows.add(row("Once settled", OF_PHASES, column -> point.mean(column.in(Column.Phase.SETTLED))));
    rows.stream()
        .filter(cells -> cells.stream().anyMatch(cell -> !Double.isNaN(cell.value())))
        .forEach(table::row);
    return table;
  }

  /** A row for each topic or group entry, or for the slowest if there are more than the limit. */
  public static Listing entries(PointSummary point, Scope scope, int limit) {
    List<Column> columns = scope == Scope.TOPIC ? OF_TOPICS : OF_GROUPS;
    Listing table =
        withColumns(
            new Listing(Words.capitalised(scope.section()))
                .textColumn(Words.capitalised(scope.noun())),
            columns);
    List<List<Cell>> rows = new ArrayList<>();
    for (String entry : point.entries(scope)) {
      rows.add(
          row(
              entry,
              columns,
              column -> point.estimate(new ResultPath(scope, entry, column)).mean()));
    }
    if (rows.size() > limit) {
      rows.sort(Comparator.comparingDouble(cells -> -slowest(cells, columns)));
      table.note(
          "The %d slowest of %s. All are in %s.csv."
              .formatted(limit, Numbers.whole(rows.size()), scope.section()));
    }
    rows.stream().limit(limit).forEach(table::row);
    return table;
  }

  private static double slowest(List<Cell> cells, List<Column> columns) {
    return IntStream.range(0, columns.size())
        .filter(column -> columns.get(column).isLatency())
        .mapToDouble(column -> cells.get(column + 1).value())
        .filter(Double::isFinite)
        .max()
        .orElse(0);
  }

  /** The bill's items and their sum. */
  public static Listing bill(PointText text) {
    Listing table =
        new Listing("The bill")
            .textColumn("Item")
            .amountColumn("A month", Unit.DOLLARS)
            .amountColumn("Share", Unit.SHARE);
    double total = text.point().mean(Metric.MONTHLY_COST_USD);
    text.point()
        .bill()
        .forEach(
            (item, dollars) -> {
              if (dollars > 0) {
                table.row(
                    List.of(
                        Cell.of(Words.capitalised(text.item(item))),
                        Cell.of(Unit.DOLLARS, dollars),
                        Cell.of(Unit.SHARE, dollars / total)));
              }
            });
    if (total > 0) {
      table.note("In all, " + Amounts.dollars(total) + " a month, without the clients' machines.");
      text.compression().ifPresent(table::note);
    }
    return table;
  }
}
