package org.partisim.experiments.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.report.PointText;
import org.partisim.experiments.report.Reason;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.results.Verdict;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.result.Metric;

/**
 * A design with what has been found against it.
 *
 * @param objections why it does not pass; empty if it does, as far as it has been tried
 * @param runs null if arithmetic or a short run has ruled it out
 */
record Trial(
    Design design,
    Arithmetic.Forecast forecast,
    List<Reason> objections,
    Trial.@Nullable Runs runs) {
  /**
   * The runs that give a design its figures, with its loss added.
   *
   * @param full how many full runs it has had, those in another placement included
   * @param brief how many {@link ShortRun}s
   */
  record Runs(Study study, PointSummary summary, Verdict verdict, int full, int brief) {
    /** Whether the figures are those of a {@link ShortRun}. */
    boolean isShort() {
      return full == 0;
    }

    /** The same figures, backed by further runs. */
    Runs and(int moreFull, int moreBrief) {
      return new Runs(study, summary, verdict, full + moreFull, brief + moreBrief);
    }

    PointText text() {
      return new PointText(summary, study.point(0).scenario());
    }
  }

  boolean passes() {
    return objections.isEmpty();
  }

  /** The runs of a trial that is known to have some, as any that passes does. */
  Runs simulated() {
    return requireNonNull(runs);
  }

  /** Whether nothing breaks down, whatever the goals say. */
  boolean works() {
    return objections.stream().allMatch(reason -> reason.kind() instanceof Goal);
  }

  Optional<Reason> objection(Object kind) {
    return objections.stream().filter(reason -> reason.kind().equals(kind)).findFirst();
  }

  /** As measured, or else as estimated. */
  double cost() {
    double measured = runs == null ? Double.NaN : runs.summary.mean(Metric.MONTHLY_COST_USD);
    return Double.isNaN(measured) ? design.estimate() : measured;
  }

  /** Why it does not pass. */
  String reason() {
    return objections.stream().map(Reason::text).collect(Collectors.joining(" "));
  }

  Trial passedIn(Runs others) {
    return new Trial(design, forecast, List.of(), others);
  }

  Trial with(List<Reason> others) {
    return new Trial(design, forecast, others, runs);
  }
}
