package org.partisim.experiments.validation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.results.RunRows;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.Point;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.sweep.LocalExecutor;
import org.partisim.experiments.sweep.Progress;
import org.partisim.experiments.sweep.Run;

/**
 * What the simulator gives for a reference case.
 *
 * @param value NaN if the run gave none
 * @param failure why the run failed; empty if it didn't
 */
public record Prediction(ReferenceCase reference, double value, String failure) {
  /** Simulates the cases, once for those that share a scenario, and keeps their order. */
  public static List<Prediction> of(
      List<ReferenceCase> cases, LocalExecutor executor, Progress progress) {
    Map<String, Integer> indexes = new HashMap<>();
    List<Point> points = new ArrayList<>();
    List<Run> runs = new ArrayList<>();
    for (ReferenceCase each : cases) {
      if (indexes.putIfAbsent(each.setUp(), points.size()) == null) {
        Study study = each.study();
        runs.addAll(Run.range(points.size(), 1, study.replications()));
        points.add(study.point(0));
      }
    }
    Map<Run, RunRows> finished = new ConcurrentHashMap<>();
    executor.simulate(
        points::get,
        runs,
        (run, rows) -> {
          finished.put(run, rows);
          progress.update(finished.size(), runs.size());
        });
    List<PointSummary> summaries =
        points.stream().map(point -> new PointSummary(point.values())).toList();
    runs.forEach(run -> summaries.get(run.point()).add(requireNonNull(finished.get(run))));
    List<Prediction> predictions = new ArrayList<>();
    for (ReferenceCase each : cases) {
      PointSummary summary = summaries.get(requireNonNull(indexes.get(each.setUp())));
      predictions.add(
          new Prediction(
              each, Csv.rounded(summary.mean(Column.named(each.metric()))), summary.error()));
    }
    return predictions;
  }

  /** The measured ones among some predictions, in the order of the kinds. */
  static Map<FigureKind, List<Prediction>> byKind(List<Prediction> predictions) {
    return GroupScore.measured(predictions).stream()
        .collect(groupingBy(each -> FigureKind.of(each.reference), TreeMap::new, toList()));
  }

  /** As {@link ReferenceCase#error}; only a measured case has one. */
  public double error() {
    return reference.error(value);
  }

  /** The error, negative unless the prediction is too high. */
  double signedError() {
    return value >= reference.measured() ? error() : -error();
  }

  /** Whether it errs on the side that makes users buy too little. */
  boolean isOptimistic() {
    return FigureKind.of(reference).hope == FigureKind.Hope.HIGH
        ? value > reference.measured()
        : value < reference.measured();
  }

  /** Whether a fit may have seen this measurement. */
  boolean isFitted() {
    return reference.role() != ReferenceCase.Role.HELD_OUT;
  }

  public boolean holds() {
    return reference.holds(value);
  }
}
