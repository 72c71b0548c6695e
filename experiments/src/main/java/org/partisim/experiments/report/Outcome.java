package org.partisim.experiments.report;

import com.google.common.base.Splitter;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.partisim.experiments.results.ResultFile;
import org.partisim.experiments.scenario.Goal;
import org.partisim.model.result.Metric;

/** What one point of the sweep gave: a row of the summary. */
final class Outcome {
  private static final String[] COLUMNS =
      Measure.ALL.stream().map(Measure::column).toArray(String[]::new);
  private static final String[] INTERVAL_COLUMNS =
      Arrays.stream(COLUMNS).map(column -> column + "_ci95").toArray(String[]::new);

  private static final Pattern OTHER_THAN_GROUP =
      Pattern.compile("(^Overloaded:| and) the (?!lag of group )");

  private final int index;
  private final List<String> values;
  private final double[] means = new double[COLUMNS.length];
  private final float[] halfWidths = new float[COLUMNS.length];
  private final String bottleneck;
  private final String notices;
  private final String error;

  Outcome(int index, Row row) {
    this.index = index;
    values = row.key();
    for (int slot = 0; slot < COLUMNS.length; slot++) {
      means[slot] = row.number(COLUMNS[slot]);
      double halfWidth = row.number(INTERVAL_COLUMNS[slot]);
      halfWidths[slot] = Double.isNaN(halfWidth) ? 0 : (float) halfWidth;
    }
    bottleneck = row.text("bottleneck");
    notices = row.text("notices");
    error = row.text("error");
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
    return mean(Measure.of(metric));
  }

  boolean has(Measure measure) {
    return !Double.isNaN(mean(measure));
  }

  /** Half the width of the mean's 95% interval; 0 if there is none. */
  double halfWidth(Measure measure) {
    return halfWidths[measure.slot()];
  }

  /** Whether this is a latency that depends on how long the run lasted. */
  boolean isUnsettled(Measure measure) {
    return measure.isLatency()
        && overloaded()
        && !(measure.metric().name().startsWith("PRODUCE") && onlyConsumersLag());
  }

  /** Whether it is overloaded although producers and brokers keep up. Only its notices tell. */
  boolean onlyConsumersLag() {
    List<String> overloads =
        notices().stream().filter(notice -> notice.startsWith("Overloaded: ")).toList();
    return !overloads.isEmpty() && overloads.stream().noneMatch(OTHER_THAN_GROUP.asPredicate());
  }

  /** Whether any of its replications was. */
  boolean overloaded() {
    return mean(Metric.OVERLOADED) > 0;
  }

  boolean pastLimit() {
    return mean(Metric.LIMIT_EXCEEDED) > 0;
  }

  boolean failed() {
    return !error.isEmpty();
  }

  /** Whether it ran, kept up with its load and stayed within the brokers' limits. */
  boolean healthy() {
    return !failed() && !overloaded() && !pastLimit();
  }

  boolean meets(Goal goal) {
    return !failed() && goal.isMet(mean(Measure.named(goal.column())));
  }

  boolean meetsAll(List<Goal> goals) {
    return goals.stream().allMatch(this::meets);
  }

  String bottleneck() {
    return bottleneck;
  }

  List<String> notices() {
    return Splitter.on(ResultFile.NOTICE_SEPARATOR).omitEmptyStrings().splitToList(notices);
  }

  String error() {
    return error;
  }
}
