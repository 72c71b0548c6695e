package org.partisim.experiments.validation;

import com.google.common.math.Quantiles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One group of cases under the pass rule: every known answer holds, few measured cases are missed,
 * and each metric's median error is within its limit.
 */
public record GroupScore(
    String group, List<Prediction> predictions, List<MetricScore> metrics, Limits limits) {
  /**
   * What a group is allowed.
   *
   * @param median the median error of each metric
   * @param missed the share of the measured cases that are missed
   */
  public record Limits(double median, double missed) {
    public static final Limits DEFAULT = new Limits(0.25, 0.1);
  }

  /** The measured cases of one metric. */
  public record MetricScore(String metric, List<Prediction> predictions, double limit) {
    public double medianError() {
      return Quantiles.median().compute(predictions.stream().map(Prediction::error).toList());
    }

    public boolean passes() {
      return medianError() <= limit;
    }
  }

  /** A score per group, in the order of the predictions. */
  public static List<GroupScore> of(List<Prediction> predictions, Limits limits) {
    List<GroupScore> scores = new ArrayList<>();
    grouped(predictions, ReferenceCase::group)
        .forEach(
            (group, members) -> {
              List<MetricScore> metrics = new ArrayList<>();
              grouped(measured(members), ReferenceCase::metric)
                  .forEach(
                      (metric, cases) ->
                          metrics.add(
                              new MetricScore(metric, cases, limit(metric, limits.median()))));
              scores.add(new GroupScore(group, members, metrics, limits));
            });
    return scores;
  }

  /** Means and percentiles of latency vary more between real trials, so they get twice the room. */
  private static double limit(String metric, double medianLimit) {
    return metric.contains("latency") && !metric.contains("max") ? 2 * medianLimit : medianLimit;
  }

  private static Map<String, List<Prediction>> grouped(
      List<Prediction> predictions, Function<ReferenceCase, String> key) {
    return predictions.stream()
        .collect(
            Collectors.groupingBy(
                each -> key.apply(each.reference()), LinkedHashMap::new, Collectors.toList()));
  }

  static List<Prediction> measured(List<Prediction> predictions) {
    return predictions.stream().filter(each -> each.reference().isMeasured()).toList();
  }

  static long missed(List<Prediction> predictions) {
    return predictions.stream().filter(each -> !each.holds()).count();
  }

  public boolean passes() {
    List<Prediction> measured = measured(predictions);
    return missed(predictions) == missed(measured)
        && missed(measured) <= measured.size() * limits.missed()
        && metrics.stream().allMatch(MetricScore::passes);
  }
}
