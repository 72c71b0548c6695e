package org.partisim.experiments.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.partisim.experiments.results.ResultFile;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.result.Metric;

/** One event that cost a point its leaders, averaged over the replications. */
final class Outage {
  static final ImmutableList<Measure> PHASES =
      ImmutableList.of(
          Measure.of(Metric.DETECTION_MS),
          Measure.of(Metric.ELECTION_MS),
          Measure.of(Metric.TAKEOVER_MS),
          Measure.of(Metric.CLIENT_RECOVERY_MS));
  static final Measure TOTAL = Measure.of(Metric.UNAVAILABLE_MS);

  private final Outcome outcome;
  private final String action;
  private final String atSeconds;
  private final Set<String> targets = new TreeSet<>();
  private final Map<Metric, DoubleSummaryStatistics> millis = new EnumMap<>(Metric.class);

  private Outage(Outcome outcome, Row row) {
    this.outcome = outcome;
    action = row.text("do");
    atSeconds = Numbers.whole(row.number("at_s"));
  }

  /** The outages at the given points, in order. */
  static List<Outage> read(Results results, List<Outcome> points) throws IOException {
    Map<List<String>, Outcome> wanted = new HashMap<>();
    points.forEach(outcome -> wanted.put(outcome.values(), outcome));
    Map<String, Outage> outages = new LinkedHashMap<>();
    results.forEachRow(
        ResultFile.EVENTS,
        row -> {
          Outcome outcome = wanted.get(row.key());
          if (outcome != null) {
            outages
                .computeIfAbsent(
                    outcome.index() + " " + row.text("event"), unused -> new Outage(outcome, row))
                .add(row);
          }
        });
    return outages.values().stream()
        .filter(outage -> !Double.isNaN(outage.mean(PHASES.get(0))) || outage.mean(TOTAL) > 0)
        .toList();
  }

  private void add(Row row) {
    targets.add(row.text("target"));
    PHASES.forEach(phase -> add(row, phase));
    add(row, TOTAL);
  }

  private void add(Row row, Measure measure) {
    double value = row.number(measure.column());
    millis.computeIfAbsent(measure.metric(), unused -> new DoubleSummaryStatistics()).accept(value);
  }

  Outcome outcome() {
    return outcome;
  }

  /** "kill broker-2 at 20 s". */
  String event() {
    return (action + " " + String.join("/", targets)).strip() + " at " + atSeconds + " s";
  }

  /** NaN unless every replication finished this phase: the mean of the rest would flatter. */
  double mean(Measure phase) {
    return requireNonNull(millis.get(phase.metric())).getAverage();
  }
}
