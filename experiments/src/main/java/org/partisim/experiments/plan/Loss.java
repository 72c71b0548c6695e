package org.partisim.experiments.plan;

import static org.partisim.core.Time.SECOND;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.YamlWriter;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.EventTarget;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;

/** The broker or zone that a plan has to do without, and how its loss enters a scenario. */
public final class Loss {
  /** What is lost. */
  public enum Kind {
    BROKER,
    ZONE,
    NONE
  }

  /** Long enough for either kind of controller to notice, and for producers to catch up. */
  private static final long SETTLING_NANOS = 60 * SECOND;

  /** The events after which their target is down. */
  private static final ImmutableSet<EventSpec.Action> LOSSES =
      Sets.immutableEnumSet(
          EventSpec.Action.KILL,
          EventSpec.Action.FREEZE,
          EventSpec.Action.SHUTDOWN,
          EventSpec.Action.ISOLATE);

  private final Kind added;

  /** {@code asked} is null if the user has not said: a broker, unless the scenario has a fault. */
  Loss(Study study, @Nullable Kind asked) {
    Scenario scenario = study.point(0).scenario();
    added =
        asked != null
            ? asked
            : scenario.events().stream().anyMatch(Loss::isFault) ? Kind.NONE : Kind.BROKER;
    if (added == Kind.ZONE
        && study.point(study.pointCount() - 1).scenario().cluster().zones() < 2) {
      throw new BadInputException(
          "--lose zone needs a cluster in several zones; set cluster.zones.");
    }
  }

  private static boolean isFault(EventSpec event) {
    return LOSSES.contains(event.action())
        || event.action() == EventSpec.Action.SLOW
        || event.action() == EventSpec.Action.REMOVE_BROKER
        || (event.action() == EventSpec.Action.ROLLING_RESTART
            && event.target().equals(EventTarget.CLUSTER));
  }

  Kind added() {
    return added;
  }

  /** The scenario's own loss of a broker that it does not name, which the plan then chooses. */
  private Optional<EventSpec> open(Scenario scenario) {
    return scenario.events().stream()
        .filter(event -> added == Kind.NONE && LOSSES.contains(event.action()))
        .filter(
            event -> event.target().kind() == EventTarget.Kind.BROKER && event.target().isOpen())
        .findFirst();
  }

  /**
   * The targets to choose among. There is only {@link EventTarget#CLUSTER} if there is no choice.
   */
  List<EventTarget> targets(Scenario scenario) {
    if (added == Kind.NONE && open(scenario).isEmpty()) {
      return List.of(EventTarget.CLUSTER);
    }
    boolean zones = added == Kind.ZONE;
    return IntStream.rangeClosed(
            1, zones ? scenario.cluster().zones() : scenario.cluster().brokers())
        .mapToObj(
            number ->
                EventTarget.numbered(
                    zones ? EventTarget.Kind.ZONE : EventTarget.Kind.BROKER, number))
        .toList();
  }

  /** The brokers that are down once a target and those that the scenario names have been lost. */
  BitSet down(Scenario scenario, EventTarget chosen) {
    List<EventTarget> targets = new ArrayList<>(List.of(chosen));
    scenario.events().stream()
        .filter(event -> LOSSES.contains(event.action()))
        .forEach(event -> targets.add(event.target()));
    BitSet down = new BitSet();
    for (int broker = 0; broker < scenario.cluster().brokers(); broker++) {
      down.set(
          broker,
          targets.contains(EventTarget.numbered(EventTarget.Kind.BROKER, broker + 1))
              || targets.contains(
                  EventTarget.numbered(
                      EventTarget.Kind.ZONE, scenario.cluster().zoneOf(broker) + 1)));
    }
    return down;
  }

  /**
   * Whether nothing but losses happens, so that arithmetic knows the state that the run ends in.
   */
  static boolean isForeseeable(Scenario scenario) {
    return scenario.events().stream().allMatch(event -> LOSSES.contains(event.action()))
        && !scenario.isAutoscaled();
  }

  /** A study of one point, with the loss of a target. */
  Study applyTo(Study study, EventTarget target) {
    Scenario scenario = study.point(0).scenario();
    if (added == Kind.NONE) {
      return open(scenario)
          .map(
              event ->
                  study.with(List.of("events." + event.name() + ".target=" + target), List.of()))
          .orElse(study);
    }
    return study.with(
        delayedStart(study)
            .filter(
                start ->
                    study.goals().stream()
                        .noneMatch(goal -> goal.path().column().phase() == Column.Phase.STEADY))
            .map(start -> duringWarmUp(scenario, target, start))
            .orElseGet(() -> afterMeasuring(study, target)),
        List.of());
  }

  /**
   * The question is whether the remaining brokers carry the load. No purchase shortens the wait for
   * a session to time out, and that wait would swamp any goal on latency. So the loss comes during
   * a longer warm-up, and everything else comes that much later.
   */
  private List<String> duringWarmUp(Scenario scenario, EventTarget target, String start) {
    long early =
        scenario.events().stream().mapToLong(EventSpec::atNanos).min().orElse(Long.MAX_VALUE);
    List<String> sets = new ArrayList<>();
    sets.add("warmup=" + time(scenario.warmupNanos() + SETTLING_NANOS));
    sets.add("duration=" + time(scenario.durationNanos() + SETTLING_NANOS));
    sets.add("start=" + start);
    scenario
        .events()
        .forEach(
            event ->
                sets.add(
                    "events." + event.name() + ".at=" + time(event.atNanos() + SETTLING_NANOS)));
    sets.add(kill(target, Math.min(early, scenario.warmupNanos())));
    return sets;
  }

  /** The {@code start} that keeps the same traffic in a later stretch of the run, if any does. */
  private static Optional<String> delayedStart(Study study) {
    Scenario scenario = study.point(0).scenario();
    List<Rate> shapes =
        scenario.producers().stream()
            .map(ProducerSpec::rate)
            .filter(rate -> !(rate instanceof Rate.Constant))
            .toList();
    OptionalLong stated = study.startNanos(0);
    if (shapes.isEmpty()
        || (stated.isEmpty()
            && shapes.stream()
                .allMatch(rate -> rate.outlasts(scenario.durationNanos() + SETTLING_NANOS)))) {
      return Optional.of("busiest");
    }
    if (stated.isEmpty()
        && shapes.stream().anyMatch(rate -> rate.outlasts(scenario.durationNanos()))) {
      return Optional.empty();
    }
    long start = stated.orElse(0) - SETTLING_NANOS;
    return Optional.of((start < 0 ? "-" : "") + time(Math.abs(start)));
  }

  /**
   * A goal on the time before the first event needs such a time. So the loss comes later, and each
   * plain goal on a rate or latency is judged both before it and once it has settled.
   */
  private List<String> afterMeasuring(Study study, EventTarget target) {
    Scenario scenario = study.point(0).scenario();
    long half = (scenario.durationNanos() - scenario.warmupNanos()) / 2;
    long at =
        scenario.events().isEmpty() ? scenario.warmupNanos() + half : scenario.durationNanos();
    Map<String, List<Node>> limits = new LinkedHashMap<>();
    for (Goal goal : study.goals()) {
      Column column = goal.path().column();
      Stream<Column> judged =
          column.phase() == Column.Phase.WHOLE
              ? Stream.of(column.in(Column.Phase.STEADY), column.in(Column.Phase.SETTLED))
                  .distinct()
              : Stream.of(column);
      judged.forEach(
          each ->
              limits
                  .computeIfAbsent(goal.path().with(each).toString(), path -> new ArrayList<>())
                  .add(Node.scalar(goal.limitText())));
    }
    return List.of(
        "warmup=" + time(scenario.warmupNanos()),
        "duration=" + time(at + SETTLING_NANOS + half),
        "goals=" + YamlWriter.line(Node.mapping(Maps.transformValues(limits, Node::sequence))),
        kill(target, at));
  }

  private String kill(EventTarget target, long atNanos) {
    return "events.lost-"
        + Names.of(added)
        + "={at: "
        + time(atNanos)
        + ", do: kill, target: "
        + target
        + "}";
  }

  static String time(long nanos) {
    return Quantity.TIME.format((double) nanos);
  }
}
