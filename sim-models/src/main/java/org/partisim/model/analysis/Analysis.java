package org.partisim.model.analysis;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.NEVER;
import static org.partisim.core.Time.SECOND;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.partisim.core.Time;
import org.partisim.model.broker.Broker;
import org.partisim.model.client.producer.ProducerEntry;
import org.partisim.model.operations.autoscaling.Autoscalers;
import org.partisim.model.probe.EventProbe;
import org.partisim.model.result.Bottleneck;
import org.partisim.model.result.BrokerUse;
import org.partisim.model.result.EntryResult;
import org.partisim.model.result.EventResult;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.result.RunResult;
import org.partisim.model.result.ScalingAction;
import org.partisim.model.result.TimeStep;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** Takes a run's readings, and puts its result together. */
public final class Analysis {
  private static final long LONGEST_RUN_ON_NANOS = 600 * SECOND;

  private record Started(EventTracker tracker, Window during) {}

  private final Cluster cluster;
  private final Meters meters;
  private final Rates rates;
  private final Phases phases;
  private final BrokerCounts counts;
  private final Timeline timeline;
  private final Backlogs backlogs;
  private final Margins margins;
  private final List<Instrument> instruments = new ArrayList<>();
  private final List<Started> events = new ArrayList<>();
  private final long stepNanos;
  private long lookedAt;
  private long operating;
  private boolean finished;

  /** Create it before scheduling the events, so that it reads first when they coincide. */
  public Analysis(Cluster cluster, Meters meters) {
    this.cluster = cluster;
    this.meters = meters;
    Scenario scenario = cluster.scenario();
    for (ProducerEntry entry : cluster.producers()) {
      requireNonNull(meters.producers.get(entry.spec().name())).attach(cluster, entry);
    }
    meters.groups.forEach((name, meter) -> meter.attach(cluster, cluster.groups().named(name)));
    instruments.addAll(meters.producers.values());
    instruments.addAll(meters.groups.values());
    cluster.plane().causes().onServed(meters.outages::checkElections);
    rates = new Rates(meters, scenario);
    phases = new Phases(cluster, meters);
    counts = new BrokerCounts(cluster);
    backlogs = new Backlogs(cluster, meters);
    margins = new Margins(cluster);
    timeline = new Timeline(cluster, rates, meters.open(), counts);
    stepNanos = Timeline.stepNanos(scenario.durationNanos());
    cluster.simulation().scenarioClock().after(stepNanos, this::sample);
    cluster
        .simulation()
        .scenarioClock()
        .at(
            scenario.warmupNanos(),
            () -> {
              meters.cut(cluster);
              phases.onWarm();
            });
  }

  /** Takes the run to the end of the scenario's duration. */
  public void runToEnd(Autoscalers autoscalers) {
    if (SkipLimits.isEverAllowed(cluster)) {
      SkipLimits limits =
          new SkipLimits(cluster, meters, phases, autoscalers, this::operationsGoingOn);
      new FastForward(cluster, meters, limits, backlogs::onSteady).run();
    } else {
      cluster.simulation().runUntil(cluster.scenario().durationNanos());
    }
  }

  private void sample() {
    if (finished) {
      return;
    }
    cluster.simulation().scenarioClock().after(stepNanos, this::sample);
    look();
  }

  private void look() {
    meters.cut(cluster);
    Map<TimeStep.Series, Double> step = timeline.sample(instruments);
    List<Operation> going = operationsGoingOn();
    // Within a skip nothing moves, so another reading would only repeat the last.
    if (cluster.now() > lookedAt) {
      lookedAt = cluster.now();
      meters.audit.sample(cluster);
      backlogs.sample();
      going.forEach(Operation::sample);
    }
    long stillOperating = going.size();
    if (stillOperating < operating) {
      phases.onDisturbed();
    }
    operating = stillOperating;
    phases.check(
        step.getOrDefault(TimeStep.Series.PRODUCER_BACKLOG_RECORDS, 0.0)
            + step.getOrDefault(TimeStep.Series.LAG_RECORDS, 0.0),
        step.getOrDefault(TimeStep.Series.OFFERED_RECORDS_PER_S, 0.0),
        going);
  }

  private List<Operation> operationsGoingOn() {
    return events.stream()
        .flatMap(event -> event.tracker.operation().stream())
        .filter(operation -> !operation.hasEnded())
        .toList();
  }

  /**
   * Gives each operation its length. The cluster runs on, unmeasured, until those that have not
   * ended have shown their pace.
   */
  private void reportOperations(List<EventResult> results, Findings findings) {
    long runEnd = cluster.scenario().durationNanos();
    List<Operation> going = operationsGoingOn();
    going.forEach(Operation::sample);
    while (going.stream().anyMatch(operation -> !operation.hasEnded() && !operation.hasPace())
        && cluster.scenarioTime() - runEnd < LONGEST_RUN_ON_NANOS) {
      cluster.simulation().runUntil(cluster.now() + SECOND);
      going.forEach(Operation::sample);
    }
    for (int i = 0; i < results.size(); i++) {
      Map<Metric, Double> metrics = results.get(i).metrics();
      events
          .get(i)
          .tracker
          .operation()
          .ifPresent(operation -> operation.report(runEnd, metrics, findings));
    }
  }

  /** Starts to follow an event that is about to be carried out. */
  public EventProbe onEvent(EventSpec event) {
    meters.cut(cluster);
    EventTracker tracker = new EventTracker(event, cluster, meters);
    // An autoscaler's changes are part of the cluster's ordinary life, and start no phase.
    boolean stated = cluster.scenario().events().contains(event);
    if (stated) {
      margins.onEvent(phases.calmSince() != NEVER);
    }
    events.add(new Started(tracker, stated ? phases.onEvent() : new Window()));
    return tracker;
  }

  /** The offset after the furthest record of a partition that any member of a group has polled. */
  public long polled(String group, int partition) {
    return requireNonNull(meters.groups.get(group)).polled(partition);
  }

  /** Reports at the end of the run. Call it once. */
  public RunResult finish(Autoscalers autoscalers) {
    meters.cut(cluster);
    finished = true;
    Set<Window> ending = phases.onEnd();
    meters.producers.values().forEach(ProducerMeter::recordStalledWrites);
    meters.cut(cluster, ending);
    Findings findings = new Findings();
    meters.audit.finish(cluster, findings);
    instruments.forEach(instrument -> instrument.finish(findings));
    new Spending(cluster, phases.run(), phases.steady()).finish(findings);
    findings.report(Metric.BROKER_HOURS, cluster.operations().brokerNanos() / (3600.0 * SECOND));
    reportSkipped(findings);
    findings.report(Metric.SCALING_ACTIONS, autoscalers.actions().size());
    findings.report(Metric.SCALING_REVERSALS, autoscalers.reversals());
    autoscalers.notices().forEach(findings::notice);
    Scenario scenario = cluster.scenario();
    List<BrokerUse> brokers = brokerUse(phases.run());
    List<ScalingAction> scaling = List.copyOf(autoscalers.actions());
    List<TimeStep> steps = List.copyOf(timeline.steps());
    List<Started> started = List.copyOf(events);
    Bottleneck bottleneck = judge(findings);
    meters.producers.values().forEach(ProducerMeter::reportUnacknowledged);
    meters.producers.values().forEach(ProducerMeter::recordStalledWrites);
    meters.cut(cluster);
    List<EventResult> results =
        started.stream()
            .map(event -> event.tracker.finish(findings, rates.of(event.during)))
            .toList();
    meters.closeAll();
    reportOperations(results, findings);
    new Cliff(cluster).probe(phases.run(), findings);
    return new RunResult(
        merged(rates.of(phases.run()), findings.metrics()),
        rates.of(phases.steady()),
        rates.of(phases.settled()),
        bottleneck,
        results,
        steps,
        brokers,
        entries(
            Lists.transform(scenario.topics(), TopicSpec::name),
            Flow.Key::topic,
            findings::ofTopic),
        entries(
            Lists.transform(scenario.groups(), GroupSpec::name),
            key -> key.isGroup() ? key.client() : "",
            findings::ofGroup),
        scaling,
        findings.notices());
  }

  private void reportSkipped(Findings findings) {
    long skippedNanos = cluster.simulation().scenarioClock().skippedNanos();
    double share = (double) skippedNanos / cluster.scenario().durationNanos();
    findings.report(Metric.SKIPPED_SHARE, share);
    if (skippedNanos > 0) {
      findings.notice(new Notice.Skipped(share, Time.toSeconds(cluster.now())));
    }
  }

  /** Reports overload and headroom, running on for as long as they are in doubt. */
  private Bottleneck judge(Findings findings) {
    List<EventSpec> going = Lists.transform(operationsGoingOn(), operation -> operation.event);
    margins.onEnd(going);
    long extraNanos =
        new Extension(cluster, phases, backlogs)
            .run(
                !margins.failures().isEmpty(),
                () -> operationsGoingOn().stream().anyMatch(Operation::takesLong),
                this::look);
    if (extraNanos > 0) {
      findings.notice(new Notice.Extended(Time.toSeconds(extraNanos)));
    }
    boolean calm = phases.calmSince() != NEVER;
    if (!calm) {
      margins.onNeverCalm();
    }
    Overload overload = new Overload(cluster, findings, margins);
    overload.report(backlogs.growing(calm ? phases.calmSince() : 0), meters.producers.values());
    return overload.bottleneck(meters.resourceIds, phases.run(), going);
  }

  private static Map<Metric, Double> merged(Map<Metric, Double> rates, Map<Metric, Double> others) {
    rates.putAll(others);
    rates.values().removeIf(value -> !Double.isFinite(value));
    return rates;
  }

  private List<EntryResult> entries(
      List<String> names,
      Function<Flow.Key, String> owner,
      Function<String, Map<Metric, Double>> reported) {
    Function<String, Map<Metric, Double>> run = ratesByEntry(phases.run(), owner);
    Function<String, Map<Metric, Double>> steady = ratesByEntry(phases.steady(), owner);
    Function<String, Map<Metric, Double>> settled = ratesByEntry(phases.settled(), owner);
    return names.stream()
        .map(
            name ->
                new EntryResult(
                    name,
                    merged(run.apply(name), reported.apply(name)),
                    steady.apply(name),
                    settled.apply(name)))
        .toList();
  }

  private Function<String, Map<Metric, Double>> ratesByEntry(
      Window window, Function<Flow.Key, String> owner) {
    Map<String, List<Flow>> flows =
        window.flows.stream().collect(Collectors.groupingBy(flow -> owner.apply(flow.key)));
    return name -> rates.of(flows.getOrDefault(name, List.of()), window.seconds());
  }

  private List<BrokerUse> brokerUse(Window window) {
    Map<ResourceId, Double> use = new HashMap<>();
    for (int index = 0; index < meters.resourceIds.size(); index++) {
      use.put(meters.resourceIds.get(index), window.utilisation(index));
    }
    List<BrokerUse> brokers = new ArrayList<>();
    for (Broker broker : cluster.brokers().all()) {
      String name = broker.node().name();
      ToDoubleFunction<ResourceKind> of =
          kind ->
              use.getOrDefault(
                  ResourceId.ofServer(kind, cluster.spec().sharedHost() ? "" : name), 0.0);
      brokers.add(
          new BrokerUse(
              name,
              of.applyAsDouble(ResourceKind.BROKER_CPU),
              Math.max(
                  of.applyAsDouble(ResourceKind.BROKER_NETWORK_IN),
                  of.applyAsDouble(ResourceKind.BROKER_NETWORK_OUT)),
              of.applyAsDouble(ResourceKind.BROKER_DISK),
              counts.leaders(broker.id()),
              counts.replicas(broker.id())));
    }
    return brokers;
  }
}
