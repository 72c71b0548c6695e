package org.partisim.experiments.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.math.BigDecimal;
import java.util.stream.IntStream;
import org.partisim.experiments.results.Column;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Metric;

/**
 * A numeric column of the summary, with the name and unit under which people read it.
 *
 * @param name as it reads inside a sentence
 * @param heading short enough for a table
 */
record Measure(int slot, String name, String heading, String unit) {
  /** A measure for each of {@link Column#ALL}, where {@link #slot} is its index. */
  static final ImmutableList<Measure> ALL =
      IntStream.range(0, Column.ALL.size())
          .mapToObj(Measure::ofSlot)
          .collect(ImmutableList.toImmutableList());

  private static final ImmutableMap<String, Measure> BY_COLUMN =
      Maps.uniqueIndex(ALL, Measure::column);

  private static Measure ofSlot(int slot) {
    Column column = Column.ALL.get(slot);
    Metric metric = column.metric();
    return new Measure(
        slot,
        (column.steady() ? "steady " : "") + metric.label(),
        metric.heading(),
        metric.unit().symbol());
  }

  static Measure of(Metric metric) {
    return ALL.get(metric.ordinal());
  }

  static Measure named(String column) {
    return requireNonNull(BY_COLUMN.get(column), column);
  }

  /** The same measure up to the first event, or this one if it has no such twin. */
  Measure steadyTwin() {
    return ALL.stream()
        .filter(other -> other.steady() && other.metric() == metric())
        .findFirst()
        .orElse(this);
  }

  Metric metric() {
    return Column.ALL.get(slot).metric();
  }

  /** Whether it covers only the time before the first event. */
  boolean steady() {
    return Column.ALL.get(slot).steady();
  }

  String column() {
    return Column.ALL.get(slot).name();
  }

  /** The name as a caption. */
  String title() {
    return Words.capitalised(name.replace("number of ", ""));
  }

  /** "p99 produce latency of at most 50 ms". */
  static String goal(Goal goal) {
    Measure measure = named(goal.column());
    String name = measure.name().replace("number of ", "");
    if (measure.unit().isEmpty() && goal.isMet(0) && !goal.isMet(Double.MIN_VALUE)) {
      return "no " + name;
    }
    String comparison =
        switch (goal.comparison()) {
          case AT_MOST -> " of at most ";
          case AT_LEAST -> " of at least ";
          case BELOW -> " below ";
          case ABOVE -> " above ";
          case EQUAL -> " of ";
        };
    return name + comparison + measure.exactPhrase(goal.limit());
  }

  boolean isLatency() {
    return metric().name().contains("LATENCY");
  }

  boolean isThroughput() {
    return metric().kind() == Metric.Kind.RATE && (unit.equals("MB/s") || unit.equals("records/s"));
  }

  /** Converts a value of the column into {@link #unit}. */
  double inUnit(double value) {
    if (unit.equals("s") && metric().name().endsWith("_MS")) {
      return value / 1000;
    }
    return unit.equals("%") ? 100 * value : value;
  }

  /** A measure in milliseconds, to be charted in seconds. */
  Measure inSeconds() {
    return new Measure(slot, name, heading, "s");
  }

  /** The value for a table whose heading has the unit; empty for NaN. */
  String cell(double value) {
    return Double.isNaN(value) ? "" : Numbers.whole(inUnit(value));
  }

  /** As {@link #phrase}, but with every digit, for a limit that a user stated. */
  String exactPhrase(double value) {
    boolean loses = BigDecimal.valueOf(value).stripTrailingZeros().precision() > 3;
    return loses ? (Csv.format(inUnit(value)) + " " + unit).strip() : phrase(value);
  }

  /** The value with a unit that suits its size, for a sentence. */
  String phrase(double value) {
    return switch (unit) {
      case "ms" -> Numbers.duration(value);
      case "%" -> Numbers.rounded(inUnit(value)) + "%";
      case "USD" -> "$" + Numbers.whole(value);
      case "" -> Numbers.whole(value);
      case "records" -> Numbers.rounded(value) + (value == 1 ? " record" : " records");
      default -> Numbers.rounded(value) + " " + unit;
    };
  }
}
