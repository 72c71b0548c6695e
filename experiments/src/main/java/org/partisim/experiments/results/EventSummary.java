package org.partisim.experiments.results;

import java.util.List;
import org.partisim.experiments.scenario.Column;
import org.partisim.model.result.Metric;

/** What one event caused at a point, over the replications. */
public final class EventSummary {
  private final List<RunRecord.Event> runs;

  EventSummary(List<RunRecord.Event> runs) {
    this.runs = runs;
  }

  public String name() {
    return runs.get(0).name();
  }

  public double atSeconds() {
    return runs.get(0).atSeconds();
  }

  /** As a scenario writes it after {@code do}. */
  public String action() {
    return runs.get(0).action();
  }

  /** What it hit. There are several where the run chose a server, and not always the same one. */
  public List<String> targets() {
    return runs.stream().map(RunRecord.Event::target).distinct().sorted().toList();
  }

  /** What it caused, or a rate or latency while it lasted. */
  public Estimate estimate(Metric metric) {
    int index = Column.of(metric).index();
    return Estimate.of(runs.stream().mapToDouble(run -> run.values().get(index)).toArray());
  }
}
