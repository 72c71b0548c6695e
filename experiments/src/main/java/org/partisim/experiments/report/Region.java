package org.partisim.experiments.report;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.partisim.experiments.text.Numbers;

/** Describes a set of a sweep's points by the values that set it apart. */
final class Region {
  private static final int MAX_LISTED = 3;

  private Region() {}

  /** " at 4 of 20 points (random keys)", to follow a statement; empty without a sweep. */
  static String where(Results results, List<PointResult> some) {
    int total = results.points().size();
    if (!results.grid().isSweep()) {
      return "";
    }
    if (some.size() == total) {
      return " at every point";
    }
    return " at "
        + Numbers.whole(some.size())
        + " of "
        + Numbers.count(total, "point")
        + describe(results, some).map(region -> " (" + region + ")").orElse("");
  }

  /** "4 of 20 points are overloaded (random keys)", given what one point and several do. */
  static String count(Results results, List<PointResult> some, String one, String several) {
    int total = results.points().size();
    if (some.size() == total) {
      return "Every point " + one;
    }
    return Numbers.whole(some.size())
        + " of "
        + Numbers.count(total, "point")
        + " "
        + (some.size() == 1 ? one : several)
        + describe(results, some).map(region -> " (" + region + ")").orElse("");
  }

  /** "random keys, 1,000 partitions or more", if exactly these points fit such words. */
  private static Optional<String> describe(Results results, List<PointResult> some) {
    List<String> conditions = new ArrayList<>();
    List<PointResult> fitting = results.points();
    for (Dimension dimension : results.grid().dimensions()) {
      TreeSet<Integer> levels = new TreeSet<>();
      some.forEach(point -> levels.add(dimension.levelOf(point)));
      Optional<String> condition = condition(dimension, levels);
      if (condition.isPresent() && levels.size() < dimension.size()) {
        conditions.add(condition.get());
        fitting =
            fitting.stream().filter(point -> levels.contains(dimension.levelOf(point))).toList();
      }
    }
    if (fitting.size() == some.size()) {
      return Optional.of(String.join(", ", conditions));
    }
    return some.size() <= MAX_LISTED
        ? Optional.of(some.stream().map(results.grid()::name).collect(Collectors.joining("; ")))
        : Optional.empty();
  }

  private static Optional<String> condition(Dimension dimension, NavigableSet<Integer> levels) {
    int first = levels.first();
    int last = levels.last();
    if (dimension.isNumeric() && last > first && last - first + 1 == levels.size()) {
      return Optional.of(
          first == 0
              ? "up to " + dimension.phrase(last)
              : last == dimension.size() - 1
                  ? dimension.phrase(first) + " or more"
                  : dimension.phrase(first) + " to " + dimension.phrase(last));
    }
    return levels.size() <= MAX_LISTED
        ? Optional.of(levels.stream().map(dimension::phrase).collect(Collectors.joining(" or ")))
        : Optional.empty();
  }
}
