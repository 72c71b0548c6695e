package org.partisim.model.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.model.operations.GroupScenarios.run;
import static org.partisim.model.operations.GroupScenarios.scenario;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.partisim.model.operations.GroupScenarios.Protocol;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

class GroupSettingsTest {
  /** Each row names the figure that the setting should move, and the way it should move. */
  @ParameterizedTest
  @CsvSource({
    "EAGER, 3, ADD_CONSUMER, GROUP_PROTOCOL, consumer, REBALANCE_MS, 1",
    "EAGER, 3, ADD_CONSUMER, ASSIGNMENT_STRATEGY, round-robin, PARTITIONS_MOVED, 1",
    "CONSUMER, 3, ADD_CONSUMER, GROUP_REMOTE_ASSIGNOR, range, PARTITIONS_MOVED, 1",
    "COOPERATIVE, 3, ADD_CONSUMER, HEARTBEAT_INTERVAL_MS, 500, REBALANCE_MS, -1",
    "EAGER, 3, KILL_CONSUMER, SESSION_TIMEOUT_MS, 10000, REBALANCE_MS, -1",
    "EAGER, 3, KILL_CONSUMER, AUTO_COMMIT_INTERVAL_MS, 100, REPROCESSED_RECORDS, -1",
    "EAGER, 1, ADD_CONSUMER, MAX_POLL_RECORDS, 10, REBALANCE_MS, -1",
    "EAGER, 1, ADD_CONSUMER, MAX_POLL_INTERVAL_MS, 5000, REPROCESSED_RECORDS, 1",
    "EAGER, 1, ROLLING_RESTART, GROUP_INITIAL_REBALANCE_DELAY_MS, 0, REBALANCE_MS, -1",
    "CONSUMER, 3, ADD_CONSUMER, GROUP_CONSUMER_HEARTBEAT_INTERVAL_MS, 1000, REBALANCE_MS, -1",
    "CONSUMER, 3, KILL_CONSUMER, GROUP_CONSUMER_SESSION_TIMEOUT_MS, 20000, REBALANCE_MS, -1",
    "CONSUMER, 2, ROLLING_RESTART, GROUP_CONSUMER_ASSIGNMENT_INTERVAL_MS, 15000, REBALANCE_MS, 1",
  })
  void aSettingMovesItsFigure(
      Protocol protocol,
      int consumers,
      EventSpec.Action action,
      Setting setting,
      String value,
      Metric metric,
      int sign) {
    // A lone consumer is kept busy, so that its batches are full.
    GroupSpec group =
        protocol.group(consumers).withProcessingNanos(consumers == 1 ? 40 * MILLISECOND : 0);
    Scenario usual = scenario(group, 120, GroupScenarios.event(action));
    Scenario changed =
        setting.scope() == Setting.Scope.BROKER
            ? usual.withCluster(usual.cluster().with(setting, value))
            : usual.withGroups(group.with(setting, value));
    assertThat(sign * (run(changed).get(metric) - run(usual).get(metric))).isPositive();
  }

  @ParameterizedTest
  @CsvSource({"OFFSETS_TOPIC_PARTITIONS, 500", "OFFSETS_TOPIC_REPLICATION, 1"})
  void theOffsetsTopicsShapeChangesWhatBrokersHold(Setting setting, String value) {
    Scenario usual = scenario(Protocol.EAGER.group(2), 5);
    assertThat(
            run(usual.withCluster(usual.cluster().with(setting, value)))
                .get(Metric.BROKER_OPEN_FILES))
        .isNotEqualTo(run(usual).get(Metric.BROKER_OPEN_FILES));
  }
}
