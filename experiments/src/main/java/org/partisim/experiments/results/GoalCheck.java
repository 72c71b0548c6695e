package org.partisim.experiments.results;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.ResultPath;
import org.partisim.experiments.scenario.Scope;

/**
 * A goal held against one point.
 *
 * @param judged the figure that decides: for a goal that holds for each topic and group, the worst
 *     one's, and for a latency, the whole wait where the results have it
 * @param alsoMissed the other topics and groups that miss it
 */
public record GoalCheck(
    Goal goal, ResultPath judged, Estimate estimate, List<ResultPath> alsoMissed) {

  static GoalCheck of(Goal goal, PointSummary point) {
    ResultPath own = wholeWait(goal.path(), point);
    if (!goal.holdsForEach() || !point.estimate(own).exists()) {
      return new GoalCheck(goal, own, point.estimate(own), List.of());
    }
    List<ResultPath> paths = eachEntry(own, point);
    paths.add(own);
    Map<ResultPath, Estimate> estimates = Maps.toMap(paths, point::estimate);
    ToDoubleFunction<ResultPath> mean = path -> requireNonNull(estimates.get(path)).mean();
    paths.sort(Comparator.comparingDouble(mean).reversed());
    return new GoalCheck(
        goal,
        paths.get(0),
        point.estimate(paths.get(0)),
        paths.stream()
            .skip(1)
            .filter(path -> path.scope() != Scope.CLUSTER && !goal.isMet(mean.applyAsDouble(path)))
            .toList());
  }

  /** The same column of each topic and group that has a figure in it. */
  public static List<ResultPath> eachEntry(ResultPath whole, PointSummary point) {
    List<ResultPath> paths = new ArrayList<>();
    for (Scope scope : List.of(Scope.TOPIC, Scope.GROUP)) {
      for (String entry : point.entries(scope)) {
        paths.add(new ResultPath(scope, entry, whole.column()));
      }
    }
    paths.removeIf(path -> !point.estimate(path).exists());
    return paths;
  }

  /** The twin of a latency that includes the wait behind a blocked send, if the point has it. */
  public static ResultPath wholeWait(ResultPath path, PointSummary point) {
    ResultPath whole = path.with(path.column().wholeWait());
    return point.estimate(whole).exists() ? whole : path;
  }

  public boolean isMet() {
    return goal.isMet(estimate.mean());
  }

  /** Whether the limit lies within the figure's interval, so that more runs might overturn it. */
  public boolean isClose() {
    return estimate.halfWidth() > Math.abs(estimate.mean() - goal.limit());
  }

  /** How far the figure lies from the limit; infinite if there is none. */
  public double distance() {
    return estimate.exists() ? Math.abs(estimate.mean() - goal.limit()) : Double.POSITIVE_INFINITY;
  }
}
