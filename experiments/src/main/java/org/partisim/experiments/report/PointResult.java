package org.partisim.experiments.report;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.results.Breakdown;
import org.partisim.experiments.results.Estimate;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.results.Remark;
import org.partisim.experiments.results.Verdict;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.Scope;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;

/** As much of one point's results as a sweep of any size can keep in memory. */
final class PointResult {
  private final int index;
  private final List<String> values;
  private final double[] means;
  private final float[] halfWidths;
  private final Verdict verdict;
  private final List<Remark> remarks;

  PointResult(int index, PointSummary summary, List<Goal> goals) {
    this.index = index;
    values = summary.swept();
    verdict = Verdict.of(summary, goals);
    remarks = summary.remarks();
    int columns = Column.ALL.size();
    means = new double[columns + goals.size()];
    halfWidths = new float[means.length];
    for (int slot = 0; slot < means.length; slot++) {
      Estimate estimate =
          slot < columns
              ? summary.estimate(Column.ALL.get(slot))
              : verdict.goals().get(slot - columns).estimate();
      means[slot] = estimate.mean();
      halfWidths[slot] = Double.isNaN(estimate.halfWidth()) ? 0 : (float) estimate.halfWidth();
    }
  }

  /** The point's index in its study. */
  int index() {
    return index;
  }

  /** The value of each swept path. */
  List<String> values() {
    return values;
  }

  /** The mean over replications, or NaN where the measure doesn't apply. */
  double mean(Measure measure) {
    return means[measure.slot()];
  }

  double mean(Metric metric) {
    return means[Column.of(metric).index()];
  }

  boolean has(Measure measure) {
    return !Double.isNaN(mean(measure));
  }

  /** Half the width of the mean's 95% interval; 0 if there is none. */
  double halfWidth(Measure measure) {
    return halfWidths[measure.slot()];
  }

  /** Whether the runs differ by enough to show in the mean's digits. */
  boolean varies(Measure measure) {
    return halfWidth(measure) > 0.001 * Math.abs(mean(measure));
  }

  Verdict verdict() {
    return verdict;
  }

  List<Remark> remarks() {
    return remarks;
  }

  boolean isOverloaded() {
    return verdict.has(Breakdown.OVERLOADED);
  }

  /** Whether this is a latency that depends on how long the run lasted. */
  boolean isUnsettled(Measure measure) {
    return measure.isLatency()
        && isOverloaded()
        && (Scope.GROUP.has(measure.metric()) || !onlyConsumersLag());
  }

  private boolean onlyConsumersLag() {
    List<Remark> overloads = remarks.stream().filter(Breakdown.OVERLOADED::isShownBy).toList();
    return !overloads.isEmpty()
        && overloads.stream().map(Remark::notice).allMatch(PointResult::isOfConsumers);
  }

  private static boolean isOfConsumers(@Nullable Notice notice) {
    if (notice instanceof Notice.Overloaded overloaded) {
      return overloaded.resource().kind().isConsumers();
    }
    return !(notice instanceof Notice.BacklogGrows grows)
        || grows.backlog() == Notice.Backlog.GROUP;
  }
}
