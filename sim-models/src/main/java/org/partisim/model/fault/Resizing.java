package org.partisim.model.fault;

import static org.partisim.core.Time.SECOND;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.model.controller.ControlPlane;
import org.partisim.model.controller.common.BrokerAgent;
import org.partisim.model.measure.Effect;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.protocol.Environment;
import org.partisim.model.spec.EventSpec;

/**
 * Adds and removes brokers and partitions, and counts the time that brokers were in the cluster.
 */
final class Resizing {
  private final Environment env;
  private final ControlPlane plane;
  private final Operator operator;
  private final Consumer<String> notices;

  private double brokerNanos;
  private long countedUntil;

  Resizing(Environment env, ControlPlane plane, Operator operator, Consumer<String> notices) {
    this.env = env;
    this.plane = plane;
    this.operator = operator;
    this.notices = notices;
  }

  double brokerHours() {
    countBrokerTime();
    return brokerNanos / (3600.0 * SECOND);
  }

  private void countBrokerTime() {
    brokerNanos += (double) operator.brokerCount() * (env.now() - countedUntil);
    countedUntil = env.now();
  }

  Effect addBroker(EventSpec event) {
    countBrokerTime();
    BrokerAgent broker = plane.addBroker();
    broker.start();
    return rebalance(event, broker.node().name(), () -> {});
  }

  Effect removeBroker(EventSpec event) {
    List<BrokerAgent> members = plane.reassigner().members();
    boolean isNamed = event.subject().startsWith("broker-");
    BrokerAgent broker =
        Lists.reverse(members).stream()
            .filter(member -> !isNamed || member.node().name().equals(event.subject()))
            .findFirst()
            .orElse(null);
    if (broker == null) {
      return refuse(event, "the cluster has no " + event.subject());
    }
    int replication =
        env.history().families().stream()
            .mapToInt(family -> family.spec().replication())
            .max()
            .orElse(1);
    if (members.size() <= replication) {
      return refuse(event, "replication " + replication + " needs as many brokers");
    }
    if (plane.processOf(broker).size() > 1) {
      return refuse(event, broker.node().name() + " is also a controller");
    }
    plane.reassigner().retire(broker.id());
    return rebalance(event, broker.node().name(), () -> dismiss(event, broker));
  }

  private void dismiss(EventSpec event, BrokerAgent broker) {
    if (plane.index().statesOf(broker.id(), env.history().end()).stream()
        .anyMatch(state -> state.bit(broker.id()) != 0)) {
      plane.reassigner().reinstate(broker.id());
      notices.accept(
          "event "
              + event.name()
              + " left "
              + broker.node().name()
              + " in the cluster: too few brokers were running to take its replicas");
      return;
    }
    countBrokerTime();
    operator.dismiss(broker);
  }

  Effect rebalance(EventSpec event, @Nullable String subject, Runnable then) {
    Tally tally = new Tally(env, subject);
    tally.timeReplication();
    plane
        .reassigner()
        .rebalance(
            event.amount(),
            tally,
            () -> {
              tally.onWhole();
              then.run();
            });
    return tally;
  }

  Effect addPartitions(EventSpec event) {
    TopicFamily family = env.history().family(event.subject());
    int count = family.topics().get(0).partitionCount();
    if (event.amount() <= count) {
      return refuse(
          event,
          "topic "
              + event.subject()
              + " has "
              + count
              + " partitions already, and Kafka can only add more");
    }
    Tally tally = new Tally(env, null);
    plane.addPartitions(family, Math.toIntExact(event.amount()), tally);
    return tally;
  }

  /** Leaves a notice for an event that can't apply; its counts are 0. */
  Effect refuse(EventSpec event, String reason) {
    notices.accept("event " + event.name() + " did nothing: " + reason);
    return new Tally(env, null);
  }
}
