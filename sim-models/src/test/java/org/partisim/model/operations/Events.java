package org.partisim.model.operations;

import static org.partisim.core.Time.SECOND;

import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.result.TimeStep;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.EventSpec.Action;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

/** Short ways to write the scenarios of this package's tests. */
final class Events {
  private Events() {}

  static EventSpec at(double seconds, Action action, String target) {
    return at(seconds, action, target, 0);
  }

  static EventSpec at(double seconds, Action action, String target, long amount) {
    EventSpec event = EventSpec.of((long) (seconds * SECOND), action, target);
    if (action.takes(EventSpec.Operand.THROTTLE)) {
      return event.withThrottle(amount);
    }
    return action.takes(EventSpec.Operand.TO)
        ? event.withCount((int) amount)
        : event.withSpanNanos(amount);
  }

  /** Two minutes of one idle topic with three replicas. */
  static Scenario idle(ClusterSpec cluster, int partitions, EventSpec... events) {
    return Scenario.of(cluster, TopicSpec.of("t", partitions, 3).withSizeBytes(0))
        .withTimes(120 * SECOND, SECOND)
        .withEvents(events);
  }

  static Scenario writing(Scenario scenario, double recordsPerSecond, int recordBytes) {
    return scenario.withProducers(
        ProducerSpec.of("p", "t", new Rate.Constant(recordsPerSecond), recordBytes)
            .withKeys(Keys.RANDOM)
            .with(Setting.LINGER_MS, 100));
  }

  /** A metric of the event with that index, or NaN. */
  static double caused(RunResult result, int event, Metric metric) {
    return result.events().get(event).metrics().getOrDefault(metric, Double.NaN);
  }

  static double last(RunResult result, TimeStep.Series series) {
    return result.timeline().get(result.timeline().size() - 1).values().get(series);
  }
}
