package org.partisim.experiments.report;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.partisim.model.spec.Names;

/** The data behind the page's charts of a sweep. */
final class SweepData {
  private static final int MAX_POINTS = 20_000;

  /** Up to this many points, every measure that applies can be charted, not only the headlines. */
  private static final int MAX_POINTS_FOR_ALL_MEASURES = 300;

  private SweepData() {}

  static Map<String, Object> of(Results results) {
    Grid grid = results.grid();
    List<Outcome> points = results.selection(MAX_POINTS);
    List<Measure> measures = new ArrayList<>(results.headlines());
    if (points.size() <= MAX_POINTS_FOR_ALL_MEASURES) {
      Measure.ALL.stream()
          .filter(
              measure ->
                  !results.headlines().contains(measure)
                      && results.isEverPositive(measure)
                      && (results.hasEvents() || !measure.steady()))
          .forEach(measures::add);
    }
    return ImmutableMap.of(
        "note",
            points.size() < results.outcomes().size()
                ? "The charts hold " + results.describeSelection(points)
                : "",
        "points", points.stream().map(Outcome::index).toList(),
        "overloaded", points.stream().filter(Outcome::overloaded).map(Outcome::index).toList(),
        "axis", dimension(grid.axis(), results, points),
        "curves",
            Grid.groups(points, grid.legend()).stream().map(curve -> curve(grid, curve)).toList(),
        "fixed",
            grid.fixed().stream().map(dimension -> dimension(dimension, results, points)).toList(),
        "headlines", results.headlines().size(),
        "panels",
            measures.stream().map(measure -> panel(Panel.of(results, measure), points)).toList());
  }

  private static Map<String, Object> curve(Grid grid, List<Outcome> points) {
    CurveStyle style = CurveStyle.of(grid, points.get(0));
    return ImmutableMap.of(
        "name",
        Grid.name(points.get(0), grid.legend()),
        "points",
        points.stream().map(Outcome::index).toList(),
        "colour",
        Panel.COLOURS.get(style.colour()),
        "width",
        style.width(),
        "dashes",
        style.dashes(),
        "marker",
        Names.of(style.marker()),
        "markerSize",
        style.markerSize());
  }

  private static Map<String, Object> dimension(
      Dimension dimension, Results results, List<Outcome> points) {
    return ImmutableMap.of(
        "title", dimension.title(),
        "phrases", IntStream.range(0, dimension.size()).mapToObj(dimension::phrase).toList(),
        "ticks",
            dimension.isNumeric()
                ? List.of()
                : IntStream.range(0, dimension.size()).mapToObj(dimension::tick).toList(),
        "positions",
            dimension.isNumeric()
                ? IntStream.range(0, dimension.size()).mapToDouble(dimension::position).toArray()
                : List.of(),
        "log", dimension.isLogarithmic(),
        "featured", dimension.levelOf(results.featured()),
        "levels", points.stream().map(dimension::levelOf).toList());
  }

  private static Map<String, Object> panel(Panel panel, List<Outcome> points) {
    Measure measure = panel.measure();
    double[] halfWidths =
        points.stream().mapToDouble(point -> measure.inUnit(point.halfWidth(measure))).toArray();
    return ImmutableMap.of(
        "column", measure.column(),
        "title", panel.title(),
        "note", panel.note(),
        "unsettled",
            points.stream()
                .filter(point -> point.isUnsettled(measure))
                .map(Outcome::index)
                .toList(),
        "log", panel.logarithmic(),
        "extrapolatedFrom", panel.extrapolatedFrom(),
        "goals", panel.goals(),
        "means",
            points.stream().mapToDouble(point -> measure.inUnit(point.mean(measure))).toArray(),
        "halfWidths",
            Arrays.stream(halfWidths).anyMatch(width -> width > 0) ? halfWidths : List.of());
  }
}
