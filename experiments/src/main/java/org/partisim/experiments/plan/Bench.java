package org.partisim.experiments.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.Point;
import org.partisim.experiments.sweep.Journal;
import org.partisim.experiments.sweep.LocalExecutor;
import org.partisim.experiments.sweep.Progress;
import org.partisim.experiments.sweep.Run;
import org.partisim.model.spec.Scenario;

/** Simulates the points that a search asks about, each no more often than its verdict needs. */
final class Bench {
  /** A point passes only after this many replications, or the scenario's own number if higher. */
  private static final int CONFIRMING_REPLICATIONS = 3;

  private final LocalExecutor executor;
  private final Journal journal;
  private final int replications;
  private final Progress progress;
  private final Map<Integer, Trial> trials = new LinkedHashMap<>();

  Bench(LocalExecutor executor, Journal journal, int replications, Progress progress) {
    this.executor = executor;
    this.journal = journal;
    this.replications = replications;
    this.progress = progress;
  }

  /**
   * Gives each point the verdict that {@code run} would. One that breaks down in its first
   * replication needs no more; a missed goal is judged on the mean of all.
   */
  List<Trial> screen(List<Point> points, List<Goal> goals) {
    List<Point> working =
        simulate(points, 1, goals).stream().filter(Trial::works).map(Trial::point).toList();
    simulate(working, replications, goals);
    return points.stream().map(point -> requireNonNull(trials.get(point.index()))).toList();
  }

  /** Judges a screened point again on more replications, if it passed. */
  Trial confirm(Trial screened, List<Goal> goals) {
    int count = Math.max(replications, CONFIRMING_REPLICATIONS);
    return screened.passes() ? simulate(List.of(screened.point()), count, goals).get(0) : screened;
  }

  /** Screens and confirms a scenario that the search made up, labelled by one value. */
  Trial judge(String value, Scenario scenario, List<Goal> goals) {
    Point point = new Point(trials.size(), List.of(value), scenario);
    return confirm(screen(List.of(point), goals).get(0), goals);
  }

  private List<Trial> simulate(List<Point> points, int count, List<Goal> goals) {
    Map<Integer, Point> byIndex = new HashMap<>();
    List<Run> missing = new ArrayList<>();
    for (Point point : points) {
      byIndex.put(point.index(), point);
      missing.addAll(Run.range(point.index(), 1, count));
    }
    missing.removeIf(journal::has);
    executor.simulate(
        index -> requireNonNull(byIndex.get(index)),
        missing,
        (run, rows) -> {
          journal.save(run, rows.toBytes());
          progress.update(journal.size(), 0);
        });
    List<Trial> judged = new ArrayList<>();
    for (Point point : points) {
      PointSummary summary = new PointSummary(point.values());
      Run.range(point.index(), 1, count).forEach(run -> summary.add(journal.read(run)));
      Trial trial = Trial.of(point, summary, goals);
      trials.put(point.index(), trial);
      judged.add(trial);
    }
    return judged;
  }

  /** Each point's latest trial, in the order that they were first tried. */
  List<Trial> trials() {
    return List.copyOf(trials.values());
  }

  int runCount() {
    return trials.values().stream().mapToInt(trial -> trial.summary().replications()).sum();
  }
}
