package org.partisim.experiments.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.partisim.experiments.text.Words;

/** One direction of a sweep: a swept path, or several whose values vary together. */
final class Dimension {
  private static final int PATHS_NAMED = 2;

  private final List<SweptPath> paths;
  private final List<SweptPath> named;
  private final int[] levelOfPoint;
  private final List<PointResult> firstAtLevel = new ArrayList<>();
  private final double[] positions;

  /** Levels are ordered by the first path if it gives each its own number, and else as written. */
  Dimension(List<SweptPath> paths, List<PointResult> points) {
    this.paths = paths;
    List<List<PointResult>> levels = new ArrayList<>(SweptPath.combinations(paths, points));
    SweptPath lead = paths.get(0);
    boolean numeric = lead.isNumeric() && lead.valueCount() == levels.size();
    if (numeric) {
      levels.sort(Comparator.comparingDouble(level -> lead.positionOf(level.get(0))));
    }
    levelOfPoint = new int[points.size()];
    for (List<PointResult> level : levels) {
      level.forEach(point -> levelOfPoint[point.index()] = firstAtLevel.size());
      firstAtLevel.add(level.get(0));
    }
    positions =
        numeric ? firstAtLevel.stream().mapToDouble(lead::positionOf).toArray() : new double[0];

    // A level is named after a couple of its paths, or as many as tell it from the others.
    int count = Math.min(PATHS_NAMED, paths.size());
    while (SweptPath.combinations(paths.subList(0, count), firstAtLevel).size() < levels.size()) {
      count++;
    }
    named = paths.subList(0, count);
  }

  int size() {
    return firstAtLevel.size();
  }

  int levelOf(PointResult point) {
    return levelOfPoint[point.index()];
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
    String title =
        !isNumeric() || lead.unit().isEmpty()
            ? lead.name()
            : lead.name() + " (" + lead.unit() + ")";
    List<String> others = paths.stream().skip(1).map(SweptPath::name).toList();
    return isNumeric() && !others.isEmpty() ? title + ", with " + Words.list(others) : title;
  }

  /** A level in words: "300 partitions", "KRaft". */
  String phrase(int level) {
    return words(level, true);
  }

  /** The same for a legend or a list. */
  String label(int level) {
    return words(level, false);
  }

  /** Whether a swept path of it satisfies a test. */
  boolean hasPath(Predicate<String> test) {
    return paths.stream().map(SweptPath::path).anyMatch(test);
  }

  private String words(int level, boolean inSentence) {
    List<String> parts = parts(level, inSentence);
    return inSentence ? Words.list(parts) : String.join(", ", parts);
  }

  /** A level's phrase for each path that it is named after. */
  List<String> parts(int level, boolean inSentence) {
    return named.stream().map(path -> path.phraseAt(firstAtLevel.get(level), inSentence)).toList();
  }

  /** A level beside an axis that has the {@link #title}. */
  String tick(int level) {
    return paths.size() > 1 ? label(level) : paths.get(0).cellAt(firstAtLevel.get(level));
  }
}
