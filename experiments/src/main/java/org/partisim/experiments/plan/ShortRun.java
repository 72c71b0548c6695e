package org.partisim.experiments.plan;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.partisim.core.Time;
import org.partisim.experiments.report.Reason;
import org.partisim.experiments.results.Breakdown;
import org.partisim.experiments.results.Verdict;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;

/**
 * A few seconds of a heavy scenario, with the same phases. Whatever is lost shuts down cleanly, so
 * that no time goes on waiting for timeouts. It shows the cluster before and after its loss, and
 * says nothing of the outage between.
 *
 * @param spansLoss whether its measured time, like the scenario's own, includes the loss
 */
record ShortRun(Study study, boolean spansLoss) {
  private static final long WARMUP_NANOS = 2 * SECOND;
  private static final long MEASURED_NANOS = 4 * SECOND;

  /** A clean shutdown and its backlog are usually over in this time. A run goes on if not. */
  private static final long SHUTDOWN_NANOS = 3 * SECOND;

  private static final long EARLIEST_LOSS_NANOS = 500 * MILLISECOND;

  /** A scenario that is shorter than this, or has fewer records, is quick enough in full. */
  private static final long WORTHWHILE_NANOS = 20 * SECOND;

  private static final double WORTHWHILE_RECORDS = 1e6;

  /** It rules a design out only if it misses a latency goal by this factor. */
  private static final double CLEAR_MISS = 1.5;

  /** Of the figures for a whole run, those that depend on neither its length nor an outage. */
  private static final ImmutableSet<Metric> LASTING =
      Sets.immutableEnumSet(
          Metric.OVERLOADED,
          Metric.HEADROOM,
          Metric.DISK_NEEDED_GB,
          Metric.DISK_FULL_HOURS,
          Metric.DISK_SIZE_GB,
          Metric.DISK_THROUGHPUT_MB_PER_S,
          Metric.DISK_IOPS,
          Metric.STORED_GB,
          Metric.BROKER_HEAP_MB,
          Metric.BROKER_OPEN_FILES,
          Metric.BROKER_MEMORY_MAPS,
          Metric.NEAR_CLIFF,
          Metric.LIMIT_EXCEEDED,
          Metric.UNWRITABLE_PARTITIONS,
          Metric.CONSUMERS_FINAL,
          Metric.MONTHLY_COST_USD,
          Metric.BILLED_BROKERS,
          Metric.COMPRESSION_RATIO);

  /** That of a study of one point, if it is worth having. */
  static Optional<ShortRun> of(Study full) {
    Scenario scenario = full.point(0).scenario();
    if (!suits(scenario)) {
      return Optional.empty();
    }
    boolean spansLoss =
        scenario.events().stream().anyMatch(event -> event.atNanos() >= scenario.warmupNanos());
    boolean losesEarly =
        scenario.events().stream().anyMatch(event -> event.atNanos() < scenario.warmupNanos());
    long warmup = WARMUP_NANOS + (losesEarly ? SHUTDOWN_NANOS : 0);
    long measured = warmup + MEASURED_NANOS;
    List<String> sets = new ArrayList<>();
    sets.add("warmup=" + Loss.time(warmup));
    sets.add("duration=" + Loss.time(measured + (spansLoss ? SHUTDOWN_NANOS : 0)));
    for (EventSpec event : scenario.events()) {
      long at = event.atNanos() < scenario.warmupNanos() ? EARLIEST_LOSS_NANOS : measured;
      sets.add(
          "events.%s={at: %s, do: shutdown, target: %s}"
              .formatted(event.name(), Loss.time(at), event.target()));
    }
    return Optional.of(new ShortRun(full.with(sets, List.of()), spansLoss));
  }

  private static boolean suits(Scenario scenario) {
    long duration = scenario.durationNanos();
    double perSecond =
        scenario.producers().stream()
            .mapToDouble(each -> each.rate().meanPerSecond(0, duration))
            .sum();
    return Loss.isForeseeable(scenario)
        && duration > WORTHWHILE_NANOS
        && perSecond * Time.toSeconds(duration) > WORTHWHILE_RECORDS
        && scenario.producers().stream().allMatch(each -> each.rate() instanceof Rate.Constant);
  }

  /** Whether its figure in a column estimates that of a full run. */
  boolean tells(Column column) {
    return switch (column.metric().kind()) {
      case RATE ->
          !column.metric().name().endsWith("_MAX_MS")
              && (column.phase() != Column.Phase.WHOLE || !spansLoss);
      case RUN -> LASTING.contains(column.metric());
      case COST -> true;
      case EVENT -> false;
    };
  }

  /** Whether it can judge all of the study's goals, in place of the one run that is asked for. */
  boolean canStandIn() {
    return study.replications() == 1
        && study.goals().stream().allMatch(goal -> tells(goal.path().column()));
  }

  /** Whether a full run would be sure to raise the same objection. */
  boolean isSureOf(Reason reason, Verdict verdict) {
    return reason.kind() instanceof Breakdown
        || verdict.missed().stream()
            .filter(check -> check.goal().equals(reason.kind()) && check.goal().isUpperLimit())
            .anyMatch(
                check ->
                    check.judged().column().isLatency()
                        && tells(check.judged().column())
                        && check.estimate().mean() > CLEAR_MISS * check.goal().limit());
  }
}
