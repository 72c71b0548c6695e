package org.partisim.model.fault;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.partisim.model.controller.ControlPlane;
import org.partisim.model.controller.common.BrokerAgent;
import org.partisim.model.controller.common.Server;
import org.partisim.model.measure.Effect;
import org.partisim.model.measure.Findings;
import org.partisim.model.measure.Part;
import org.partisim.model.protocol.Environment;
import org.partisim.model.result.Metric;
import org.partisim.model.result.TimeStep;
import org.partisim.model.spec.EventSpec;

/**
 * Carries out the events that concern brokers, controllers and zones, and reports what they caused.
 */
public final class Faults implements Part {
  private static final Predicate<Server> RUNNING = server -> server.node().isRunning();
  private static final Predicate<Server> STOPPED =
      RUNNING.negate().or(server -> server instanceof BrokerAgent broker && broker.isStopping());
  private static final Predicate<Server> ISOLATED = server -> server.node().isIsolated();

  private final Environment env;
  private final ControlPlane plane;
  private final Census census;
  private final Operator operator;
  private final Resizing resizing;
  private final Targets targets;
  private final Set<String> notices = new LinkedHashSet<>();

  public Faults(Environment env, ControlPlane plane) {
    this.env = env;
    this.plane = plane;
    census = new Census(env);
    operator = new Operator(env, plane, census);
    resizing = new Resizing(env, plane, operator, notices::add);
    targets = new Targets(env.history(), plane, operator::isPresent);
  }

  @Override
  public @Nullable Effect handle(EventSpec event) {
    return switch (event.action()) {
      case KILL -> hit(event, RUNNING, process -> process.forEach(server -> server.node().kill()));
      case FREEZE ->
          hit(event, RUNNING, process -> process.forEach(server -> server.node().freeze()));
      case SHUTDOWN ->
          hit(event, STOPPED.negate(), process -> operator.shutDown(process, () -> {}));
      case ISOLATE ->
          hit(event, RUNNING.and(ISOLATED.negate()), process -> process.forEach(Server::isolate));
      case START ->
          act(event, targets.toRestore(event.subject(), STOPPED), "stopped", operator::start);
      case HEAL ->
          act(event, targets.toRestore(event.subject(), ISOLATED), "isolated", operator::heal);
      case SLOW -> slow(event);
      case ROLLING_RESTART ->
          event.subject().isEmpty()
              ? new RollingRestart(env, plane, operator, census, event.amount())
              : null;
      case ADD_PARTITIONS -> resizing.addPartitions(event);
      case ADD_BROKER -> resizing.addBroker(event);
      case REMOVE_BROKER -> resizing.removeBroker(event);
      case REASSIGN -> resizing.rebalance(event, null, () -> {});
      case ADD_CONSUMER, STOP_CONSUMER, KILL_CONSUMER -> null;
    };
  }

  private Effect hit(EventSpec event, Predicate<Server> applies, Consumer<List<Server>> harm) {
    return act(
        event,
        targets.toHit(event.subject(), applies),
        "running",
        (processes, subject) -> operator.hit(processes, subject, harm));
  }

  private Effect slow(EventSpec event) {
    return act(
        event,
        targets.toHit(
            event.subject(), server -> plane.processOf(server).get(0) instanceof BrokerAgent),
        "a broker",
        (processes, subject) -> {
          Operator.brokers(processes)
              .forEach(
                  broker -> env.brokers().get(broker.id()).delayProduceResponses(event.amount()));
          return new Tally(env, subject);
        });
  }

  private Effect act(
      EventSpec event,
      List<List<Server>> processes,
      String needed,
      BiFunction<List<List<Server>>, String, Effect> action) {
    if (processes.isEmpty()) {
      return resizing.refuse(event, "its target, " + event.subject() + ", was not " + needed);
    }
    boolean isZone = event.subject().startsWith("zone-");
    return action.apply(
        processes, isZone ? event.subject() : processes.get(0).get(0).node().name());
  }

  @Override
  public void sample(Map<TimeStep.Series, Double> step) {
    census.sample(step);
    step.put(TimeStep.Series.BROKERS, (double) operator.brokerCount());
  }

  @Override
  public void finish(Findings findings) {
    findings.add(Metric.BROKER_HOURS, resizing.brokerHours());
    notices.forEach(findings::notice);
  }
}
