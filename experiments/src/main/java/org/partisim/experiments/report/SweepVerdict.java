package org.partisim.experiments.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.text.Statement;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Scenario;

/** Says which points of a sweep fail, why and by how much, and which of the others is cheapest. */
final class SweepVerdict {
  private SweepVerdict() {}

  static List<Statement> of(Results results) {
    List<Statement> statements = new ArrayList<>();
    Map<Object, List<PointResult>> failing = new LinkedHashMap<>();
    Map<Object, Map.Entry<PointResult, Reason>> examples = new HashMap<>();
    // Only a goal's phase depends on the scenario, and building every point's would be slow.
    Scenario any = results.scenarioOf(results.featured());
    for (PointResult point : results.points()) {
      for (Reason reason : Reason.of(point.verdict(), point.remarks(), any)) {
        failing.computeIfAbsent(reason.kind(), kind -> new ArrayList<>()).add(point);
        examples.merge(
            reason.kind(),
            Map.entry(point, reason),
            (first, next) ->
                next.getValue().severity() > first.getValue().severity() ? next : first);
      }
    }
    failing.entrySet().stream()
        .sorted(Comparator.comparing(kind -> kind.getKey() instanceof Goal))
        .forEach(
            kind ->
                statements.add(
                    failure(
                        results,
                        kind.getKey(),
                        kind.getValue(),
                        requireNonNull(examples.get(kind.getKey())).getKey())));
    boolean allFailAlike =
        failing.values().stream().anyMatch(points -> points.size() == results.points().size());
    if (!allFailAlike) {
      passing(results).ifPresent(statements::add);
    }
    return statements;
  }

  /** Where every point misses a goal, the closest says more than the worst. */
  private static Statement failure(
      Results results, Object kind, List<PointResult> points, PointResult worst) {
    boolean closest = kind instanceof Goal && points.size() == results.points().size();
    PointResult example =
        closest
            ? Collections.min(
                points,
                Comparator.comparingDouble(
                    point -> point.verdict().goals().get(results.goals().indexOf(kind)).distance()))
            : worst;
    Reason reason =
        Reason.of(example.verdict(), example.remarks(), results.scenarioOf(example)).stream()
            .filter(each -> each.kind().equals(kind))
            .findFirst()
            .orElseThrow();
    String count = Region.count(results, points, reason.one(), reason.several()) + ". ";
    if (points.size() == 1) {
      return Statement.fail(count + reason.text());
    }
    String lead =
        closest ? "The closest is " : reason.severity() == 0 ? "One is " : "The worst is ";
    return Statement.fail(
        count
            + lead
            + "with "
            + results.grid().name(example)
            + ": "
            + Words.continued(reason.text()));
  }

  private static Optional<Statement> passing(Results results) {
    List<PointResult> passing = results.passing();
    List<Goal> goals = results.goals();
    if (goals.isEmpty()) {
      return Optional.empty();
    }
    if (passing.isEmpty()) {
      return Optional.of(Statement.fail("No point passes"));
    }
    String all =
        (goals.size() == 1 ? " the goal of " : " the goals of ")
            + Words.list(Lists.transform(goals, GoalText::of));
    Measure cost = Measure.of(Metric.MONTHLY_COST_USD);
    PointResult cheapest = results.featured();
    return Optional.of(
        Statement.pass(
            Region.count(results, passing, "works and meets" + all, "work and meet" + all)
                + (Span.of(passing, cost).relativeWidth() > 0.001
                    ? ". The cheapest is with %s, at %s a month"
                        .formatted(results.grid().name(cheapest), cost.phrase(cheapest.mean(cost)))
                    : "")));
  }
}
