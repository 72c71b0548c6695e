package org.partisim.experiments.scenario;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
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
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.model.profile.Quantity;

/** The times of a traffic table: dates, clock times, epoch times, or time from the start. */
public final class TimeColumn {
  /** What a scenario can say of times that could be read in several ways. */
  public enum Kind {
    NS,
    US,
    MS,
    S,
    MIN,
    H,
    D,
    HHMM,
    HHMMSS,
    DAY_FIRST,
    MONTH_FIRST;

    private OptionalDouble nanos() {
      return Quantity.TIME.tryParse("1" + name());
    }
  }

  private static final String KEY = "time, such as s, ms, min, d or hhmm";
  private static final Pattern NAME =
      Pattern.compile(
          "(?i)(.*[\\W_])?(time|timestamp|datetime|date|ts|t|epoch|elapsed|seconds?|minutes?|hours?)([\\W_].*)?");
  private static final Pattern RATE_NAME = Pattern.compile("(?i).*(/|per[\\W_]).*");
  private static final Pattern UNIT_IN_NAME =
      Pattern.compile(
          "(?i)(?<![a-z])(ns|us|ms|millis|s|secs?|seconds?|mins?|minutes?|h|hours?|days?)(?![a-z])");
  private static final Pattern DATE_DIGITS =
      Pattern.compile(
          "(199\\d|20\\d\\d)(0[1-9]|1[012])(0[1-9]|[12]\\d|3[01])(?:[T _-]?([01]\\d|2[0-3]):?([0-5]\\d)?:?([0-5]\\d)?Z?)?");
  private static final Pattern CLOCK_DIGITS = Pattern.compile("([01]?\\d|2[0-3])([0-5]\\d){1,2}");

  /** Epoch seconds from 2001 to 2096. Each finer unit is a thousand times higher. */
  private static final Range<Double> EPOCH_SECONDS = Range.closed(1e9, 4e9);

  /** The days that a spreadsheet counts for the dates from 1982 to 2064. */
  private static final Range<Double> SERIAL_DATES = Range.closed(30_000.0, 60_000.0);

  private final Table table;
  private final List<Table.Row> rows;
  private final int column;

  /** The column of the day, if that of the time holds only the clock; else -1. */
  private final int dayColumn;

  private final List<Doubt> doubts = new ArrayList<>();

  /** From the earliest time, by the row's line. */
  private final long[] nanos;

  TimeColumn(Table table, List<Table.Row> rows, Optional<Kind> stated) {
    this.table = table;
    this.rows = rows;
    Table.Row first = rows.get(0);
    List<Integer> filled =
        IntStream.range(0, first.cells().size())
            .filter(i -> !first.cell(i).isEmpty())
            .boxed()
            .toList();
    List<Integer> dated = filled.stream().filter(i -> Moments.looksLikeOne(first.cell(i))).toList();
    List<Integer> named = filled.stream().filter(this::isNamedAsTime).toList();
    // A clock beside a date is the time, and the date gives its day.
    int day =
        Stream.concat(
                dated.stream(),
                named.stream()
                    .filter(
                        i ->
                            first.cell(i).length() == 8
                                && DATE_DIGITS.matcher(first.cell(i)).matches()))
            .filter(i -> !Moments.isClock(first.cell(i)))
            .findFirst()
            .orElse(-1);
    Optional<Integer> clock =
        dated.stream()
            .filter(i -> Moments.isClock(first.cell(i)))
            .findFirst()
            .or(() -> named.stream().filter(i -> i != day && isClockDigits(stated)).findFirst());
    column =
        clock.orElseGet(
            () -> Stream.of(dated, named, filled).flatMap(List::stream).findFirst().orElseThrow());
    dayColumn = clock.isPresent() ? day : -1;
    long[] byRow = read(stated);
    nanos = new long[rows.get(rows.size() - 1).line() + 1];
    for (int i = 0; i < byRow.length; i++) {
      nanos[rows.get(i).line()] = byRow[i];
    }
  }

  private static boolean isClockDigits(Optional<Kind> stated) {
    return stated.filter(kind -> kind == Kind.HHMM || kind == Kind.HHMMSS).isPresent();
  }

  private boolean isNamedAsTime(int index) {
    String name = table.columnName(index);
    return NAME.matcher(name).matches() && !RATE_NAME.matcher(name).matches();
  }

  boolean includes(int index) {
    return index == column || index == dayColumn;
  }

  BadInputException problem(Table.Row row, String message) {
    return table.problem(row, column, message);
  }

  /** A row's time from the earliest. */
  long nanos(Table.Row row) {
    return nanos[row.line()];
  }

  List<Doubt> doubts() {
    return doubts;
  }

  private long[] read(Optional<Kind> stated) {
    if (isClockDigits(stated)) {
      int digits = stated.orElseThrow() == Kind.HHMM ? 4 : 6;
      return fromDates(
          stated,
          row ->
              withDay(
                  row,
                  Strings.padStart(row.cell(column), digits, '0')
                      .replaceAll("(?<=\\G..)(?=.)", ":")));
    }
    if (table.columnName(column).matches("(?i).*(?<![h:])\\bmm?:ss\\b.*")
        && Moments.isClock(rows.get(0).cell(column))) {
      return fromDates(stated, row -> "0:" + Strings.padStart(row.cell(column), 5, '0'));
    }
    OptionalDouble unit = stated.map(Kind::nanos).orElse(OptionalDouble.empty());
    if (Moments.looksLikeOne(rows.get(0).cell(column))
        || (unit.isEmpty()
            && rows.stream().allMatch(row -> DATE_DIGITS.matcher(row.cell(column)).matches()))) {
      return fromDates(stated, row -> withDay(row, punctuated(row.cell(column))));
    }
    return fromEarliest(numbers(unit.orElseGet(this::plainUnitNanos)));
  }

  private String withDay(Table.Row row, String time) {
    return dayColumn < 0 ? time : punctuated(row.cell(dayColumn)) + " " + time;
  }

  /** Writes 202601310930 as 2026-01-31 09:30:00, and leaves other texts as they are. */
  private static String punctuated(String text) {
    Matcher digits = DATE_DIGITS.matcher(text);
    if (!digits.matches()) {
      return text;
    }
    return digits.replaceFirst(
        digits.group(4) == null
            ? "$1-$2-$3"
            : "$1-$2-$3 $4:"
                + (digits.group(5) == null ? "00" : "$5")
                + (digits.group(6) == null ? "" : ":$6"));
  }

  /** 01/02/2026 is either of two days, which matters only if the readings space the rows apart. */
  private long[] fromDates(Optional<Kind> stated, Function<Table.Row, String> text) {
    List<long[]> readings = new ArrayList<>();
    List<Map.Entry<Integer, BadInputException>> failures = new ArrayList<>();
    String first = text.apply(rows.get(0));
    for (boolean dayFirst :
        stated.isEmpty() && Moments.hasTwoReadings(first)
            ? List.of(true, false)
            : List.of(!stated.equals(Optional.of(Kind.MONTH_FIRST)))) {
      List<Instant> instants = new ArrayList<>();
      try {
        readDates(text, dayFirst, instants);
        readings.add(fromEarliest(instants));
      } catch (BadInputException e) {
        failures.add(Map.entry(instants.size(), e));
      }
    }
    if (readings.isEmpty()) {
      throw requireNonNull(Collections.max(failures, Map.Entry.comparingByKey()).getValue());
    }
    if (!Arrays.equals(readings.get(0), readings.get(readings.size() - 1))) {
      throw problem(
          rows.get(0),
          Field.quote(first)
              + " could have the day or the month first; set time to day-first or month-first");
    }
    return readings.get(0);
  }

  private void readDates(
      Function<Table.Row, String> texts, boolean dayFirst, List<Instant> instants) {
    boolean clockOnly = Moments.isClock(texts.apply(rows.get(0)));
    for (Table.Row row : rows) {
      String text = texts.apply(row);
      try {
        if (Moments.isClock(text) != clockOnly) {
          throw problem(row, "expected a time like the first row's, found " + Field.quote(text));
        }
        Instant instant = Moments.parse(text, dayFirst);
        instants.add(
            clockOnly && !instants.isEmpty()
                ? afterMidnights(instant, instants.get(instants.size() - 1))
                : instant);
      } catch (DateTimeException e) {
        throw problem(
            row, "expected a time such as 2026-01-31T09:30:00Z, found " + Field.quote(text));
      }
    }
  }

  /** A clock that goes back by more than half a day has passed midnight. */
  private static Instant afterMidnights(Instant clock, Instant previous) {
    return clock.plus(
        Duration.ofDays(Math.max(0, Duration.between(clock, previous).plusHours(11).toDays())));
  }

  private List<Instant> numbers(double plainUnit) {
    List<Instant> instants = new ArrayList<>();
    for (Table.Row row : rows) {
      NumberColumn.Cell cell = table.amount(row, column);
      double unit =
          cell.unit().isEmpty()
              ? plainUnit
              : Quantity.TIME.tryParse("1 " + cell.unit()).orElse(Double.NaN);
      if (!(Math.abs(cell.number() * unit) < Long.MAX_VALUE)) {
        throw problem(row, "expected a time, found " + Field.quote(row.cell(column)));
      }
      // A date as a fraction of days is good to a second at best.
      int digits = unit == Kind.D.nanos().orElseThrow() ? -9 : 0;
      BigDecimal exact = BigDecimal.valueOf(cell.number()).multiply(BigDecimal.valueOf(unit));
      instants.add(
          Instant.EPOCH.plusNanos(exact.setScale(digits, RoundingMode.HALF_EVEN).longValue()));
    }
    return instants;
  }

  /** The unit of plain numbers, if their size or the column's name gives it; else a doubt. */
  private double plainUnitNanos() {
    Table.Row first = rows.get(0);
    double start = table.amount(first, column).number();
    for (Kind kind : List.of(Kind.S, Kind.MS, Kind.US, Kind.NS)) {
      if (EPOCH_SECONDS.contains(start * kind.nanos().orElseThrow() / 1e9)) {
        return kind.nanos().orElseThrow();
      }
    }
    String name = table.columnName(column);
    Matcher named = UNIT_IN_NAME.matcher(name);
    boolean clock = rows.stream().allMatch(row -> CLOCK_DIGITS.matcher(row.cell(column)).matches());
    if (clock && rows.stream().anyMatch(row -> row.cell(column).startsWith("0"))) {
      throw problem(first, "these look like clock times; set time to hhmm or hhmmss, or to s");
    }
    if (named.find()) {
      return Quantity.TIME.parse("1" + named.group(1));
    }
    if (SERIAL_DATES.contains(start)) {
      if (rows.stream().allMatch(row -> table.amount(row, column).number() % 1 == 0)) {
        throw problem(first, "could be seconds or a spreadsheet's dates; set time to s or d");
      }
      return Kind.D.nanos().orElseThrow();
    }
    if (rows.stream()
        .map(row -> table.amount(row, column))
        .anyMatch(cell -> cell.unit().isEmpty() && cell.number() != 0)) {
      boolean dottedClock =
          start >= 1
              && rows.stream().allMatch(row -> row.cell(column).matches("[012]?\\d\\.[0-5]\\d"));
      boolean millis =
          rows.size() > 2 && rows.stream().allMatch(row -> row.cell(column).matches("0|\\d+000"));
      boolean calendar = name.matches("(?i).*(date(?!.?time)|week|month|year).*");
      doubts.add(
          new Doubt(
              "column " + Field.quote(name) + " doesn't name its unit of time",
              "seconds",
              KEY,
              clock || calendar || dottedClock || millis));
    }
    return Kind.S.nanos().orElseThrow();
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
