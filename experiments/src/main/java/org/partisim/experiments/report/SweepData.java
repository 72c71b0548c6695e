package org.partisim.experiments.report;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.partisim.experiments.scenario.Column;

/**
 * The data behind the page's charts of a sweep. Lists with an item for each point follow {@code
 * points}.
 *
 * @param points the index of each point that is charted
 * @param verdicts each point's, in a word or two
 * @param fixed the dimensions of which a chart shows one level
 * @param headlines how many of the panels are shown at first
 */
record SweepData(
    String note,
    List<Integer> points,
    List<String> verdicts,
    Levels axis,
    List<Curve> curves,
    List<Levels> fixed,
    int headlines,
    List<Chart> panels) {
  private static final int MAX_POINTS = 20_000;

  /** Up to this many points, every measure that applies can be charted, not only the headlines. */
  private static final int MAX_POINTS_FOR_ALL_MEASURES = 300;

  /** A {@link Dimension}. It has {@code positions} if it is numeric, and else {@code ticks}. */
  record Levels(
      String title,
      List<String> phrases,
      List<String> ticks,
      List<Double> positions,
      boolean log,
      int featured,
      List<Integer> levels) {}

  record Curve(String name, List<Integer> points, CurveStyle style) {}

  /** A {@link Panel}, with the points whose latency is {@code unsettled}. */
  record Chart(
      String title,
      String choice,
      String unit,
      String note,
      List<Integer> unsettled,
      boolean log,
      double extrapolated,
      List<Double> goals,
      List<Double> means,
      List<Double> intervals) {}

  static SweepData of(Results results) {
    Grid grid = results.grid();
    List<PointResult> points = results.selection(MAX_POINTS);
    List<Measure> measures = new ArrayList<>(results.headlines());
    if (points.size() <= MAX_POINTS_FOR_ALL_MEASURES) {
      Column.ALL.stream()
          .filter(column -> results.hasEvents() || column.phase() == Column.Phase.WHOLE)
          .map(Measure::of)
          .filter(
              measure -> !results.headlines().contains(measure) && results.isEverPositive(measure))
          .forEach(measures::add);
    }
    return new SweepData(
        points.size() < results.points().size()
            ? "The charts hold " + results.describeSelection(points)
            : "",
        indexes(points),
        points.stream().map(point -> Reason.status(point.verdict())).toList(),
        levels(grid.axis(), results, points),
        Grid.groups(points, grid.legend()).stream()
            .map(
                curve ->
                    new Curve(
                        Grid.label(curve.get(0), grid.legend()),
                        indexes(curve),
                        CurveStyle.of(grid, curve.get(0))))
            .toList(),
        grid.fixed().stream().map(dimension -> levels(dimension, results, points)).toList(),
        results.headlines().size(),
        measures.stream().map(measure -> chart(Panel.of(results, measure), points)).toList());
  }

  private static List<Integer> indexes(List<PointResult> points) {
    return Lists.transform(points, PointResult::index);
  }

  private static Levels levels(Dimension dimension, Results results, List<PointResult> points) {
    List<Integer> all = IntStream.range(0, dimension.size()).boxed().toList();
    return new Levels(
        dimension.title(),
        Lists.transform(all, dimension::label),
        dimension.isNumeric() ? List.of() : Lists.transform(all, dimension::tick),
        dimension.isNumeric() ? Lists.transform(all, dimension::position) : List.of(),
        dimension.isLogarithmic(),
        dimension.levelOf(results.featured()),
        Lists.transform(points, dimension::levelOf));
  }

  private static Chart chart(Panel panel, List<PointResult> points) {
    Measure measure = panel.measure();
    boolean varies = points.stream().anyMatch(point -> point.halfWidth(measure) > 0);
    return new Chart(
        panel.title(),
        measure.title() + (measure.phase().isEmpty() ? "" : ", " + measure.phase()),
        measure.unit(),
        panel.note(),
        indexes(points.stream().filter(point -> point.isUnsettled(measure)).toList()),
        panel.logarithmic(),
        panel.extrapolatedFrom(),
        panel.goals(),
        Lists.transform(points, point -> measure.inUnit(point.mean(measure))),
        varies
            ? Lists.transform(points, point -> measure.inUnit(point.halfWidth(measure)))
            : List.of());
  }
}
