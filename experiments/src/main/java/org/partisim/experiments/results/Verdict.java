package org.partisim.experiments.results;

import java.util.List;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.Goal;

/**
 * Whether a point passes, and why not. {@code run}, {@code plan}, {@code compare} and their pages
 * all go by this.
 *
 * @param error why its simulation failed, which leaves nothing else to judge; empty if it didn't
 * @param goals each of the study's goals, in order
 */
public record Verdict(String error, List<Breakdown> breakdowns, List<GoalCheck> goals) {
  public static Verdict of(PointSummary point, List<Goal> goals) {
    return new Verdict(
        point.error(),
        Stream.of(Breakdown.values()).filter(kind -> kind.occurs(point, goals)).toList(),
        goals.stream().map(goal -> GoalCheck.of(goal, point)).toList());
  }

  public boolean hasError() {
    return !error.isEmpty();
  }

  public boolean has(Breakdown breakdown) {
    return breakdowns.contains(breakdown);
  }

  /** Whether it ran and nothing broke down, whatever the goals say. */
  public boolean works() {
    return !hasError() && breakdowns.isEmpty();
  }

  public List<GoalCheck> missed() {
    return hasError() ? List.of() : goals.stream().filter(check -> !check.isMet()).toList();
  }

  public boolean passes() {
    return works() && missed().isEmpty();
  }
}
