package org.partisim.model.analysis;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Time;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.Topic;
import org.partisim.model.probe.Cause;
import org.partisim.model.probe.EventProbe;
import org.partisim.model.result.EventResult;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.EventTarget;
import org.partisim.model.spec.Keys;
import org.partisim.model.workload.KeySet;
import org.partisim.model.workload.Workload;

/**
 * Follows what one event causes. An event of several steps reports the sum of their counts, and the
 * phases of the step with the longest outage.
 */
final class EventTracker implements EventProbe {
  private static final ImmutableSet<Metric> SUMMED =
      ImmutableSet.of(Metric.CONTROLLER_WRITES, Metric.CONTROLLER_BUSY_MS, Metric.LEADERS_MOVED);

  private final EventSpec event;
  private final Cluster cluster;
  private final Meters meters;
  private final List<EventCost> steps = new ArrayList<>();
  private final List<Rebalance> rebalances = new ArrayList<>();
  private final List<Notice> notices = new ArrayList<>();
  private final Map<Metric, Double> known = new EnumMap<>(Metric.class);
  private String subject;
  private @Nullable Operation operation;

  /** Create it before the event is carried out. */
  EventTracker(EventSpec event, Cluster cluster, Meters meters) {
    this.event = event;
    this.cluster = cluster;
    this.meters = meters;
    subject = event.target().toString();
    if (event.target().kind() == EventTarget.Kind.GROUP
        && event.action() != EventSpec.Action.REPLAY) {
      rebalances.add(requireNonNull(meters.groups.get(subject)).watch(() -> true));
    } else if (event.action() == EventSpec.Action.ADD_PARTITIONS) {
      watchGrowth(cluster.history().family(subject).topics().get(0));
    }
  }

  private void watchGrowth(Topic first) {
    History history = cluster.history();
    int before = first.partitionCount();
    int after = Math.max(before, event.count());
    for (GroupMeter group : meters.groups.values()) {
      if (group.reads(subject)) {
        rebalances.add(
            group.watch(() -> history.partitionCount(first, history.end()) >= event.count()));
      }
    }
    Workload workload = cluster.workload();
    // With no keyed producer, the answer is still of use: what would happen to any keys.
    known.put(
        Metric.KEYS_MOVED_FRACTION,
        workload.producers().stream()
            .filter(
                producer ->
                    producer.topic().equals(subject) && workload.config(producer).hashesKeys())
            .mapToDouble(producer -> workload.keys(producer).movedFraction(before, after))
            .max()
            .orElseGet(() -> KeySet.of(Keys.RANDOM, Client.JAVA).movedFraction(before, after)));
  }

  private <T extends EventCost> T step(T step) {
    steps.add(step);
    return step;
  }

  @Override
  public void onSubject(String server) {
    subject = server;
  }

  @Override
  public void onRefused(String target, Notice.Refusal reason, int count) {
    notices.add(new Notice.EventRefused(event.name(), target, reason, count));
    onControllerWork();
  }

  @Override
  public Cause onControllerWork() {
    return step(new EventCost(cluster));
  }

  @Override
  public Cause onOutage(IntList brokers) {
    return step(meters.outages.begin(cluster, brokers));
  }

  @Override
  public void onLost() {
    meters.outages.checkElections();
  }

  @Override
  public void onStarting(IntList brokers) {
    Recovery recovery = step(new Recovery(cluster));
    brokers.forEach((int broker) -> recovery.add(broker, true));
  }

  @Override
  public void onHealing(IntList brokers) {
    step(meters.outages.heal(cluster, brokers));
  }

  @Override
  public Runnable onMove() {
    Runnable whole = timeReplication();
    Move move = new Move(cluster, event);
    operation = move;
    return () -> {
      whole.run();
      move.end();
    };
  }

  @Override
  public Runnable onRollingRestart(int processes) {
    Runnable whole = event.target().kind() == EventTarget.Kind.GROUP ? () -> {} : timeReplication();
    Restarts restarts = new Restarts(cluster, event, processes, whole);
    operation = restarts;
    return restarts::onBack;
  }

  /** Starts {@code under_replicated_ms}, and returns what ends it. */
  private Runnable timeReplication() {
    EventCost whole = step(new EventCost(cluster));
    whole.timeReplication();
    return whole::onWhole;
  }

  @Override
  public void onReplay() {
    operation = new CatchUp(cluster, event, requireNonNull(meters.groups.get(subject)));
  }

  /** Its move, rolling restart or replay, if it has one. */
  Optional<Operation> operation() {
    return Optional.ofNullable(operation);
  }

  private Map<Metric, Double> metrics() {
    List<Map<Metric, Double>> all = steps.stream().map(EventCost::metrics).toList();
    Map<Metric, Double> metrics = new EnumMap<>(known);
    all.stream()
        .filter(step -> step.containsKey(Metric.UNAVAILABLE_MS))
        .max(Comparator.comparing(step -> step.getOrDefault(Metric.UNAVAILABLE_MS, 0.0)))
        .ifPresent(metrics::putAll);
    metrics.keySet().removeAll(SUMMED);
    for (Map<Metric, Double> step : all) {
      step.forEach(
          (metric, value) -> {
            if (SUMMED.contains(metric)) {
              metrics.merge(metric, value, Double::sum);
            } else if (metric == Metric.OFFLINE_PARTITIONS
                || metric == Metric.UNDER_REPLICATED_MS) {
              metrics.merge(metric, value, Math::max);
            }
          });
    }
    metrics.putAll(Rebalance.metrics(rebalances));
    return metrics;
  }

  /**
   * Also reports the event's metrics to the run, which keeps the worst of each. An unfinished one
   * is unknown there too.
   */
  EventResult finish(Findings findings, Map<Metric, Double> during) {
    Map<Metric, Double> metrics = metrics();
    metrics.forEach(findings::report);
    notices.forEach(findings::notice);
    List<Metric> unfinished =
        metrics.entrySet().stream()
            .filter(entry -> entry.getValue().isNaN())
            .map(Map.Entry::getKey)
            .toList();
    // An operation that is still going on speaks for itself.
    if (!unfinished.isEmpty() && (operation == null || operation.hasEnded())) {
      findings.notice(new Notice.EventUnfinished(event.name(), unfinished));
    }
    unfinished.forEach(metrics::remove);
    return new EventResult(
        event.name(), Time.toSeconds(event.atNanos()), event.action(), subject, metrics, during);
  }
}
