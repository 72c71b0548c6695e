package org.partisim.experiments.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.DoubleStream;
import org.partisim.experiments.text.Selection;
import org.partisim.experiments.text.Words;

/** Says in one sentence how a measure changes over a sweep. */
final class SweepTrend {
  private static final int MAX_CLAUSES = 3;

  private final Grid grid;
  private final Measure measure;
  private final List<PointResult> points;
  private final boolean partial;

  /**
   * Leaves out latencies of overloaded points, which say more about a run's length than its
   * cluster.
   */
  SweepTrend(Results results, Measure measure) {
    this.grid = results.grid();
    this.measure = measure;
    points = results.where(point -> point.has(measure) && !point.isUnsettled(measure));
    partial = points.size() < results.where(point -> point.has(measure)).size();
  }

  /** The measure at one level of the axis. */
  private record Stop(String preposition, String place, Span span) {}

  Optional<String> sentence() {
    if (points.isEmpty()) {
      return Optional.empty();
    }
    String subject =
        Words.capitalised(
            (partial ? "where the cluster keeps up, " : "")
                + (measure.phase().isEmpty() ? "" : measure.phase() + ", ")
                + measure.name().replace("number of", "the number of"));
    Map<Dimension, Double> effects = new LinkedHashMap<>();
    for (Dimension dimension : grid.dimensions()) {
      DoubleSummaryStatistics differences = differences(dimension).summaryStatistics();
      if (differences.getMax() >= Span.NOTABLE) {
        effects.put(dimension, differences.getAverage());
      }
    }
    List<Dimension> influential = new ArrayList<>(effects.keySet());
    influential.sort(
        Comparator.comparing((Dimension dimension) -> requireNonNull(effects.get(dimension)))
            .reversed());
    // The sentence runs along the charts' axis, unless only other dimensions make a difference.
    Dimension along =
        influential.isEmpty() || influential.contains(grid.axis())
            ? grid.axis()
            : influential.get(0);
    influential.remove(along);
    String aside =
        along.equals(grid.axis()) || differences(grid.axis()).findAny().isEmpty()
            ? "."
            : ". Changing the " + grid.axis().name() + " makes little difference.";
    return Optional.of(
        (influential.isEmpty()
                ? subject + " " + shape(points, along)
                : byLevel(subject, influential.get(0), along))
            + aside);
  }

  /** A clause for each level of a dimension, or for its two extremes if it has many. */
  private String byLevel(String subject, Dimension decisive, Dimension along) {
    List<List<PointResult>> groups = new ArrayList<>(Grid.groups(points, List.of(decisive)));
    if (groups.size() > MAX_CLAUSES) {
      groups.sort(Comparator.comparingDouble(group -> Span.of(group, measure).mean()));
      groups = Selection.spread(groups, 2);
    }
    StringJoiner clauses = new StringJoiner(". ");
    for (List<PointResult> group : groups) {
      String level = Grid.name(group.get(0), List.of(decisive));
      clauses.add(
          (clauses.length() == 0 ? subject + " with " + level : "With " + level + " it")
              + " "
              + shape(group, along));
    }
    return clauses.toString();
  }

  /** The legend's dimensions whose curves lie on top of each other. */
  List<Dimension> coinciding() {
    return grid.legend().stream()
        .filter(dimension -> differences(dimension).max().orElse(1) < Span.NOTABLE)
        .toList();
  }

  /** The relative differences among points that differ in this dimension alone. */
  private DoubleStream differences(Dimension dimension) {
    List<Dimension> rest = new ArrayList<>(grid.dimensions());
    rest.remove(dimension);
    return Grid.groups(points, rest).stream()
        .filter(group -> group.size() > 1)
        .mapToDouble(group -> Span.of(group, measure).relativeWidth());
  }

  private String shape(List<PointResult> group, Dimension axis) {
    List<Stop> stops =
        Grid.groups(group, List.of(axis)).stream()
            .map(
                level ->
                    new Stop(
                        axis.isNumeric() ? " at " : " with ",
                        Grid.name(level.get(0), List.of(axis)),
                        Span.of(level, measure)))
            .toList();
    Comparator<Stop> byMean = Comparator.comparingDouble(stop -> stop.span.mean());
    Stop highest = Collections.max(stops, byMean);
    Stop lowest = Collections.min(stops, byMean);
    Stop first = stops.get(0);
    Stop last = stops.get(stops.size() - 1);
    if (stops.size() == 1) {
      return "is " + at(first);
    }
    boolean differs = highest.span.exceeds(lowest.span);
    boolean clear =
        stops.stream()
            .anyMatch(
                stop ->
                    stop.span.clearlyExceeds(lowest.span)
                        || highest.span.clearlyExceeds(stop.span));
    String doubt = differs && !clear ? " (the runs vary by as much)" : "";
    if (!differs || (!clear && axis.isNumeric())) {
      String reach =
          axis.isNumeric()
              ? " from " + first.place + " to " + last.place
              : stops.size() <= MAX_CLAUSES
                  ? " with " + Words.list(Lists.transform(stops, Stop::place)) + " alike"
                  : " throughout";
      return (axis.isNumeric() && !differs ? "stays at " : "is ")
          + Span.of(group, measure).phrase(measure)
          + reach
          + doubt;
    }
    if (!axis.isNumeric()) {
      return "ranges from " + at(lowest) + " to " + at(highest) + doubt;
    }
    boolean risesFirst = highest.span.exceeds(first.span);
    boolean fallsLast = highest.span.exceeds(last.span);
    if (risesFirst && fallsLast) {
      return "peaks at "
          + at(highest)
          + " and "
          + fall(stops.subList(stops.indexOf(highest), stops.size()));
    }
    if (first.span.exceeds(lowest.span) && last.span.exceeds(lowest.span)) {
      return "dips to " + at(lowest) + " and rises to " + at(last);
    }
    List<Stop> high = stops.stream().filter(stop -> !highest.span.exceeds(stop.span)).toList();
    if (fallsLast) {
      Stop edge = high.get(high.size() - 1);
      int floor = stops.size() - 1;
      while (!stops.get(floor - 1).span.exceeds(last.span) && floor > 1) {
        floor--;
      }
      return edge.equals(first)
          ? "falls from "
              + at(first)
              + " to "
              + at(stops.get(floor))
              + (floor < stops.size() - 1 ? " and then levels off" : "")
          : "holds at "
              + edge.span.phrase(measure)
              + " up to "
              + edge.place
              + " and then "
              + fall(stops.subList(stops.indexOf(edge), stops.size()));
    }
    Stop edge = high.get(0);
    if (edge.equals(first)) {
      // It starts near both extremes, so it has no direction.
      return "ranges from " + at(lowest) + " to " + at(highest);
    }
    return "rises from "
        + at(first)
        + " to "
        + at(edge)
        + (edge.equals(last) ? "" : " and then levels off");
  }

  /** Places a cliff, where there is one: a step that takes most of the way down. */
  private String fall(List<Stop> stops) {
    Stop last = stops.get(stops.size() - 1);
    double drop = stops.get(0).span.mean() - last.span.mean();
    for (int i = 1; i < stops.size() - 1; i++) {
      Stop before = stops.get(i - 1);
      Stop after = stops.get(i);
      if (before.span.mean() - after.span.mean() > drop / 2) {
        String rest = after.span.exceeds(last.span) ? ", and to " + at(last) : "";
        return "falls sharply"
            + (i > 1 ? " after " + before.place : "")
            + ", to "
            + at(after)
            + rest;
      }
    }
    return "falls to " + at(last);
  }

  private String at(Stop stop) {
    return stop.span.phrase(measure) + stop.preposition + stop.place;
  }
}
