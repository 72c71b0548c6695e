package org.partisim.experiments.scenario;

import static org.partisim.core.Time.SECOND;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.RateUnit.Counted;
import org.partisim.experiments.scenario.RateUnit.Form;
import org.partisim.experiments.scenario.tree.Field;

/** Turns the numbers in one column of a traffic table into rates per second. */
final class RateColumn {
  private static final String UNIT_KEY = "unit, such as /s, /min, k/s or MB/s";
  private static final String COUNTER_KEY = "counter: true for a running total, or " + UNIT_KEY;

  private static final Pattern NOT_RECORDS =
      Pattern.compile(
          "(?i)\\b(throughput|network|bandwidth|ingress|egress|octets?|size|volume|lag)\\b");

  private final Table table;
  private final int column;
  private final String name;
  private final RateUnit plain;
  private final TrafficTable.Stated stated;
  private final Map<String, RateUnit> bySuffix = new HashMap<>();

  /**
   * @param name the column's name, and that of the series if it has one
   */
  RateColumn(Table table, int column, String name, TrafficTable.Stated stated) {
    this.table = table;
    this.column = column;
    this.name = name;
    this.stated = stated;
    RateUnit named = RateUnit.of(name);
    this.plain = stated.unit().map(unit -> unit.statedFor(named)).orElse(named);
  }

  /** The rates in these rows, at these times; empty if every cell is a gap. */
  Optional<TrafficTable.Rates> read(String series, List<Table.Row> rows, TimeColumn times) {
    NavigableMap<Long, Double> points = new TreeMap<>();
    RateUnit unit = null;
    for (Table.Row row : rows) {
      NumberColumn.Cell cell = table.amount(row, column);
      if (Double.isNaN(cell.number())) {
        continue;
      }
      RateUnit own = unitOf(row, cell);
      double value = cell.number() * own.size() / period(own);
      if (cell.number() < 0 || cell.number() > Long.MAX_VALUE) {
        throw table.problem(
            row, column, "expected a rate from 0 up, found " + Field.quote(row.cell(column)));
      }
      unit = value == 0 ? unit : agreed(unit, own, row);
      Double earlier = points.put(times.nanos(row), value);
      if (earlier != null && earlier != value) {
        throw times.problem(
            row,
            "this time already has another rate; export one series, in UTC, with times in full");
      }
    }
    return points.isEmpty()
        ? Optional.empty()
        : Optional.of(rates(series, TimeSeries.of(points), unit == null ? plain : unit));
  }

  private static double period(RateUnit unit) {
    return Double.isNaN(unit.seconds()) ? 1 : unit.seconds();
  }

  private RateUnit unitOf(Table.Row row, NumberColumn.Cell cell) {
    if (cell.unit().isEmpty()) {
      return plain;
    }
    return bySuffix.computeIfAbsent(
        cell.unit(),
        suffix ->
            RateUnit.only(suffix)
                .orElseThrow(
                    () ->
                        table.problem(
                            row,
                            column,
                            "expected %s, found %s"
                                .formatted(Level.TYPE.expected(), Field.quote(row.cell(column)))))
                .within(plain));
  }

  /** Of the units in one column, the one that leaves most open. */
  private RateUnit agreed(@Nullable RateUnit sofar, RateUnit own, Table.Row row) {
    if (sofar != null && sofar.inBytes() != own.inBytes()) {
      throw table.problem(row, column, "the column has both bytes and records; set " + UNIT_KEY);
    }
    return sofar == null || own.equals(plain) ? own : sofar;
  }

  private TrafficTable.Rates rates(String series, TimeSeries values, RateUnit unit) {
    boolean counter = stated.counter().orElse(unit.form() == Form.RUNNING_TOTAL);
    if (unit.form() == Form.OBSCURE) {
      throw table.problem("the unit of " + Field.quote(name) + " is unclear; set " + UNIT_KEY);
    }
    // A total falls only when a broker restarts, and a rate falls about as often as it rises.
    boolean grows = values.size() > 1 && values.falls() <= values.size() / 20;
    if (stated.counter().isEmpty()
        && (unit.form() == Form.LIKELY_TOTAL
            || (counter && (!grows || unit.counted() == Counted.UNSAID)))) {
      throw table.problem(Field.quote(name) + " is named like a running total; set " + COUNTER_KEY);
    }
    if (counter && values.size() < 2) {
      throw table.problem("a running total needs two rows or more to give a rate");
    }
    TimeSeries rates = counter ? values.times(period(unit)).growth() : values;
    if (rates.peak() > Level.MOST_PER_SECOND) {
      throw table.problem(Field.quote(name) + " has a rate above the limit of 1e13 a second");
    }
    return new TrafficTable.Rates(
        table.columnName(column),
        series,
        rates,
        unit.counted() == Counted.UNSAID ? Counted.RECORDS : unit.counted(),
        unit.describe(counter),
        counter ? List.of() : doubts(values, unit));
  }

  private List<Doubt> doubts(TimeSeries values, RateUnit unit) {
    List<Doubt> doubts = new ArrayList<>();
    String reading = unit.describe(false);
    boolean everySecond = values.size() > 1 && values.spanNanos() == (values.size() - 1) * SECOND;
    boolean noPeriod = Double.isNaN(unit.seconds()) && !everySecond;
    String column = "column " + Field.quote(name);
    if (unit.form() == Form.SUMMED || (noPeriod && unit.counted() != Counted.UNSAID)) {
      doubts.add(
          new Doubt(
              column + " may hold a rate, an amount for each row or a running total",
              reading,
              COUNTER_KEY,
              true));
    } else if (unit.counted() == Counted.UNSAID
        && growsLikeATotal(values)
        && stated.counter().isEmpty()) {
      doubts.add(new Doubt(column + " grows like a running total", reading, COUNTER_KEY, true));
    } else if (unit.counted() == Counted.UNSAID) {
      doubts.add(
          new Doubt(
              column + " doesn't name its unit", reading, UNIT_KEY, hintsAtAnotherUnit(unit)));
    }
    return doubts;
  }

  /**
   * A total never falls. It either creeps up from a large value, or rises for longer than a rate
   * does.
   */
  private boolean growsLikeATotal(TimeSeries values) {
    double first = values.value(0);
    boolean creeps = values.size() > 2 && first >= 1e5 && values.last() < 1.5 * first;
    boolean keepsRising = values.size() >= 10 && !name.equalsIgnoreCase("rate");
    return values.falls() == 0 && values.last() > first && (creeps || keepsRising);
  }

  private boolean hintsAtAnotherUnit(RateUnit unit) {
    RateUnit ofTitle = RateUnit.of(table.title());
    return ofTitle.inBytes()
        || (ofTitle.counted() == Counted.RECORDS && ofTitle.seconds() > 1)
        || NOT_RECORDS.matcher(unit.unread()).find()
        // Something in brackets is meant as a unit, and it wasn't understood.
        || unit.unread().matches("[^(\\[]*[(\\[][^(\\[]*\\w[^(\\[]*[)\\]]");
  }
}
