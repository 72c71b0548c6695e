package org.partisim.experiments.plan;

import static org.partisim.core.Time.SECOND;

import com.google.common.collect.ImmutableSet;
import java.util.List;
import java.util.function.Consumer;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.EventTarget;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;

/** The loss of one broker, for a scenario that names no fault of its own. */
final class DefaultFault {
  /** Long enough for either kind of controller to notice, and for producers to catch up. */
  private static final long SETTLING_NANOS = 60 * SECOND;

  private static final ImmutableSet<EventSpec.Action> FAULTS =
      ImmutableSet.of(
          EventSpec.Action.KILL,
          EventSpec.Action.FREEZE,
          EventSpec.Action.SHUTDOWN,
          EventSpec.Action.ISOLATE,
          EventSpec.Action.SLOW,
          EventSpec.Action.REMOVE_BROKER);

  private DefaultFault() {}

  /**
   * Adds the fault unless there is one, and says so.
   *
   * <p>The question is whether the remaining brokers carry the load. No purchase shortens the wait
   * for a session to time out, and that wait would swamp any goal on latency. So where nothing else
   * in the scenario depends on the clock, the broker dies during a longer warm-up.
   */
  static Study addTo(Study study, Consumer<String> say) {
    Scenario scenario = study.point(0).scenario();
    if (scenario.events().stream().anyMatch(DefaultFault::isFault)) {
      return study;
    }
    String intro =
        "The scenario has no fault, so this plans for the loss of one broker (--no-fault plans without). ";
    long warmup = scenario.warmupNanos();
    if (dependsOnClock(study, scenario)) {
      long at = warmup + (scenario.durationNanos() - warmup) / 4;
      say.accept(intro + "It is killed at " + time(at) + ", and its outage counts in the figures.");
      return study.with(List.of(kill(at)), List.of());
    }
    say.accept(
        intro
            + "It is killed "
            + time(SETTLING_NANOS)
            + " before measuring starts, so rates and latencies are those of the remaining brokers.");
    return study.with(
        List.of(
            kill(warmup),
            "warmup=" + time(warmup + SETTLING_NANOS),
            "duration=" + time(scenario.durationNanos() + SETTLING_NANOS)),
        List.of());
  }

  private static boolean isFault(EventSpec event) {
    return FAULTS.contains(event.action())
        || (event.action() == EventSpec.Action.ROLLING_RESTART
            && event.target().equals(EventTarget.CLUSTER));
  }

  private static boolean dependsOnClock(Study study, Scenario scenario) {
    return !scenario.events().isEmpty()
        || !scenario.producers().stream()
            .allMatch(producer -> producer.rate() instanceof Rate.Constant)
        || study.goals().stream()
            .anyMatch(goal -> goal.path().column().phase() == Column.Phase.STEADY)
        || study.sweptPaths().contains("duration")
        || study.sweptPaths().contains("warmup");
  }

  private static String kill(long atNanos) {
    return "events.lost-broker={at: " + time(atNanos) + ", do: kill, target: broker}";
  }

  private static String time(long nanos) {
    return Quantity.TIME.format((double) nanos);
  }
}
