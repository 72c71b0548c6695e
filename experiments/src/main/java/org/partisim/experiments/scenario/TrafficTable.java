package org.partisim.experiments.scenario;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Nearest;

/**
 * Rates over time, from a table such as Grafana or Prometheus exports. Several series may stand
 * side by side in columns, or below each other with a column that labels their rows.
 */
public final class TrafficTable {
  private static final String SUM = "sum";
  private static final int MOST_NAMES = 10;
  private static final Pattern SUMMARY_ROW =
      Pattern.compile("(?i)(grand )?(total|sum|average|mean|min|max)s?:?");
  private static final Pattern LABEL =
      Pattern.compile(
          "(?i)(kafka|_+)?.?(topic|series|metric|measurement|field|unit|name|label|instance|broker|node|host|pod|partition|group|cluster)s?(.?(name|id)_*)?");
  private static final Pattern REMARK = Pattern.compile("(?i).*(day|note|comment|remark|status).*");

  /**
   * What the user says of a table, where it doesn't say so itself.
   *
   * @param counter whether its numbers are running totals
   */
  public record Stated(
      Optional<RateUnit> unit, Optional<TimeColumn.Kind> time, Optional<Boolean> counter) {}

  /**
   * One series.
   *
   * @param label what its rows have in the columns of labels; empty without such columns
   * @param perSecond by nanoseconds from the table's earliest row
   * @param unit how its numbers were read, in words
   */
  public record Rates(
      String column,
      String label,
      TimeSeries perSecond,
      RateUnit.Counted counted,
      String unit,
      List<Doubt> doubts) {}

  private final Table table;
  private final Stated stated;
  private final List<Table.Row> rows;
  private final TimeColumn times;
  private final List<Integer> labelColumns;
  private final List<Integer> rateColumns;

  /**
   * Finds the columns, and reads the times.
   *
   * @throws BadInputException if it lacks times or numbers
   */
  public TrafficTable(Table table, Stated stated) {
    this.table = table;
    this.stated = stated;
    rows = table.rows().stream().filter(row -> !isSummary(row)).toList();
    if (rows.isEmpty()) {
      throw table.problem("expected rows of time and rate, found only totals");
    }
    times = new TimeColumn(table, rows, stated.time());
    int width = rows.stream().mapToInt(row -> row.cells().size()).max().orElseThrow();
    List<Integer> others =
        IntStream.range(0, width).filter(i -> !times.includes(i)).boxed().toList();
    List<Integer> numeric =
        others.stream()
            .filter(i -> rows.stream().anyMatch(row -> row.startsWithNumber(i)))
            .toList();
    labelColumns = others.stream().filter(i -> isLabel(i, numeric)).toList();
    rateColumns = numeric.stream().filter(i -> !labelColumns.contains(i)).toList();
    if (rateColumns.isEmpty()) {
      throw table.problem("expected a column of rates beside the times");
    }
  }

  /** A series may be called total too, but its rows have a time. */
  private static boolean isSummary(Table.Row row) {
    String first = row.cells().stream().filter(cell -> !cell.isEmpty()).findFirst().orElse("");
    return SUMMARY_ROW.matcher(first).matches();
  }

  private boolean isLabel(int column, List<Integer> numeric) {
    String name = table.columnName(column);
    if (numeric.contains(column)) {
      return numeric.size() > 1 && LABEL.matcher(name).matches() && repeats(column);
    }
    return LABEL.matcher(name).matches()
        || (!REMARK.matcher(name).matches() && repeats(column) && alternates(column));
  }

  private boolean repeats(int column) {
    return rows.stream().map(row -> row.cell(column)).distinct().count() <= (rows.size() + 1) / 2;
  }

  /** Whether most rows differ in this column from the one before them in time. */
  private boolean alternates(int column) {
    List<String> cells =
        rows.stream()
            .sorted(Comparator.comparingLong(times::nanos))
            .map(row -> row.cell(column))
            .toList();
    return IntStream.range(1, cells.size())
            .filter(i -> !cells.get(i).equals(cells.get(i - 1)))
            .count()
        > cells.size() / 2;
  }

  /** The names of the columns of labels. */
  public List<String> labelNames() {
    return labelColumns.stream().map(table::columnName).toList();
  }

  /** A row for each series that the labels tell apart: its labels, in the order of their names. */
  public Map<List<String>, List<Table.Row>> rowsByLabels() {
    return rows.stream()
        .collect(
            Collectors.groupingBy(
                row -> labelColumns.stream().map(row::cell).toList(),
                LinkedHashMap::new,
                Collectors.toList()));
  }

  /** Every column's rates in the rows that have these labels. */
  public List<Rates> read(List<String> labels, List<Table.Row> labelled) {
    return rateColumns.stream().flatMap(column -> read(column, labels, labelled).stream()).toList();
  }

  private Optional<Rates> read(int column, List<String> labels, List<Table.Row> labelled) {
    // Only a label that names a metric says anything of the unit; a topic's name doesn't.
    String metric =
        IntStream.range(0, labels.size())
            .filter(
                i ->
                    table
                        .columnName(labelColumns.get(i))
                        .matches("(?i)_*(metric|measurement|field|unit|name|series).*"))
            .mapToObj(i -> " " + labels.get(i))
            .collect(Collectors.joining());
    return new RateColumn(table, column, table.columnName(column) + metric, stated)
        .read(String.join(" ", labels), labelled, times);
  }

  /** What the times leave open. */
  public List<Doubt> timeDoubts() {
    return times.doubts();
  }

  /**
   * One series, or the sum of several.
   *
   * @param column a column's name, or {@code sum}; needed if there are several
   * @param series a label, or {@code sum}; needed if there are several
   */
  Rates choose(Optional<String> column, Optional<String> series) {
    Map<List<String>, List<Table.Row>> labelled = rowsByLabels();
    List<Rates> chosen = new ArrayList<>();
    for (List<String> labels : labels(labelled.keySet(), series)) {
      for (int each : columns(column)) {
        read(each, labels, labelled.getOrDefault(labels, List.of())).ifPresent(chosen::add);
      }
    }
    if (chosen.isEmpty()) {
      throw table.problem("expected a rate in at least one row");
    }
    Rates first = chosen.get(0);
    if (chosen.stream()
        .anyMatch(
            rates ->
                (rates.counted == RateUnit.Counted.RECORDS)
                    != (first.counted == RateUnit.Counted.RECORDS))) {
      throw table.problem("can't add bytes to records; choose one column or series");
    }
    return new Rates(
        names(chosen.stream().map(Rates::column).distinct().toList()),
        names(chosen.stream().map(Rates::label).distinct().toList()),
        TimeSeries.sum(chosen.stream().map(Rates::perSecond).toList()),
        first.counted,
        names(chosen.stream().map(Rates::unit).distinct().toList()),
        Stream.concat(
                times.doubts().stream(), chosen.stream().flatMap(rates -> rates.doubts.stream()))
            .toList());
  }

  private List<List<String>> labels(Collection<List<String>> all, Optional<String> chosen) {
    List<String> names = all.stream().flatMap(List::stream).distinct().toList();
    if (chosen.isEmpty() && all.size() > 1) {
      throw table.problem(
          "column %s tells several series apart (%s); choose with {csv: FILE, series: NAME}, or add them up with series: sum"
              .formatted(Field.quote(names(labelNames())), names(names)));
    }
    return chosen.isEmpty()
        ? List.copyOf(all)
        : named(chosen.get(), all, labels -> labels, "series");
  }

  private List<Integer> columns(Optional<String> chosen) {
    int named = chosen.map(table::column).orElseGet(() -> table.column("rate", "value"));
    if (rateColumns.contains(named)) {
      return List.of(named);
    }
    if (chosen.isPresent()) {
      return named(chosen.get(), rateColumns, i -> List.of(table.columnName(i)), "column of rates");
    }
    if (rateColumns.size() > 1) {
      throw table.problem(
          "several columns hold numbers (%s); choose with {csv: FILE, column: NAME}, or add them up with column: sum"
              .formatted(names(rateColumns.stream().map(table::columnName).toList())));
    }
    return rateColumns;
  }

  /** Those that have the name, or all of them for {@code sum}. */
  private <T> List<T> named(
      String name, Collection<T> all, Function<T, List<String>> names, String what) {
    List<T> found = all.stream().filter(each -> names.apply(each).contains(name)).toList();
    if (found.isEmpty() && !name.equalsIgnoreCase(SUM)) {
      throw table.problem(
          "no %s is called %s; %s"
              .formatted(
                  what,
                  Field.quote(name),
                  Nearest.hint(
                      name,
                      all.stream()
                          .flatMap(each -> names.apply(each).stream())
                          .distinct()
                          .toList())));
    }
    return found.isEmpty() ? List.copyOf(all) : found;
  }

  private static String names(List<String> names) {
    return String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMES)))
        + (names.size() > MOST_NAMES ? ", ..." : "");
  }
}
