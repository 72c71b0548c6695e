package org.partisim.experiments.scenario;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Findings;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.NamedSections;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.EventSpec.Action;
import org.partisim.model.spec.EventTarget;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Names;

/** One entry of {@code events}. Which keys an action takes is declared in {@link Action}. */
final class EventSection {
  static final Key<Double> AT = Key.required("at", Amount.TIME, "When, from the start of the run.");
  static final Key<Action> DO =
      Key.required("do", Types.Choice.of(List.of(Action.values()), Names::of), "What happens.");
  static final Key<EventTarget> TARGET =
      Key.optional("target", new TargetType(), "The node or zone.");
  static final Key<String> GROUP =
      Key.optional("group", new Types.Text("a group's name"), "The consumer group.");
  static final Key<String> TOPIC =
      Key.optional("topic", new Types.Text("a topic's name"), "The topic.");
  private static final Key<String> PRODUCER =
      Key.optional("producer", new Types.Text("a producer's name"), "The producer entry.");
  private static final Key<Double> BY =
      Key.optional(
          "by",
          Amount.TIME,
          "For `slow`, the delay added to each produce response. For `replay`, how far back.");
  private static final Key<Double> FOR =
      Key.optional("for", Amount.TIME, "How long the process stops.");
  static final Key<Integer> COUNT =
      Key.optional(
          "count", new Types.Count(1, Limits.BROKERS), "How many brokers to add; 1 by default.");
  private static final Key<Double> PAUSE =
      Key.optional("pause", Amount.TIME, "How long each restarted process stays down.");
  static final Key<Integer> TO =
      Key.optional("to", new Types.Count(1, Limits.PARTITIONS), "The new partition count.");
  private static final Key<Double> THROTTLE =
      Key.optional(
          "throttle",
          new Amount(Quantity.BYTE_RATE, 0, 1e15),
          "The limit on copying replicas; 0 is none.");
  private static final ImmutableList<Key<?>> OPERANDS =
      ImmutableList.of(TARGET, GROUP, TOPIC, PRODUCER, BY, FOR, PAUSE, TO, COUNT, THROTTLE);

  static final Section SECTION =
      new Section(ImmutableList.<Key<?>>builder().add(AT, DO).addAll(OPERANDS).build());
  static final NamedSections ALL = new NamedSections("event", SECTION, true);

  private EventSection() {}

  private static EventSpec.Operand operand(Key<?> key) {
    return EventSpec.Operand.valueOf(key.name().toUpperCase(Locale.ROOT));
  }

  /** Whether the event states this key and its action uses it. */
  static boolean uses(Field event, Key<?> key) {
    return event.has(key) && event.get(DO).takes(operand(key));
  }

  /** Checks an event on its own; {@link EventOrder} checks it among the others. */
  static void check(Field event) {
    Findings.attempt(() -> checkTime(event));
    Findings.attempt(() -> checkOperands(event));
  }

  private static void checkTime(Field event) {
    double duration = event.root().get(ScenarioSection.DURATION);
    if (event.get(AT) >= duration) {
      event
          .at(AT)
          .expected(
              "a time before the end of the run (duration is "
                  + Quantity.TIME.format(duration)
                  + ")");
    }
  }

  private static void checkOperands(Field event) {
    Action action = event.get(DO);
    for (Key<?> key : OPERANDS) {
      if (action.needs(operand(key))) {
        Findings.attempt(() -> event.require(key));
      } else if (!action.takes(operand(key)) && event.has(key)) {
        // A notice and no error, so that a sweep can vary the action.
        event.at(key).notice("has no effect on " + Names.of(action));
      }
    }
    if (uses(event, GROUP)) {
      GroupSection.ALL.find(event.root().at(ScenarioSection.GROUPS), event.at(GROUP));
    }
    if (uses(event, PRODUCER)) {
      ProducerSection.ALL.find(event.root().at(ScenarioSection.PRODUCERS), event.at(PRODUCER));
    }
    if (action == Action.REPLAY
        && event.root().at(ScenarioSection.GROUPS).at(event.get(GROUP)).get(GroupSection.TYPE)
            == GroupSpec.Type.SHARE) {
      event.at(GROUP).invalid("Kafka cannot send a share group back while it has members");
    }
  }

  static EventSpec spec(Field event) {
    return new EventSpec(
        event.name(),
        Amount.nanos(event, AT),
        event.get(DO),
        target(event),
        amount(event, List.of(BY, FOR, PAUSE)),
        amount(event, List.of(THROTTLE)),
        (int) amount(event, List.of(TO, COUNT)));
  }

  private static EventTarget target(Field event) {
    if (uses(event, GROUP)) {
      return EventTarget.named(EventTarget.Kind.GROUP, event.get(GROUP));
    } else if (uses(event, TOPIC)) {
      return EventTarget.named(EventTarget.Kind.TOPIC, event.get(TOPIC));
    } else if (uses(event, PRODUCER)) {
      return EventTarget.named(EventTarget.Kind.PRODUCER, event.get(PRODUCER));
    }
    return uses(event, TARGET) ? event.get(TARGET) : EventTarget.CLUSTER;
  }

  /** The value of whichever of these keys the event uses, or 0. */
  private static long amount(Field event, List<Key<? extends Number>> keys) {
    return keys.stream()
        .filter(key -> uses(event, key))
        .mapToLong(key -> Math.round(event.get(key).doubleValue()))
        .findFirst()
        .orElse(0);
  }

  private record TargetType() implements Type<EventTarget> {
    @Override
    public String expected() {
      return "broker, controller, or broker-N, controller-N or zone-N, numbered from 1";
    }

    @Override
    public EventTarget read(Field field) {
      return EventTarget.ofServers(field.text(expected()))
          .orElseThrow(() -> field.expected(expected()));
    }

    @Override
    public Map<String, Object> schema() {
      return Schemas.text(List.of("broker", "controller", "broker-1", "controller-1", "zone-1"));
    }
  }
}
