package org.partisim.experiments.report;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.partisim.model.result.TimeStep.Series;

/** One run's time series, thinned to a number of steps that a chart can show. */
final class Timeline {
  private static final ImmutableList<Series> SERIES = ImmutableList.copyOf(Series.values());
  private static final ImmutableList<String> COLUMNS =
      SERIES.stream().map(Series::column).collect(ImmutableList.toImmutableList());

  private final int maxSteps;
  private final List<Row> rows = new ArrayList<>();

  Timeline(int maxSteps) {
    this.maxSteps = maxSteps;
  }

  void add(Row row) {
    rows.add(row);
  }

  /** The series that have values, by column, with "time_s" and each broker's "leaders". */
  Map<String, Object> data() {
    int merged = Math.max(1, IntMath.divide(rows.size(), maxSteps, RoundingMode.UP));
    List<List<Row>> steps = Lists.partition(rows, merged);
    List<Row> ends = steps.stream().map(step -> step.get(step.size() - 1)).toList();
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("merged", merged);
    data.put("time_s", ends.stream().mapToDouble(row -> row.number("time_s")).toArray());
    for (String column : COLUMNS) {
      double[] values = new double[steps.size()];
      Arrays.setAll(values, step -> merge(steps.get(step), column));
      if (Arrays.stream(values).anyMatch(value -> value > 0)) {
        data.put(column, values);
      }
    }
    data.put("leaders", leaders(ends));
    return data;
  }

  /** Averages rates and means, and keeps the extreme of anything else, so that no spike is lost. */
  private static double merge(List<Row> step, String column) {
    if (step.size() == 1) {
      return step.get(0).number(column);
    }
    DoubleSummaryStatistics values =
        step.stream()
            .mapToDouble(row -> row.number(column))
            .filter(Double::isFinite)
            .summaryStatistics();
    if (values.getCount() == 0) {
      return Double.NaN;
    }
    if (column.endsWith("_per_s") || column.contains("_mean_") || column.endsWith("_utilisation")) {
      return values.getAverage();
    }
    return column.endsWith("_min") ? values.getMin() : values.getMax();
  }

  /** A curve per broker, or the most and the fewest where there are too many to tell apart. */
  private static Map<String, double[]> leaders(List<Row> steps) {
    List<double[]> counts = new ArrayList<>();
    for (Row row : steps) {
      counts.add(
          Splitter.on(' ')
              .omitEmptyStrings()
              .splitToStream(row.text("leaders_by_broker"))
              .mapToDouble(Integer::parseInt)
              .toArray());
    }
    int brokers = counts.stream().mapToInt(step -> step.length).max().orElse(0);
    Map<String, double[]> curves = new LinkedHashMap<>();
    if (brokers > Grid.MAX_CURVES) {
      curves.put(
          "Most on a broker",
          counts.stream()
              .mapToDouble(step -> Arrays.stream(step).max().orElse(Double.NaN))
              .toArray());
      curves.put(
          "Fewest",
          counts.stream()
              .mapToDouble(step -> Arrays.stream(step).min().orElse(Double.NaN))
              .toArray());
      return curves;
    }
    for (int i = 0; i < brokers; i++) {
      int broker = i;
      curves.put(
          "broker-" + (broker + 1),
          counts.stream()
              .mapToDouble(step -> broker < step.length ? step[broker] : Double.NaN)
              .toArray());
    }
    return curves;
  }
}
