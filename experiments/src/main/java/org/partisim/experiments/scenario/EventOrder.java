package org.partisim.experiments.scenario;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Findings;
import org.partisim.experiments.scenario.tree.Invalid;
import org.partisim.model.spec.EventTarget;

/** Follows the events in time order, to check that what each one acts on exists by then. */
final class EventOrder {
  private final Field cluster;
  private final Map<String, Integer> partitionsByTopic = new HashMap<>();
  private final Map<String, Integer> consumerChanges = new HashMap<>();
  private final Set<Integer> removedBrokers = new HashSet<>();
  private int addedBrokers;

  private EventOrder(Field cluster) {
    this.cluster = cluster;
  }

  /** Checks the events, and returns the partition counts of the topics that they grow. */
  static Map<String, Integer> check(Field scenario) {
    List<Field> events = scenario.at(ScenarioSection.EVENTS).entries();
    events.removeIf(event -> !Findings.attempt(() -> event.get(EventSection.DO)));
    events.sort(Comparator.comparingDouble(EventOrder::time));
    EventOrder order = new EventOrder(ClusterSection.of(scenario));
    events.forEach(event -> Findings.attempt(() -> order.apply(event)));
    return order.partitionsByTopic;
  }

  /** An event whose time can't be read goes last, where it can mislead no other check. */
  private static double time(Field event) {
    try {
      return event.get(EventSection.AT);
    } catch (Invalid e) {
      return Double.POSITIVE_INFINITY;
    }
  }

  private void apply(Field event) {
    if (EventSection.uses(event, EventSection.TARGET)) {
      checkTarget(event.at(EventSection.TARGET), event.get(EventSection.TARGET));
    }
    switch (event.get(EventSection.DO)) {
      case ADD_BROKER -> addBroker(event);
      case REMOVE_BROKER -> removeBroker(event);
      case ADD_PARTITIONS -> addPartitions(event);
      case ADD_CONSUMER -> changeConsumers(event, 1);
      case STOP_CONSUMER, KILL_CONSUMER -> changeConsumers(event, -1);
      default -> {}
    }
  }

  private int brokersEver() {
    return cluster.get(ClusterSection.BROKERS) + addedBrokers;
  }

  private void checkTarget(Field field, EventTarget target) {
    boolean isBroker = target.kind() == EventTarget.Kind.BROKER;
    int count =
        isBroker
            ? brokersEver()
            : target.kind() == EventTarget.Kind.ZONE
                ? cluster.get(ClusterSection.ZONES)
                : ClusterSection.controllers(cluster);
    // How many brokers a policy adds is known only in the run.
    if (target.number() > count
        && !(isBroker && cluster.get(ClusterSection.AUTOSCALE).isPresent())) {
      throw field.invalid(
          "there is no %s; the last is %s"
              .formatted(target, EventTarget.numbered(target.kind(), count)));
    }
    if (isBroker && removedBrokers.contains(target.number())) {
      field.notice("names a broker that an earlier event removes");
    }
  }

  private void addBroker(Field event) {
    addedBrokers += event.stated(EventSection.COUNT).orElse(1);
    if (brokersEver() > Limits.BROKERS) {
      event.invalid("makes more than the limit of " + Limits.BROKERS + " brokers");
    }
  }

  private void removeBroker(Field event) {
    EventTarget target =
        event.stated(EventSection.TARGET).orElse(EventTarget.numbered(EventTarget.Kind.BROKER, 0));
    if (target.kind() != EventTarget.Kind.BROKER) {
      throw event.at(EventSection.TARGET).expected("a broker");
    }
    int number = target.number();
    if (number == 0) {
      number = brokersEver();
      while (removedBrokers.contains(number)) {
        number--;
      }
    }
    if (!removedBrokers.add(number)) {
      throw event.at(EventSection.TARGET).invalid("an earlier event already removes " + target);
    }
    int left = brokersEver() - removedBrokers.size();
    for (Field topic : event.root().at(ScenarioSection.TOPICS).entries()) {
      int replication = topic.get(TopicSection.REPLICATION);
      if (replication > left && cluster.get(ClusterSection.AUTOSCALE).isEmpty()) {
        throw event.invalid(
            "leaves %d brokers for the %d replicas of topic %s"
                .formatted(left, replication, Field.quote(topic.name())));
      }
    }
  }

  private void addPartitions(Field event) {
    String name = event.get(EventSection.TOPIC);
    Field topic = TopicSection.namedBy(event.at(EventSection.TOPIC));
    int before = partitionsByTopic.getOrDefault(name, topic.get(TopicSection.PARTITIONS));
    int after = event.get(EventSection.TO);
    if (after <= before) {
      throw event
          .at(EventSection.TO)
          .expected(
              "more than the topic's " + before + " partitions, because Kafka can only add them");
    }
    partitionsByTopic.put(name, after);
  }

  private void changeConsumers(Field event, int change) {
    String name = event.get(EventSection.GROUP);
    Field group =
        GroupSection.ALL.find(
            event.root().at(ScenarioSection.GROUPS), event.at(EventSection.GROUP));
    int members =
        group.get(GroupSection.CONSUMERS) + consumerChanges.merge(name, change, Integer::sum);
    if (members < 0 && group.get(GroupSection.AUTOSCALE).isEmpty()) {
      event.invalid("group " + Field.quote(name) + " has no consumer left by then");
    }
  }
}
