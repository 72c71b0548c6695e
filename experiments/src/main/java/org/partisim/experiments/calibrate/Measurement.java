package org.partisim.experiments.calibrate;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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
  /**
   * Holds out about a quarter. Whole experiments go where there are enough, because the figures of
   * one experiment predict each other too easily.
   */
  public static List<Measurement> holdSomeOut(List<Measurement> all) {
    Map<List<Scenario>, Integer> experiments = new HashMap<>();
    all.forEach(measurement -> experiments.putIfAbsent(measurement.runs, experiments.size()));
    return IntStream.range(0, all.size())
        .mapToObj(
            i -> {
              Measurement m = all.get(i);
              int position = experiments.size() >= 3 ? requireNonNull(experiments.get(m.runs)) : i;
              return new Measurement(m.label, m.runs, m.metric, m.value, position % 4 == 2);
            })
        .toList();
  }
}
