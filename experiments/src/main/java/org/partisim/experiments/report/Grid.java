package org.partisim.experiments.report;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.partisim.experiments.text.Words;

/** The shape of a sweep, and which of its dimensions go on the axis, the legend and neither. */
final class Grid {
  /** More curves than this can't be told apart by colour. */
  static final int MAX_CURVES = 8;

  private final List<SweptPath> paths = new ArrayList<>();
  private final List<Dimension> dimensions = new ArrayList<>();
  private final List<Dimension> legend = new ArrayList<>();
  private final List<Dimension> fixed = new ArrayList<>();

  Grid(List<String> sweptPaths, List<PointResult> points) {
    for (int column = 0; column < sweptPaths.size(); column++) {
      paths.add(new SweptPath(sweptPaths, column, points));
    }
    List<SweptPath> left = new ArrayList<>(paths);
    left.removeIf(path -> path.valueCount() == 1);
    while (!left.isEmpty()) {
      SweptPath first = left.get(0);
      List<SweptPath> together =
          left.stream()
              .filter(path -> path.variesWith(first, points))
              .sorted(Comparator.comparing(path -> !path.isNumeric() || path.valueCount() < 3))
              .toList();
      dimensions.add(new Dimension(together, points));
      left.removeAll(together);
    }
    dimensions.stream()
        .max(Comparator.comparingInt(Grid::suitabilityAsAxis))
        .ifPresent(this::arrangeAround);
  }

  private static int suitabilityAsAxis(Dimension dimension) {
    return dimension.isNumeric() && dimension.size() > 2
        ? MAX_CURVES + dimension.size()
        : dimension.size();
  }

  private void arrangeAround(Dimension axis) {
    dimensions.remove(axis);
    int curves = 1;
    for (Dimension dimension : dimensions) {
      if (curves * dimension.size() <= MAX_CURVES) {
        curves *= dimension.size();
        legend.add(dimension);
      } else {
        fixed.add(dimension);
      }
    }
    dimensions.add(0, axis);
  }

  boolean isSweep() {
    return !dimensions.isEmpty();
  }

  List<SweptPath> paths() {
    return paths;
  }

  /** The axis, then the others. */
  List<Dimension> dimensions() {
    return dimensions;
  }

  /** What charts have along the bottom. Only a {@linkplain #isSweep sweep} has one. */
  Dimension axis() {
    return dimensions.get(0);
  }

  List<Dimension> others() {
    return dimensions.subList(1, dimensions.size());
  }

  /** The dimensions that tell a chart's curves apart. */
  List<Dimension> legend() {
    return legend;
  }

  /** The dimensions that don't fit the legend, so that a chart shows one level of each. */
  List<Dimension> fixed() {
    return fixed;
  }

  /** A point in words: "300 partitions, KRaft and no keys". */
  String name(PointResult point) {
    return name(point, dimensions);
  }

  /** The same for a legend or a list. */
  static String label(PointResult point, List<Dimension> dimensions) {
    return dimensions.stream()
        .map(dimension -> dimension.label(dimension.levelOf(point)))
        .collect(Collectors.joining(", "));
  }

  static String name(PointResult point, List<Dimension> dimensions) {
    return Words.list(
        dimensions.stream()
            .flatMap(dimension -> dimension.parts(dimension.levelOf(point), true).stream())
            .toList());
  }

  /** Groups the points that have the same level in each of the given dimensions. */
  static Collection<List<PointResult>> groups(
      List<PointResult> points, List<Dimension> dimensions) {
    Map<Long, List<PointResult>> groups = new TreeMap<>();
    for (PointResult point : points) {
      long key = 0;
      for (Dimension dimension : dimensions) {
        key = key * dimension.size() + dimension.levelOf(point);
      }
      groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(point);
    }
    return groups.values();
  }

  /** The points grouped into curves, each in the order of the axis. */
  List<List<PointResult>> curves(List<PointResult> points) {
    List<PointResult> sorted =
        points.stream().sorted(Comparator.comparingInt(axis()::levelOf)).toList();
    return List.copyOf(groups(sorted, others()));
  }
}
