package org.partisim.model.operations;

import static org.partisim.core.Time.SECOND;

import java.util.Map;
import org.partisim.model.Simulator;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

/** Small scenarios with one topic, t, and one group, g. */
final class GroupScenarios {
  static final long EVENT_AT = 20 * SECOND;

  enum Protocol {
    EAGER(Setting.ASSIGNMENT_STRATEGY, "range"),
    COOPERATIVE(Setting.ASSIGNMENT_STRATEGY, "cooperative-sticky"),
    CONSUMER(Setting.GROUP_PROTOCOL, "consumer");

    private final Setting setting;
    private final String value;

    Protocol(Setting setting, String value) {
      this.setting = setting;
      this.value = value;
    }

    GroupSpec group(int consumers) {
      return GroupSpec.of("g", "t", consumers).with(setting, value);
    }
  }

  private GroupScenarios() {}

  /** Twelve partitions that take 120 keyed records a second. */
  static Scenario scenario(GroupSpec group, int seconds, EventSpec... events) {
    return Scenario.of(ClusterSpec.of(MetadataMode.KRAFT, 3), TopicSpec.of("t", 12, 3))
        .withTimes(seconds * SECOND, SECOND)
        .withProducers(producer(new Rate.Constant(120)))
        .withGroups(group)
        .withEvents(events);
  }

  static ProducerSpec producer(Rate rate) {
    return ProducerSpec.of("p", "t", rate, 100).withKeys(Keys.RANDOM).with(Setting.LINGER_MS, 200);
  }

  static EventSpec event(EventSpec.Action action) {
    return EventSpec.of(EVENT_AT, action, "g");
  }

  static EventSpec rollingRestart(long atNanos, long pauseNanos) {
    return EventSpec.of(atNanos, EventSpec.Action.ROLLING_RESTART, "g").withSpanNanos(pauseNanos);
  }

  static EventSpec growTo(long atNanos, int partitions) {
    return EventSpec.of(atNanos, EventSpec.Action.ADD_PARTITIONS, "t").withCount(partitions);
  }

  static GroupSpec variant(GroupSpec group, boolean staticMembers, boolean commitEveryPoll) {
    return group
        .withCommit(commitEveryPoll ? GroupSpec.Commit.EVERY_POLL : GroupSpec.Commit.AUTO)
        .withStaticMembers(staticMembers);
  }

  static Map<Metric, Double> run(Scenario scenario) {
    return Simulator.run(scenario).metrics();
  }
}
