package org.partisim.experiments.report;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Selection;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Metric;

/**
 * How one measure is charted against the sweep's axis, on the page and in the image alike.
 *
 * @param extrapolatedFrom the place on the axis beyond which no real cluster was measured; NaN if
 *     the axis doesn't cross one
 */
record Panel(
    Measure measure,
    String title,
    String note,
    boolean logarithmic,
    double extrapolatedFrom,
    List<Double> goals) {
  /** Colours that people with any common colour blindness can tell apart (Okabe and Ito). */
  static final ImmutableList<String> COLOURS =
      ImmutableList.of(
          "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#222222", "#999999");

  static Panel of(Results results, Measure column) {
    Grid grid = results.grid();
    Span span = Span.of(results.points(), column);
    boolean lines = grid.isSweep() && grid.axis().isNumeric();
    // A fall in throughput reads best against zero, unless it is far too deep to see.

    boolean logarithmic =
        lines && span.low() > 0 && span.high() >= span.low() * (column.isThroughput() ? 1000 : 40);
    Measure measure = column.inUnitFor(logarithmic ? span.low() : span.high() / 3);
    List<String> notes = new ArrayList<>();
    if (!measure.phase().isEmpty()) {
      notes.add(measure.phase());
    } else if (measure.metric().kind() == Metric.Kind.RATE && results.hasEvents()) {
      notes.add("whole run, events included");
    }
    if (results.points().stream()
        .anyMatch(point -> point.has(measure) && point.isUnsettled(measure))) {
      notes.add((lines ? "hollow" : "pale") + ": overloaded, not steady");
    }
    List<String> coinciding =
        new SweepTrend(results, measure).coinciding().stream().map(Dimension::name).toList();
    if (lines && !coinciding.isEmpty()) {
      notes.add("changing the " + Words.either(coinciding) + " makes little difference");
    }
    double boundary = Double.NaN;
    OptionalInt limit = MeasuredRange.partitionLimit(measure.metric());
    if (limit.isPresent()
        && results.scenarios().stream()
            .anyMatch(scenario -> scenario.partitionCount() > limit.getAsInt())) {
      boundary = lines ? boundary(results, limit.getAsInt()) : Double.NaN;
      if (Double.isNaN(boundary)) {
        notes.add("extrapolated above " + Numbers.whole(limit.getAsInt()) + " partitions");
      }
    }
    List<Double> goals =
        results.goals().stream()
            .filter(goal -> measure.isJudgedBy(goal))
            .map(goal -> measure.inUnit(goal.limit()))
            .toList();
    List<String> scale =
        Stream.of(measure.unit(), logarithmic ? "log scale" : "")
            .filter(part -> !part.isEmpty())
            .toList();
    String title = measure.title() + (scale.isEmpty() ? "" : " (" + String.join(", ", scale) + ")");
    return new Panel(
        measure, title, Words.capitalised(String.join("; ", notes)), logarithmic, boundary, goals);
  }

  /** Where along the axis the first curve to do so passes a number of partitions. */
  private static double boundary(Results results, int partitions) {
    Dimension axis = results.grid().axis();

    double boundary = Double.POSITIVE_INFINITY;
    for (List<PointResult> curve :
        Selection.spread(results.grid().curves(results.points()), Grid.MAX_CURVES)) {
      PointResult first = curve.get(0);
      PointResult last = curve.get(curve.size() - 1);
      long from = results.scenarioOf(first).partitionCount();
      long to = results.scenarioOf(last).partitionCount();
      if (from > partitions && to <= from) {
        return Double.NaN;
      }
      if (to > partitions) {
        double start = axis.position(axis.levelOf(first));
        double share = Math.max(0, (double) (partitions - from) / (double) (to - from));
        boundary = Math.min(boundary, start + share * (axis.position(axis.levelOf(last)) - start));
      }
    }
    return Double.isFinite(boundary) ? boundary : Double.NaN;
  }
}
