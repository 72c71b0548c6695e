package org.partisim.experiments.scenario;

import static org.partisim.core.Time.SECOND;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Nearest;
import org.partisim.model.profile.Quantity;

/** Rates over time, from a table such as Grafana or Prometheus exports. */
final class TrafficTable {
  private static final String SUM = "sum";
  private static final Pattern SUMMARY_ROW =
      Pattern.compile("(?i)(grand )?(total|sum|average|mean|min|max)s?:?");

  /** A unit of data in a column's name, which has been split into words. */
  private static final Pattern DATA_UNIT =
      Pattern.compile("(?i)\\b([kmg]i?b|[kmg]bps|[kmg]bit|(?:kilo|mega|giga)?(?:byte|bit)s?)\\b");

  private static final Pattern PER_TIME =
      Pattern.compile("(?i)(?:/|\\bper )\\s*(min|minute|h|hr|hour)\\b");

  /** Grafana's abbreviations of counts, and its names for what is counted. */
  private static final Pattern COUNT_UNIT =
      Pattern.compile(
          "(?:([Kk])|(Mil|M))?\\s*(?:(?:ops|req|c|wr|io|p|events)/s|ops|rps|wps|cps|mps)?");

  private final Table table;
  private final List<Table.Row> rows;
  private final TimeColumn times;

  TrafficTable(Table table) {
    this.table = table;
    this.rows =
        table.rows().stream()
            .filter(
                row -> row.cells().stream().noneMatch(cell -> SUMMARY_ROW.matcher(cell).matches()))
            .toList();
    if (rows.isEmpty()) {
      throw table.problem("expected rows of time and rate, found only totals");
    }
    this.times = new TimeColumn(table, rows);
  }

  /**
   * The rates by nanoseconds from the earliest row. Rows without a rate are gaps, and are left out.
   *
   * @param unit one of what the plain numbers count, if the header is not to decide
   */
  NavigableMap<Long, Level> levels(Optional<String> column, Optional<Level> unit) {
    Map<Integer, Level> units = new LinkedHashMap<>();
    rateColumns(column)
        .forEach(index -> units.put(index, unit.orElseGet(() -> unitInHeader(index))));
    long[] nanos = times.nanos();
    NavigableMap<Long, Level> levels = new TreeMap<>();
    for (int i = 0; i < nanos.length; i++) {
      Level level = sum(rows.get(i), units);
      Level earlier = level == null ? null : levels.put(nanos[i], level);
      if (earlier != null && !earlier.equals(level)) {
        throw times.problem(
            rows.get(i),
            "this time already has another rate; export one series, in UTC, with times in full");
      }
    }
    if (levels.isEmpty()) {
      throw table.problem("expected a rate in at least one row");
    }
    return levels;
  }

  private List<Integer> rateColumns(Optional<String> chosen) {
    int width = rows.stream().mapToInt(row -> row.cells().size()).max().orElseThrow();
    List<Integer> numeric =
        IntStream.range(0, width)
            .filter(
                column ->
                    !times.includes(column)
                        && rows.stream().anyMatch(row -> row.startsWithNumber(column)))
            .boxed()
            .toList();
    List<String> names = numeric.stream().map(table::columnName).toList();
    if (numeric.isEmpty()) {
      throw table.problem("expected a column of rates beside the times");
    }
    if (chosen.isPresent()) {
      String name = chosen.get();
      int found = names.contains(name) ? numeric.get(names.indexOf(name)) : table.column(name);
      if (numeric.contains(found)) {
        return List.of(found);
      }
      if (name.equalsIgnoreCase(SUM)) {
        return numeric;
      }
      throw table.problem(
          "no column of rates is called " + Field.quote(name) + "; " + Nearest.hint(name, names));
    }
    int named = table.column("rate", "value");
    if (numeric.size() > 1 && !numeric.contains(named)) {
      throw table.problem(
          "several columns hold numbers (%s); choose with {csv: FILE, column: NAME}, or add them up with column: sum"
              .formatted(String.join(", ", names.subList(0, Math.min(names.size(), 10)))));
    }
    return numeric.size() == 1 ? numeric : List.of(named);
  }

  /**
   * What a name such as {@code BytesInPerSec} or {@code rate (MB/s)} says; else records a second.
   */
  private Level unitInHeader(int column) {
    String name = table.columnName(column);
    // Labels, as in {topic="gb-orders"}, say nothing of the unit.
    String metric = name.replaceAll("\\{.*}", "");
    if (metric.endsWith("_total") && !metric.contains("rate")) {
      throw table.problem(
          Field.quote(name)
              + " looks like a counter; export its rate, or state the unit if it is one");
    }
    String words = metric.replaceAll("(?<=[a-z]{2})(?=[A-Z])|_", " ");
    Matcher per = PER_TIME.matcher(words);
    double seconds = per.find() ? Quantity.TIME.parse("1" + per.group(1)) / SECOND : 1;
    Matcher data = DATA_UNIT.matcher(words);
    if (!data.find()) {
      return new Level(1 / seconds, false);
    }
    String unit =
        data.group(1)
            .replaceAll("(?i)(?<=^[kmg])(ilo|ega|iga)", "")
            .replaceAll("(?i)bytes?", "B")
            .replaceAll("(?i)bits", "bit");
    Level level =
        Level.parse("1" + unit + (unit.matches("(?i).*ps") ? "" : "/s"))
            .orElseThrow(
                () ->
                    table.problem(
                        "the unit of "
                            + Field.quote(name)
                            + " is unclear; state it with {csv: FILE, unit: MB/s} or the like"));
    return new Level(level.perSecond() / seconds, true);
  }

  private @Nullable Level sum(Table.Row row, Map<Integer, Level> units) {
    Level sum = null;
    for (Map.Entry<Integer, Level> entry : units.entrySet()) {
      int column = entry.getKey();
      NumberColumn.Cell cell = table.amount(row, column);
      if (!Double.isNaN(cell.number())) {
        Level unit = unit(row, column, cell.unit(), entry.getValue());
        double perSecond = cell.number() * unit.perSecond() + (sum == null ? 0 : sum.perSecond());
        if (cell.number() < 0 || perSecond > Level.MOST_PER_SECOND) {
          throw table.problem(
              row,
              column,
              "expected a rate from 0 to 1e13, found " + Field.quote(row.cell(column)));
        }
        if (sum != null && sum.inBytes() != unit.inBytes()) {
          throw table.problem(row, column, "can't add bytes to records");
        }
        sum = new Level(perSecond, unit.inBytes());
      }
    }
    return sum;
  }

  private Level unit(Table.Row row, int column, String written, Level plain) {
    Matcher count = COUNT_UNIT.matcher(written);
    if (count.matches()) {
      double factor = count.group(1) != null ? 1e3 : count.group(2) != null ? 1e6 : 1;
      return new Level(factor * plain.perSecond(), plain.inBytes());
    }
    // Grafana shows a rate of bytes as a size, unless its panel says otherwise.
    return Level.parse("1 " + written)
        .or(() -> Level.parse("1 " + written + "/s"))
        .orElseThrow(
            () ->
                table.problem(
                    row,
                    column,
                    "expected "
                        + Level.TYPE.expected()
                        + ", found "
                        + Field.quote(row.cell(column))));
  }
}
