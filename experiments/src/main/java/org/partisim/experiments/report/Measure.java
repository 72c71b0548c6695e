package org.partisim.experiments.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.ResultPath;
import org.partisim.experiments.scenario.Scope;
import org.partisim.experiments.text.Amounts;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Unit;

/**
 * A figure that every point has, with the name and unit under which people read it.
 *
 * @param slot where a {@link PointResult} holds it: a column's index, or one after those for a goal
 * @param name as it reads inside a sentence
 * @param heading short enough for a table
 */
record Measure(int slot, ResultPath path, String name, String heading, String unit) {
  private static final ImmutableMap<String, Integer> MILLISECONDS_IN =
      ImmutableMap.of("ms", 1, "s", 1_000, "min", 60_000, "h", 3_600_000);

  static Measure of(Column column) {
    Metric metric = column.metric();
    return new Measure(
        column.index(),
        ResultPath.of(column),
        metric.label(),
        GoalText.heading(ResultPath.of(column)),
        metric.unit().symbol());
  }

  static Measure of(Metric metric) {
    return of(Column.of(metric));
  }

  /**
   * The figure that a goal is judged on.
   *
   * @param several whether the scenario has several topics or groups, of which one is the slowest
   */
  static Measure ofGoal(List<Goal> goals, int index, boolean several) {
    ResultPath path = goals.get(index).path();
    Measure plain = of(path.column());
    if (path.scope() == Scope.CLUSTER && !path.column().isLatency()) {
      return plain;
    }
    boolean worst = several && goals.get(index).holdsForEach();
    return new Measure(
        Column.ALL.size() + index,
        path,
        worst ? "worst " + plain.name : GoalText.figure(path),
        worst ? "Worst " + Words.continued(plain.heading) : GoalText.heading(path),
        plain.unit);
  }

  Metric metric() {
    return path.metric();
  }

  Column column() {
    return path.column();
  }

  /** "before the first event", or nothing for a figure of the whole run. */
  String phase() {
    return column().phase() == Column.Phase.WHOLE ? "" : GoalText.phase(column().phase());
  }

  /** The name as a caption. */
  String title() {
    return Words.capitalised(name.replace("number of ", ""));
  }

  boolean isJudgedBy(Goal goal) {
    return goal.path().equals(path);
  }

  boolean isLatency() {
    return column().isLatency();
  }

  boolean isThroughput() {
    return metric().kind() == Metric.Kind.RATE && (unit.equals("MB/s") || unit.equals("records/s"));
  }

  /** Converts a value of the column into {@link #unit}. */
  double inUnit(double value) {
    if (metric().unit() == Unit.MILLISECONDS) {
      return value / requireNonNull(MILLISECONDS_IN.get(unit));
    }
    return metric().unit() == Unit.SHARE ? 100 * value : value;
  }

  /**
   * The same in the largest unit of time that a value in milliseconds has one of, if it is a time.
   */
  Measure inUnitFor(double milliseconds) {
    String largest = unit;
    for (Map.Entry<String, Integer> each : MILLISECONDS_IN.entrySet()) {
      if (metric().unit() == Unit.MILLISECONDS && milliseconds >= each.getValue()) {
        largest = each.getKey();
      }
    }
    return new Measure(slot, path, name, heading, largest);
  }

  /** The value with a unit that suits its size, for a sentence. */
  String phrase(double value) {
    return isMachineTime() ? Numbers.rounded(value) + " h" : Amounts.phrase(metric().unit(), value);
  }

  /** Many processes' hours added up would read as the run's length if they were given in days. */
  private boolean isMachineTime() {
    return metric() == Metric.CONSUMER_HOURS || metric() == Metric.BROKER_HOURS;
  }
}
