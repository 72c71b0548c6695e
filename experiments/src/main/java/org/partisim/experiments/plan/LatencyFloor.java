package org.partisim.experiments.plan;

import java.util.List;
import java.util.Optional;
import org.partisim.core.Time;
import org.partisim.experiments.report.GoalText;
import org.partisim.experiments.report.Reason;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.ResultPath;
import org.partisim.experiments.scenario.Scope;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.spec.ProducerConfig;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/**
 * Finds a goal on latency that a producer's own {@code linger.ms} puts out of any cluster's reach.
 */
final class LatencyFloor {
  private LatencyFloor() {}

  static Optional<Reason> rulesOut(Goal goal, Scenario scenario) {
    ResultPath path = goal.path();
    if (!path.column().isLatency() || !goal.isUpperLimit()) {
      return Optional.empty();
    }
    // Records wait anything from no time to all of linger.ms, and those that open a batch all of
    // it.
    double share = path.metric().name().matches(".*_(P99|MAX)_MS") ? 0.9 : 0.4;
    for (ProducerSpec producer : scenario.producers()) {
      Settings settings = ProducerConfig.of(scenario.cluster(), producer).settings();
      double lingerMillis = Time.toSeconds(settings.nanos(Setting.LINGER_MS)) * 1000;
      double lingerBytes =
          producer.rate().peakPerSecond()
              / producer.count()
              * lingerMillis
              / 1000
              * producer.recordSize().mean();
      boolean neverFills =
          2 * (lingerBytes + 2 * producer.recordSize().mean())
              < settings.number(Setting.BATCH_SIZE);
      if (neverFills && decides(producer, path, scenario) && !goal.isMet(share * lingerMillis)) {
        String sentence =
            "Producer %s holds its records back for its linger.ms of %s, so no cluster can give a %s."
                .formatted(producer.name(), Numbers.duration(lingerMillis), GoalText.of(goal));
        return Optional.of(Reason.of(goal, sentence, Double.POSITIVE_INFINITY));
      }
    }
    return Optional.empty();
  }

  /** Whether the goal holds for a topic or group whose records all come from this producer. */
  private static boolean decides(ProducerSpec producer, ResultPath path, Scenario scenario) {
    String topic = producer.topic();
    boolean alone =
        scenario.writers().stream().filter(other -> other.topic().equals(topic)).count() == 1;
    boolean read = scenario.groups().stream().anyMatch(group -> group.topics().contains(topic));
    return alone
        && producer.rate().meanPerSecond(scenario.warmupNanos(), scenario.durationNanos()) >= 1
        && (read || !Scope.GROUP.has(path.metric()))
        && switch (path.scope()) {
          case CLUSTER -> true;
          case TOPIC -> path.entry().equals(topic);
          case GROUP -> scenario.group(path.entry()).topics().equals(List.of(topic));
        };
  }
}
