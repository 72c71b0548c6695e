package org.partisim.experiments.report;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.math.IntMath;
import com.google.common.primitives.Doubles;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.partisim.experiments.results.ResultRow;
import org.partisim.model.result.TimeStep.Series;

/** One run's time series, thinned to a number of steps that a chart can show. */
final class TimeSeries {
  private static final ImmutableList<Series> SERIES = ImmutableList.copyOf(Series.values());
  private static final ImmutableList<String> COLUMNS =
      SERIES.stream().map(Series::column).collect(ImmutableList.toImmutableList());

  private final int maxSteps;
  private final List<ResultRow> rows = new ArrayList<>();

  TimeSeries(int maxSteps) {
    this.maxSteps = maxSteps;
  }

  void add(ResultRow row) {
    rows.add(row);
  }

  /**
   * For the charts.
   *
   * @param merged how many rows of the file each step stands for
   * @param series those that have values, by column
   * @param leaders the partitions that each broker leads
   */
  record Data(
      int merged,
      List<Double> seconds,
      Map<String, List<Double>> series,
      Map<String, List<Double>> leaders) {}

  Data data() {
    int merged = Math.max(1, IntMath.divide(rows.size(), maxSteps, RoundingMode.UP));
    List<List<ResultRow>> steps = Lists.partition(rows, merged);
    List<ResultRow> ends = steps.stream().map(step -> step.get(step.size() - 1)).toList();
    Map<String, List<Double>> data = new LinkedHashMap<>();
    for (String column : COLUMNS) {
      double[] values = new double[steps.size()];
      Arrays.setAll(values, step -> merge(steps.get(step), column));
      if (Arrays.stream(values).anyMatch(value -> value > 0)) {
        data.put(column, Doubles.asList(values));
      }
    }
    return new Data(
        merged,
        Lists.transform(ends, row -> row.number("time_s")),
        data,
        Maps.transformValues(leaders(ends), Doubles::asList));
  }

  /** Averages rates and means, and keeps the extreme of anything else, so that no spike is lost. */
  private static double merge(List<ResultRow> step, String column) {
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
  private static Map<String, double[]> leaders(List<ResultRow> steps) {
    List<double[]> counts = new ArrayList<>();
    for (ResultRow row : steps) {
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
