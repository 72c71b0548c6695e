package org.partisim.experiments.results;

import com.google.common.collect.ImmutableList;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;

/** A numeric column of {@code runs.csv} and {@code summary.csv}. */
public record Column(Metric metric, boolean steady) {
  /** In file order: each metric, then the {@code steady_} twins. */
  public static final ImmutableList<Column> ALL = all();

  private static ImmutableList<Column> all() {
    ImmutableList.Builder<Column> columns = ImmutableList.builder();
    for (Metric metric : Metric.values()) {
      columns.add(new Column(metric, false));
    }
    for (Metric metric : Metric.values()) {
      if (metric.kind() == Metric.Kind.RATE) {
        columns.add(new Column(metric, true));
      }
    }
    return columns.build();
  }

  public static Column named(String name) {
    for (Column column : ALL) {
      if (column.name().equals(name)) {
        return column;
      }
    }
    throw new IllegalArgumentException("no result column '" + name + "'");
  }

  public String name() {
    return steady ? "steady_" + metric.column() : metric.column();
  }

  /** This column's value in a run, or NaN if it is absent. */
  double of(RunResult result) {
    return (steady ? result.steady() : result.metrics()).getOrDefault(metric, Double.NaN);
  }
}
