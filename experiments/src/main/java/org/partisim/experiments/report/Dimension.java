package org.partisim.experiments.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One direction of a sweep: a swept path, or several whose values vary together. */
final class Dimension {
  private final List<SweptPath> paths;
  private final int[] levelOfPoint;
  private final List<Outcome> firstAtLevel = new ArrayList<>();
  private final double[] positions;

  /** Levels follow the first path: by size if its values are numbers, else as written. */
  Dimension(List<SweptPath> paths, List<Outcome> outcomes) {
    this.paths = paths;
    SweptPath lead = paths.get(0);
    Map<String, Outcome> first = new LinkedHashMap<>();
    outcomes.forEach(outcome -> first.putIfAbsent(lead.valueAt(outcome), outcome));
    firstAtLevel.addAll(first.values());
    if (lead.isNumeric()) {
      firstAtLevel.sort(Comparator.comparingDouble(lead::positionOf));
    }
    positions =
        lead.isNumeric()
            ? firstAtLevel.stream().mapToDouble(lead::positionOf).toArray()
            : new double[0];
    Map<String, Integer> levels = new HashMap<>();
    firstAtLevel.forEach(outcome -> levels.put(lead.valueAt(outcome), levels.size()));
    levelOfPoint =
        outcomes.stream()
            .mapToInt(outcome -> requireNonNull(levels.get(lead.valueAt(outcome))))
            .toArray();
  }

  int size() {
    return firstAtLevel.size();
  }

  int levelOf(Outcome outcome) {
    return levelOfPoint[outcome.index()];
  }

  boolean isNumeric() {
    return positions.length > 0;
  }

  /** A numeric level's place on an axis. */
  double position(int level) {
    return positions[level];
  }

  /** Whether the levels spread more evenly over a logarithmic axis than over a linear one. */
  boolean isLogarithmic() {
    if (positions.length < 3 || positions[0] <= 0) {
      return false;
    }
    double high = positions[positions.length - 1];
    return high >= 16 * positions[0] && positions[(positions.length - 1) / 2] < high / 3;
  }

  /** What varies: "partitions". */
  String name() {
    return paths.get(0).name();
  }

  /** For an axis: "Rate (MB/s), with brokers". */
  String title() {
    SweptPath lead = paths.get(0);
    String title = lead.unit().isEmpty() ? lead.name() : lead.name() + " (" + lead.unit() + ")";
    List<String> others = paths.stream().skip(1).map(SweptPath::name).toList();
    return isNumeric() && !others.isEmpty() ? title + ", with " + Words.list(others) : title;
  }

  /** A level in words: "300 partitions", "KRaft". */
  String phrase(int level) {
    return paths.stream()
        .map(path -> path.phraseAt(firstAtLevel.get(level)))
        .collect(Collectors.joining(", "));
  }

  /** A level beside an axis that has the {@link #title}. */
  String tick(int level) {
    return paths.size() > 1 ? phrase(level) : paths.get(0).cellAt(firstAtLevel.get(level));
  }
}
