package org.partisim.experiments.scenario;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Findings;
import org.partisim.experiments.scenario.tree.Node;

/** Checks every point of a sweep, and reports each problem once. */
final class SweepCheck {
  /** By then, further bad points are unlikely to show another mistake. */
  private static final int MOST_BAD_POINTS = 200;

  private SweepCheck() {}

  /** A place's problems at the first point that had any, and how many points had some. */
  private static final class Seen {
    final List<Findings.Problem> problems = new ArrayList<>();
    final int firstPoint;
    final BitSet points = new BitSet();

    Seen(int firstPoint) {
      this.firstPoint = firstPoint;
    }
  }

  static void run(Node document, Sweep sweep, Findings findings) {
    ScenarioSection.checkLimit(
        Field.root(document, findings).at(ScenarioSection.SWEEP),
        sweep.size(),
        Limits.SWEEP_POINTS,
        "points");
    int points = sweep.size() > Limits.SWEEP_POINTS ? 1 : (int) sweep.size();
    Map<String, Seen> byPlace = new LinkedHashMap<>();
    int checked = 0;
    for (int bad = 0; checked < points && bad < MOST_BAD_POINTS; checked++) {
      int point = checked;
      Findings found = new Findings();
      ScenarioSection.check(Field.root(sweep.apply(document, point, found), found));
      findings.addNotices(found);
      for (Findings.Problem problem : found.problems()) {
        Seen seen = byPlace.computeIfAbsent(problem.place(), place -> new Seen(point));
        seen.points.set(point);
        if (seen.firstPoint == point) {
          seen.problems.add(problem);
        }
      }
      bad += found.isFull() ? MOST_BAD_POINTS : found.problems().isEmpty() ? 0 : 1;
    }
    for (Seen seen : byPlace.values()) {
      String where = seen.points.cardinality() == checked ? "" : describe(sweep, seen.firstPoint);
      seen.problems.forEach(
          problem -> findings.add(problem.withMessage(problem.message() + where)));
    }
  }

  private static String describe(Sweep sweep, int point) {
    List<String> labels = sweep.labels(point);
    return IntStream.range(0, labels.size())
        .mapToObj(i -> sweep.paths().get(i).text() + "=" + labels.get(i))
        .collect(Collectors.joining(", ", " (at the sweep's point ", ")"));
  }
}
