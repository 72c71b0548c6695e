package org.partisim.model.spec;

import com.google.common.collect.ImmutableList;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;

/**
 * Something done to the cluster at a set time. An operand that the event does not state is 0.
 *
 * @param spanNanos the time given by the action's {@code by}, {@code for} or {@code pause}
 * @param throttle the limit on copying replicas, in bytes per second; 0 is none
 * @param count the number given by the action's {@code to} or {@code count}
 */
@RecordBuilder
public record EventSpec(
    String name,
    long atNanos,
    Action action,
    EventTarget target,
    long spanNanos,
    long throttle,
    int count)
    implements EventSpecBuilder.With {

  /** A key that an event may have beside {@code at} and {@code do}. */
  public enum Operand {
    TARGET,
    GROUP,
    TOPIC,
    PRODUCER,
    BY,
    FOR,
    PAUSE,
    TO,
    COUNT,
    THROTTLE
  }

  /** The kinds of event, each with the operands that it needs and those that it may have. */
  public enum Action {
    KILL(Operand.TARGET),
    FREEZE(Operand.TARGET),
    SHUTDOWN(Operand.TARGET),
    PAUSE(Operand.TARGET, Operand.FOR),
    START(Operand.TARGET),
    ISOLATE(Operand.TARGET),
    HEAL(Operand.TARGET),
    SLOW(Operand.TARGET, Operand.BY),
    ROLLING_RESTART(List.of(), Operand.GROUP, Operand.PAUSE),
    ADD_CONSUMER(Operand.GROUP),
    STOP_CONSUMER(Operand.GROUP),
    KILL_CONSUMER(Operand.GROUP),
    KILL_PRODUCER(Operand.PRODUCER),
    REPLAY(List.of(Operand.GROUP), Operand.BY),
    ADD_PARTITIONS(Operand.TOPIC, Operand.TO),
    ADD_BROKER(List.of(), Operand.COUNT, Operand.THROTTLE),
    REMOVE_BROKER(List.of(), Operand.TARGET, Operand.THROTTLE),
    REASSIGN(List.of(), Operand.THROTTLE);

    private final ImmutableList<Operand> required;
    private final ImmutableList<Operand> optional;

    Action(Operand... required) {
      this(List.of(required));
    }

    Action(List<Operand> required, Operand... optional) {
      this.required = ImmutableList.copyOf(required);
      this.optional = ImmutableList.copyOf(optional);
    }

    public boolean needs(Operand operand) {
      return required.contains(operand);
    }

    public boolean takes(Operand operand) {
      return needs(operand) || optional.contains(operand);
    }
  }

  public static EventSpec of(long atNanos, Action action, EventTarget target) {
    return new EventSpec(Names.of(action), atNanos, action, target, 0, 0, 0);
  }

  /**
   * An event whose target is written as in a scenario: a server, a zone, or the name of a group,
   * topic or producer. It is empty where the action needs none.
   */
  public static EventSpec of(long atNanos, Action action, String target) {
    return of(atNanos, action, read(action, target));
  }

  private static EventTarget read(Action action, String target) {
    if (target.isEmpty()) {
      return EventTarget.CLUSTER;
    } else if (action.takes(Operand.GROUP)) {
      return EventTarget.named(EventTarget.Kind.GROUP, target);
    } else if (action.takes(Operand.TOPIC)) {
      return EventTarget.named(EventTarget.Kind.TOPIC, target);
    } else if (action.takes(Operand.PRODUCER)) {
      return EventTarget.named(EventTarget.Kind.PRODUCER, target);
    }
    return EventTarget.ofServers(target)
        .orElseThrow(() -> new IllegalArgumentException("no server or zone is called " + target));
  }
}
