package org.partisim.experiments.scenario;

import com.google.common.collect.ImmutableList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Findings;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.NamedSections;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.EventSpec.Action;
import org.partisim.model.spec.Names;

/** One entry of {@code events}. */
final class EventSection {
  static final Key<Double> AT = Key.required("at", Amount.TIME, "When, from the start of the run.");
  static final Key<Action> DO =
      Key.required("do", Types.Choice.of(List.of(Action.values()), Names::of), "What happens.");
  static final Key<EventTarget> TARGET =
      Key.optional("target", EventTarget.TYPE, "The node or zone.");
  static final Key<String> GROUP =
      Key.optional("group", new Types.Text("a group's name"), "The consumer group.");
  static final Key<String> TOPIC =
      Key.optional("topic", new Types.Text("a topic's name"), "The topic.");
  private static final Key<Double> BY =
      Key.optional("by", Amount.TIME, "The delay added to each produce response.");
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
      ImmutableList.of(TARGET, GROUP, TOPIC, BY, PAUSE, TO, THROTTLE);
  static final Section SECTION =
      new Section(ImmutableList.<Key<?>>builder().add(AT, DO).addAll(OPERANDS).build());
  static final NamedSections ALL = new NamedSections("event", SECTION, true);

  private EventSection() {}

  /** The keys that give an action its subject and its amount, and whether they must be stated. */
  private record Operands(
      @Nullable Key<?> subject, @Nullable Key<? extends Number> amount, boolean required) {
    static Operands of(Action action) {
      return switch (action) {
        case KILL, FREEZE, SHUTDOWN, START, ISOLATE, HEAL -> new Operands(TARGET, null, true);
        case SLOW -> new Operands(TARGET, BY, true);
        case ROLLING_RESTART -> new Operands(GROUP, PAUSE, false);
        case ADD_CONSUMER, STOP_CONSUMER, KILL_CONSUMER -> new Operands(GROUP, null, true);
        case ADD_PARTITIONS -> new Operands(TOPIC, TO, true);
        case REMOVE_BROKER -> new Operands(TARGET, THROTTLE, false);
        case ADD_BROKER, REASSIGN -> new Operands(null, THROTTLE, false);
      };
    }

    boolean include(Key<?> key) {
      return key.equals(subject) || key.equals(amount);
    }
  }

  /** Whether the event states this key and its action uses it. */
  static boolean uses(Field event, Key<?> key) {
    return event.has(key) && Operands.of(event.get(DO)).include(key);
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
    Operands operands = Operands.of(action);
    for (Key<?> key : OPERANDS) {
      if (operands.include(key) && operands.required) {
        Findings.attempt(() -> event.require(key));
      } else if (!operands.include(key) && event.has(key)) {
        // A notice and no error, so that a sweep can vary the action.
        event.at(key).notice("has no effect on " + Names.of(action));
      }
    }
    if (uses(event, GROUP)) {
      GroupSection.ALL.find(event.root().at(ScenarioSection.GROUPS), event.at(GROUP));
    }
  }

  static EventSpec spec(Field event) {
    Operands operands = Operands.of(event.get(DO));
    return new EventSpec(
        event.name(),
        Amount.nanos(event, AT),
        event.get(DO),
        operands.subject != null && event.has(operands.subject)
            ? event.get(operands.subject).toString()
            : "",
        operands.amount != null && event.has(operands.amount)
            ? Math.round(event.get(operands.amount).doubleValue())
            : 0);
  }
}
