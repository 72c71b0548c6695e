package org.partisim.experiments.scenario;

import static org.partisim.core.Time.SECOND;

import com.google.common.collect.Range;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.model.profile.Quantity;

/** The times of a traffic table: dates, clock times, epoch times, or time from the start. */
final class TimeColumn {
  private static final Pattern NAME =
      Pattern.compile(
          "(?i)(.*[\\W_])?(time|timestamp|datetime|date|ts|t|epoch|elapsed|seconds?|minutes?|hours?)([\\W_].*)?");
  private static final Pattern RATE_NAME = Pattern.compile("(?i).*(/|per[\\W_]).*");
  private static final Pattern UNIT_IN_NAME =
      Pattern.compile(
          "(?i)(?<![a-z])(ns|us|ms|millis|s|secs?|seconds?|mins?|minutes?|h|hours?|days?)(?![a-z])");

  /** Epoch seconds since 1973. Each finer unit starts a thousand times higher. */
  private static final double FIRST_EPOCH = 1e8;

  /** The days that a spreadsheet counts for the dates from 1982 to 2064. */
  private static final Range<Double> SERIAL_DATES = Range.closed(30_000.0, 60_000.0);

  private final Table table;
  private final List<Table.Row> rows;
  private final int column;

  /** The column of the day, if that of the time holds only the clock; else -1. */
  private final int dayColumn;

  TimeColumn(Table table, List<Table.Row> rows) {
    this.table = table;
    this.rows = rows;
    Table.Row first = rows.get(0);
    List<Integer> filled =
        IntStream.range(0, first.cells().size())
            .filter(i -> !first.cell(i).isEmpty())
            .boxed()
            .toList();
    List<Integer> dated = filled.stream().filter(i -> Moments.looksLikeOne(first.cell(i))).toList();
    Optional<Integer> clock =
        dated.stream().filter(i -> Moments.isClock(first.cell(i))).findFirst();
    this.column =
        clock
            .or(() -> dated.stream().findFirst())
            .or(
                () ->
                    IntStream.range(0, table.header().size())
                        .boxed()
                        .filter(this::isNamedAsTime)
                        .findFirst())
            .orElse(filled.get(0));
    this.dayColumn =
        clock.isEmpty()
            ? -1
            : dated.stream().filter(i -> !Moments.isClock(first.cell(i))).findFirst().orElse(-1);
  }

  private boolean isNamedAsTime(int index) {
    String name = table.header().get(index);
    return NAME.matcher(name).matches() && !RATE_NAME.matcher(name).matches();
  }

  boolean includes(int index) {
    return index == column || index == dayColumn;
  }

  BadInputException problem(Table.Row row, String message) {
    return table.problem(row, column, message);
  }

  /** Each row's time from the earliest. */
  long[] nanos() {
    return Moments.looksLikeOne(rows.get(0).cell(column)) ? fromDates() : fromEarliest(numbers());
  }

  /** 01/02/2026 is either of two days, which matters only if the readings space the rows apart. */
  private long[] fromDates() {
    List<long[]> readings = new ArrayList<>();
    List<Map.Entry<Integer, BadInputException>> failures = new ArrayList<>();
    boolean twoWays = Moments.hasTwoReadings(text(rows.get(0)));
    for (boolean dayFirst : twoWays ? List.of(true, false) : List.of(true)) {
      List<Instant> instants = new ArrayList<>();
      try {
        readDates(dayFirst, instants);
        readings.add(fromEarliest(instants));
      } catch (BadInputException e) {
        failures.add(Map.entry(instants.size(), e));
      }
    }
    if (readings.isEmpty()) {
      throw Collections.max(failures, Map.Entry.comparingByKey()).getValue();
    }
    if (!Arrays.equals(readings.get(0), readings.get(readings.size() - 1))) {
      throw problem(
          rows.get(0),
          Field.quote(text(rows.get(0)))
              + " could have the day or the month first; write dates as 2026-01-31");
    }
    return readings.get(0);
  }

  private String text(Table.Row row) {
    return (row.cell(dayColumn) + " " + row.cell(column)).strip();
  }

  private void readDates(boolean dayFirst, List<Instant> instants) {
    boolean clockOnly = Moments.isClock(text(rows.get(0)));
    for (Table.Row row : rows) {
      try {
        if (Moments.isClock(text(row)) != clockOnly) {
          throw problem(
              row, "expected a time like the first row's, found " + Field.quote(text(row)));
        }
        Instant instant = Moments.parse(text(row), dayFirst);
        instants.add(
            clockOnly && !instants.isEmpty()
                ? afterMidnights(instant, instants.get(instants.size() - 1))
                : instant);
      } catch (DateTimeException e) {
        throw problem(
            row, "expected a time such as 2026-01-31T09:30:00Z, found " + Field.quote(text(row)));
      }
    }
  }

  /** A clock that goes back by more than half a day has passed midnight. */
  private static Instant afterMidnights(Instant clock, Instant previous) {
    return clock.plus(
        Duration.ofDays(Math.max(0, Duration.between(clock, previous).plusHours(11).toDays())));
  }

  private List<Instant> numbers() {
    double plainUnit = plainUnitNanos();
    List<Instant> instants = new ArrayList<>();
    for (Table.Row row : rows) {
      NumberColumn.Cell cell = table.amount(row, column);
      OptionalDouble unit =
          cell.unit().isEmpty()
              ? OptionalDouble.of(plainUnit)
              : Quantity.TIME.tryParse("1 " + cell.unit());
      if (unit.isEmpty() || !(Math.abs(cell.number() * unit.getAsDouble()) < Long.MAX_VALUE)) {
        throw problem(row, "expected a time, found " + Field.quote(row.cell(column)));
      }
      // A date as a fraction of days is good to a second at best.
      int digits = cell.unit().isEmpty() && isSerialDate() ? -9 : 0;
      BigDecimal nanos =
          BigDecimal.valueOf(cell.number()).multiply(BigDecimal.valueOf(unit.getAsDouble()));
      instants.add(
          Instant.EPOCH.plusNanos(nanos.setScale(digits, RoundingMode.HALF_EVEN).longValue()));
    }
    return instants;
  }

  private boolean isSerialDate() {
    return SERIAL_DATES.contains(table.amount(rows.get(0), column).number())
        && !UNIT_IN_NAME.matcher(table.columnName(column)).find();
  }

  private double plainUnitNanos() {
    double first = table.amount(rows.get(0), column).number();
    Matcher named = UNIT_IN_NAME.matcher(table.columnName(column));
    if (named.find()) {
      return Quantity.TIME.parse("1" + named.group(1));
    }
    if (isSerialDate()) {
      if (rows.stream()
          .mapToDouble(row -> table.amount(row, column).number())
          .allMatch(time -> time == Math.rint(time))) {
        throw problem(
            rows.get(0),
            "could be seconds or a spreadsheet's dates; call the column time_s, or write dates as 2026-01-31");
      }
      return Duration.ofDays(1).toSeconds() * (double) SECOND;
    }
    double unit = SECOND;
    for (double next = FIRST_EPOCH * 1000; first >= next && unit > 1; next *= 1000) {
      unit /= 1000;
    }
    return unit;
  }

  private long[] fromEarliest(List<Instant> instants) {
    Instant earliest = Collections.min(instants);
    Instant latest = Collections.max(instants);
    if (Duration.between(earliest, latest).compareTo(Duration.ofDays(Limits.DAYS)) > 0) {
      throw problem(
          rows.get(instants.indexOf(latest)),
          "is more than the limit of %d days after line %d"
              .formatted(Limits.DAYS, rows.get(instants.indexOf(earliest)).line()));
    }
    return instants.stream()
        .mapToLong(instant -> Duration.between(earliest, instant).toNanos())
        .toArray();
  }
}
