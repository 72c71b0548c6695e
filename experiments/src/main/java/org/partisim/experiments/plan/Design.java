package org.partisim.experiments.plan;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.capacity.Bill;
import org.partisim.model.spec.Scenario;

/**
 * One cluster that a search considers, before any loss is added to it.
 *
 * @param label in words, such as "6 m7g.large brokers"
 * @param values what the search has set, by path
 * @param study makes it a study of one point, which takes longer than the scenario did
 * @param estimate of its monthly cost, without a run
 */
record Design(
    String label,
    Map<String, String> values,
    Scenario scenario,
    Supplier<Study> study,
    double estimate) {

  static Design of(
      String label, Map<String, String> values, Scenario scenario, Supplier<Study> study) {
    return new Design(
        label,
        values,
        scenario,
        Suppliers.memoize(study::get),
        Csv.rounded(Bill.estimate(scenario).total()));
  }

  /** A study of one point with further values set. */
  static Design of(String label, Map<String, String> values, Study study) {
    return of(label, values, study.point(0).scenario(), () -> study);
  }

  Design named(String other) {
    return new Design(other, values, scenario, study, estimate);
  }

  /** As {@code --set} takes them. */
  static List<String> sets(Map<String, String> values) {
    return values.entrySet().stream()
        .map(value -> value.getKey() + "=" + value.getValue())
        .toList();
  }
}
