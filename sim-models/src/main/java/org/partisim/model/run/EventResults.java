package org.partisim.model.run;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.partisim.core.Time;
import org.partisim.model.measure.Effect;
import org.partisim.model.measure.Findings;
import org.partisim.model.result.EventResult;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.Names;

/** Merges what the parts saw of one event. */
public final class EventResults {
  private EventResults() {}

  /**
   * Also reports the event's metrics to the run, which keeps the worst of each. An unfinished one
   * is NaN there too, since the worst is then unknown.
   */
  public static EventResult of(EventSpec event, List<Effect> effects, Findings findings) {
    Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
    String subject = event.subject();
    for (Effect effect : effects) {
      effect.metrics().forEach((metric, value) -> metrics.merge(metric, value, Math::max));
      subject = Objects.requireNonNullElse(effect.subject(), subject);
    }
    metrics.forEach(findings::max);
    List<Metric> unfinished =
        metrics.entrySet().stream()
            .filter(entry -> entry.getValue().isNaN())
            .map(Map.Entry::getKey)
            .toList();
    if (unfinished.equals(List.of(Metric.UNDER_REPLICATED_MS))) {
      // The ordinary end of a run in which a broker stays down.
      findings.notice(
          Metric.UNDER_REPLICATED_MS.column()
              + " is empty: not all replicas are back after event "
              + event.name()
              + ".");
    } else if (!unfinished.isEmpty()) {
      findings.notice(
          "The run ended before event "
              + event.name()
              + " had played out, which leaves empty: "
              + unfinished.stream().map(Metric::column).collect(Collectors.joining(", "))
              + ".");
    }
    metrics.values().removeIf(value -> value.isNaN());
    return new EventResult(
        event.name(), Time.toSeconds(event.atNanos()), Names.of(event.action()), subject, metrics);
  }
}
