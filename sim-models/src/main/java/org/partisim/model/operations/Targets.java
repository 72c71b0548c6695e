package org.partisim.model.operations;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.partisim.model.controller.ControlPlane;
import org.partisim.model.controller.common.BrokerAgent;
import org.partisim.model.controller.common.Server;
import org.partisim.model.metadata.History;
import org.partisim.model.spec.EventTarget;

/** Finds the servers that an event's target names at the time of the event. */
final class Targets {
  private final History history;
  private final ControlPlane plane;
  private final Predicate<Server> isPresent;

  /**
   * So that starting or healing {@code broker} or {@code controller} undoes the fault that hit it.
   */
  private final Map<EventTarget, Deque<Server>> hitBefore = new HashMap<>();

  Targets(History history, ControlPlane plane, Predicate<Server> isPresent) {
    this.history = history;
    this.plane = plane;
    this.isPresent = isPresent;
  }

  /** The processes that a fault hits, each as its servers, among those that it can apply to. */
  List<List<Server>> toHit(EventTarget target, Predicate<Server> applies) {
    Stream<? extends Server> chosen =
        !target.isOpen()
            ? named(target)
            : target.kind() == EventTarget.Kind.BROKER
                ? anyBroker(applies)
                : Stream.ofNullable(plane.activeController());
    List<List<Server>> processes = processes(chosen, applies);
    processes.forEach(
        process ->
            hitBefore.computeIfAbsent(target, name -> new ArrayDeque<>()).push(process.get(0)));
    return processes;
  }

  /** The processes that a start or a heal applies to. */
  List<List<Server>> toRestore(EventTarget target, Predicate<Server> applies) {
    if (!target.isOpen()) {
      return processes(named(target), applies);
    }
    Stream<? extends Server> others =
        target.kind() == EventTarget.Kind.BROKER
            ? plane.brokers().stream()
            : plane.quorum().stream();
    return processes(
        Stream.concat(hitBefore.getOrDefault(target, new ArrayDeque<>()).stream(), others)
            .filter(isPresent.and(applies))
            .limit(1),
        applies);
  }

  /**
   * The last broker that isn't the active controller, is healthy and leads, as far as there is one.
   */
  private Stream<? extends Server> anyBroker(Predicate<Server> applies) {

    return plane.brokers().stream()
        .filter(isPresent.and(applies))
        .max(
            Comparator.comparing((BrokerAgent broker) -> !plane.hasController(broker))
                .thenComparing(BrokerAgent::isHealthy)
                .thenComparing(this::leadsAny)
                .thenComparing(BrokerAgent::id))
        .stream();
  }

  private boolean leadsAny(BrokerAgent broker) {
    return plane
        .index()
        .partitionsOf(broker.id())
        .intStream()
        .filter(partition -> !history.isInternal(partition))
        .mapToObj(partition -> history.stateAt(partition, history.end()))
        .anyMatch(state -> state != null && state.leader() == broker.id());
  }

  private Stream<Server> named(EventTarget target) {
    return Stream.<Server>concat(plane.brokers().stream(), plane.quorum().stream())
        .filter(
            server ->
                target.kind() == EventTarget.Kind.ZONE
                    ? server.node().zone() + 1 == target.number()
                    : server.node().name().equals(target.toString()));
  }

  private List<List<Server>> processes(
      Stream<? extends Server> servers, Predicate<Server> applies) {
    return servers.filter(isPresent.and(applies)).map(plane::processOf).distinct().toList();
  }
}
