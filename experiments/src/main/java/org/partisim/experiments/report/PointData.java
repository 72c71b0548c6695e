package org.partisim.experiments.report;

import com.google.common.collect.Maps;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.results.Breakdown;
import org.partisim.experiments.results.Estimate;
import org.partisim.experiments.results.EventSummary;
import org.partisim.experiments.results.GoalCheck;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.results.Remark;
import org.partisim.experiments.results.Verdict;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.ResultPath;
import org.partisim.experiments.scenario.Scope;
import org.partisim.model.result.Bottleneck;
import org.partisim.model.spec.Scenario;

/**
 * One point as {@code --format json} gives it. Figures are named as the columns are, and those that
 * are absent are left out.
 *
 * @param values each swept path's
 * @param ci95 half the width of each mean's 95% interval
 * @param bill dollars a month, by the items of {@code cost.csv}
 */
public record PointData(
    Map<String, String> values,
    boolean passes,
    List<Failure> failures,
    List<Judged> goals,
    int replications,
    Map<String, Double> metrics,
    Map<String, Double> ci95,
    Map<String, Map<String, Double>> topics,
    Map<String, Map<String, Double>> groups,
    List<Happened> events,
    Map<String, Double> bill,
    @Nullable Bottleneck bottleneck,
    List<Remark> notices) {

  /** {@code kind} is {@code error}, {@code goal}, or the name of a {@link Breakdown}. */
  record Failure(Object kind, String text) {}

  /** {@code judgedOn} names the figure that decided. */
  record Judged(String goal, boolean met, String judgedOn, double value, double ci95) {}

  record Happened(
      String name, double atS, String action, List<String> targets, Map<String, Double> metrics) {}

  public static PointData of(
      List<String> paths, PointSummary point, Verdict verdict, Scenario scenario) {
    Map<String, String> values = new LinkedHashMap<>();
    IntStream.range(0, paths.size()).forEach(i -> values.put(paths.get(i), point.swept().get(i)));
    Map<String, Double> bill = new LinkedHashMap<>();
    point.bill().forEach((item, dollars) -> bill.put(PointSummary.itemName(item), dollars));
    return new PointData(
        values,
        verdict.passes(),
        Reason.of(verdict, point.remarks(), scenario).stream()
            .map(
                reason ->
                    new Failure(
                        reason.kind() instanceof Goal ? "goal" : reason.kind(), reason.text()))
            .toList(),
        verdict.goals().stream().map(PointData::judged).toList(),
        point.replications(),
        figures(point::mean),
        figures(column -> point.estimate(column).halfWidth()),
        entries(point, Scope.TOPIC),
        entries(point, Scope.GROUP),
        point.events().stream().map(PointData::happened).toList(),
        bill,
        point.bottleneck().orElse(null),
        point.remarks());
  }

  private static Judged judged(GoalCheck check) {
    Estimate estimate = check.estimate();
    return new Judged(
        check.goal().toString(),
        check.isMet(),
        check.judged().toString(),
        estimate.mean(),
        estimate.halfWidth());
  }

  private static Happened happened(EventSummary event) {
    return new Happened(
        event.name(),
        event.atSeconds(),
        event.action(),
        event.targets(),
        figures(
            column ->
                column.phase() == Column.Phase.WHOLE
                    ? event.estimate(column.metric()).mean()
                    : Double.NaN));
  }

  private static Map<String, Map<String, Double>> entries(PointSummary point, Scope scope) {
    return Maps.toMap(
        point.entries(scope),
        entry -> figures(column -> point.estimate(new ResultPath(scope, entry, column)).mean()));
  }

  private static Map<String, Double> figures(ToDoubleFunction<Column> value) {
    Map<String, Double> figures = new LinkedHashMap<>();
    Column.ALL.forEach(column -> figures.put(column.name(), value.applyAsDouble(column)));
    figures.values().removeIf(figure -> figure.isNaN());
    return figures;
  }
}
