package org.partisim.experiments.text;

import com.google.common.base.Splitter;
import java.util.List;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.Names;

/** Puts an event into words. */
public final class EventText {
  private EventText() {}

  /** "broker-2 is killed at 20 s". */
  public static String of(EventSpec event) {
    if (event.action() == EventSpec.Action.ADD_BROKER && event.count() > 1) {
      return event.count() + " brokers join at " + Amounts.time(event.atNanos());
    }
    return of(event.action(), List.of(event.target().toString()), event.atNanos() / 1e9);
  }

  /**
   * The same for an event that has happened.
   *
   * @param targets what it hit, which may have differed from one run to the next
   */
  public static String of(EventSpec.Action action, List<String> targets, double atSeconds) {
    return what(action, subject(targets)) + " at " + Numbers.duration(atSeconds * 1000);
  }

  private static String subject(List<String> targets) {
    String first = targets.get(0);
    if (targets.size() == 1 && !first.equals("broker") && !first.equals("controller")) {
      return first;
    }
    return first.startsWith("controller") ? "the controller" : "a broker";
  }

  private static String joining(List<String> brokers) {
    return brokers.size() > 1
        ? brokers.size() + " brokers join"
        : (brokers.isEmpty() ? "a broker" : brokers.get(0)) + " joins";
  }

  private static String what(EventSpec.Action action, String subject) {
    return switch (action) {
      case KILL -> subject + " is killed";
      case FREEZE -> subject + " freezes";
      case SHUTDOWN -> subject + " shuts down";
      case PAUSE -> subject + " pauses";
      case START -> subject + " starts";
      case ISOLATE -> subject + " is cut off";
      case HEAL -> subject + " is reconnected";
      case SLOW -> subject + " slows down";
      case ROLLING_RESTART ->
          "a rolling restart of "
              + (subject.isEmpty() ? "the brokers" : "group " + subject)
              + " begins";
      case ADD_CONSUMER -> "group " + subject + " gains a consumer";
      case STOP_CONSUMER -> "a consumer leaves group " + subject;
      case KILL_CONSUMER -> "a consumer of group " + subject + " is killed";
      case KILL_PRODUCER -> "a process of producer " + subject + " is killed";
      case ADD_PARTITIONS -> "topic " + subject + " gains partitions";
      case ADD_BROKER -> joining(Splitter.on(' ').omitEmptyStrings().splitToList(subject));
      case REMOVE_BROKER -> (subject.isEmpty() ? "a broker" : subject) + " is removed";
      case REPLAY -> "group " + subject + " starts a replay";
      case REASSIGN -> "a reassignment begins";
      default ->
          "a " + Names.of(action) + " event hits " + (subject.isEmpty() ? "the cluster" : subject);
    };
  }
}
