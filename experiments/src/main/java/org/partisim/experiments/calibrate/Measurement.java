package org.partisim.experiments.calibrate;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Scenario;

/**
 * One figure measured on a real cluster, with the scenario that should reproduce it.
 *
 * @param label where it came from, for the reader
 * @param runs the scenario once for each replication; the prediction is their mean
 * @param value above zero, since errors are ratios
 * @param heldOut whether it only tests the fit
 */
public record Measurement(
    String label, List<Scenario> runs, Metric metric, double value, boolean heldOut) {
  static boolean isTail(Metric metric) {
    return metric.column().contains("p99");
  }

  /** The figures of one experiment, without those that are 0. */
  static List<Measurement> of(
      String label, List<Scenario> runs, Map<Metric, Double> values, boolean heldOut) {
    return values.entrySet().stream()
        .filter(value -> value.getValue() > 0)
        .map(value -> new Measurement(label, runs, value.getKey(), value.getValue(), heldOut))
        .toList();
  }

  /**
   * Holds out about a quarter of those that are not held out yet. Whole experiments go where there
   * are enough, because the figures of one experiment predict each other too easily.
   */
  public static List<Measurement> holdSomeOut(List<Measurement> all) {
    Map<List<Scenario>, Integer> experiments = new HashMap<>();
    all.stream()
        .filter(m -> !m.heldOut)
        .forEach(m -> experiments.putIfAbsent(m.runs, experiments.size()));
    List<Measurement> marked = new ArrayList<>();
    int figures = 0;
    for (Measurement m : all) {
      boolean heldOut =
          m.heldOut
              || (experiments.size() >= 3 ? requireNonNull(experiments.get(m.runs)) : figures++) % 4
                  == 2;
      marked.add(new Measurement(m.label, m.runs, m.metric, m.value, heldOut));
    }
    return marked;
  }
}
