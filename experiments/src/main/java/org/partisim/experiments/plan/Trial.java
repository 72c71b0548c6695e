package org.partisim.experiments.plan;

import java.util.List;
import java.util.stream.Collectors;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.Point;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.result.Metric;

/**
 * A simulated point, judged against goals.
 *
 * @param breakdown why the cluster doesn't work at all, whatever the goals; empty if it does
 */
record Trial(Point point, PointSummary summary, String breakdown, List<Goal> missed) {
  static Trial of(Point point, PointSummary summary, List<Goal> goals) {
    List<Goal> missed =
        goals.stream().filter(goal -> !goal.isMet(summary.mean(goal.path().column()))).toList();
    return new Trial(point, summary, breakdown(summary), missed);
  }

  /** One replication that breaks down is enough. A disk that fills only later doesn't count. */
  private static String breakdown(PointSummary summary) {
    if (!summary.error().isEmpty()) {
      return "the simulation failed: " + summary.error();
    }
    if (summary.mean(Metric.LIMIT_EXCEEDED) > 0) {
      return "a broker is past its limit on memory, open files or memory maps";
    }
    if (summary.mean(Metric.OVERLOADED) > 0) {
      return summary.mean(Metric.OFFLINE_PARTITIONS) > 0
          ? "overloaded, with partitions that the fault leaves without a leader"
          : "overloaded. " + summary.bottleneckText();
    }
    return "";
  }

  boolean works() {
    return breakdown.isEmpty();
  }

  boolean passes() {
    return works() && missed.isEmpty();
  }

  boolean hasError() {
    return !summary.error().isEmpty();
  }

  double value(Goal goal) {
    return summary.mean(goal.path().column());
  }

  /** Why it doesn't pass. */
  String reason() {
    if (!works()) {
      return breakdown;
    }
    return missed.stream()
        .map(goal -> "misses " + goal + " with " + figure(goal))
        .collect(Collectors.joining("; "));
  }

  /** The goal's column, with its interval if there is one. */
  String figure(Goal goal) {
    double halfWidth = summary.estimate(goal.path()).halfWidth();
    if (Double.isNaN(value(goal))) {
      return "no value";
    }
    return Numbers.whole(value(goal)) + (halfWidth > 0 ? " +/- " + Numbers.whole(halfWidth) : "");
  }
}
