package org.partisim.experiments.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.sweep.Executor;
import org.partisim.experiments.sweep.Journal;
import org.partisim.experiments.sweep.Progress;
import org.partisim.experiments.sweep.Run;

/** Simulates studies of one point for a search, and never the same run twice. */
final class Evaluator {
  private final Executor executor;
  private final Journal journal;
  private final Progress progress;

  /** A search asks for the same studies in the same order when it carries on, so these last. */
  private final Map<Study, Integer> numbers = new HashMap<>();

  Evaluator(Executor executor, Journal journal, Progress progress) {
    this.executor = executor;
    this.journal = journal;
    this.progress = progress;
  }

  /** A study to be run so many times, with the values that its row will start with. */
  record Job(Study study, List<String> values, int replications) {}

  /** Runs the jobs side by side, and returns their summaries in order. */
  List<PointSummary> simulate(List<Job> jobs) {
    List<Run> missing = new ArrayList<>();
    for (int index = 0; index < jobs.size(); index++) {
      numbers.putIfAbsent(jobs.get(index).study, numbers.size());
      missing.addAll(Run.range(index, 1, jobs.get(index).replications));
    }
    List<Integer> numbered =
        jobs.stream().map(job -> requireNonNull(numbers.get(job.study))).toList();
    UnaryOperator<Run> saved = run -> new Run(numbered.get(run.point()), run.replication());
    missing.removeIf(run -> journal.has(saved.apply(run)));
    if (!missing.isEmpty()) {
      executor.execute(
          jobs.stream().map(Job::study).toList(),
          missing,
          (run, rows) -> {
            journal.save(saved.apply(run), rows);
            progress.update(journal.size(), 0);
          });
    }
    List<PointSummary> summaries = new ArrayList<>();
    for (int index = 0; index < jobs.size(); index++) {
      PointSummary summary = new PointSummary(jobs.get(index).values);
      Run.range(numbered.get(index), 1, jobs.get(index).replications)
          .forEach(run -> summary.add(journal.read(run)));
      summaries.add(summary);
    }
    return summaries;
  }

  int runCount() {
    return journal.size();
  }
}
