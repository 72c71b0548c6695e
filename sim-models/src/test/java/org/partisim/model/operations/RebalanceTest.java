package org.partisim.model.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;
import static org.partisim.model.operations.GroupScenarios.EVENT_AT;
import static org.partisim.model.operations.GroupScenarios.event;
import static org.partisim.model.operations.GroupScenarios.growTo;
import static org.partisim.model.operations.GroupScenarios.rollingRestart;
import static org.partisim.model.operations.GroupScenarios.run;
import static org.partisim.model.operations.GroupScenarios.scenario;
import static org.partisim.model.operations.GroupScenarios.variant;
import static org.partisim.model.result.Metric.CONSUMED_RECORDS_PER_S;
import static org.partisim.model.result.Metric.MAX_LAG_RECORDS;
import static org.partisim.model.result.Metric.OVERLOADED;
import static org.partisim.model.result.Metric.PARTITIONS_MOVED;
import static org.partisim.model.result.Metric.REBALANCE_MS;
import static org.partisim.model.result.Metric.REPROCESSED_RECORDS;
import static org.partisim.model.result.Metric.UNOWNED_PARTITION_S;
import static org.partisim.model.spec.EventSpec.Action.ADD_CONSUMER;
import static org.partisim.model.spec.EventSpec.Action.KILL;
import static org.partisim.model.spec.EventSpec.Action.KILL_CONSUMER;
import static org.partisim.model.spec.EventSpec.Action.STOP_CONSUMER;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.partisim.model.Simulator;
import org.partisim.model.operations.GroupScenarios.Protocol;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Setting;

/** The bounds come from Kafka's default timers: heartbeats of 3 s or 5 s, and sessions of 45 s. */
class RebalanceTest {
  @Test
  void anEagerGroupTakesOneHeartbeatToAdmitAMember() {
    Map<Metric, Double> result = run(scenario(Protocol.EAGER.group(3), 30, event(ADD_CONSUMER)));
    assertThat(result.get(REBALANCE_MS)).isBetween(100.0, 3300.0);
    assertThat(result.get(PARTITIONS_MOVED)).isGreaterThanOrEqualTo(3);
    assertThat(result.get(REPROCESSED_RECORDS)).isZero();
  }

  @Test
  void aCooperativeGroupPausesOnlyWhatMovesForASecondRound() {
    Map<Metric, Double> result =
        run(scenario(Protocol.COOPERATIVE.group(3), 30, event(ADD_CONSUMER)));
    assertThat(result.get(REBALANCE_MS)).isBetween(3000.0, 6300.0);
    assertThat(result.get(PARTITIONS_MOVED)).isEqualTo(3);
    assertThat(result.get(UNOWNED_PARTITION_S)).isBetween(8.8, 9.2);
    assertThat(result.get(REPROCESSED_RECORDS)).isZero();
  }

  @Test
  void theConsumerProtocolHandsOverInTheNewMembersSecondHeartbeat() {
    Map<Metric, Double> result = run(scenario(Protocol.CONSUMER.group(3), 40, event(ADD_CONSUMER)));
    assertThat(result.get(REBALANCE_MS)).isBetween(5000.0, 5400.0);
    assertThat(result.get(PARTITIONS_MOVED)).isEqualTo(3);
    assertThat(result.get(REPROCESSED_RECORDS)).isZero();
  }

  @Test
  void anEagerGroupStandsStillUntilItsSlowestMemberHasFinishedItsBatch() {
    GroupSpec slow = Protocol.EAGER.group(3).withProcessingNanos(100 * MILLISECOND);
    assertThat(run(scenario(slow, 120, event(ADD_CONSUMER))).get(REBALANCE_MS))
        .isBetween(5000.0, 53_300.0);
  }

  @ParameterizedTest
  @EnumSource
  void aCrashCostsASessionAndRepeatsWhatWasNotCommitted(Protocol protocol) {
    Map<Metric, Double> result = run(scenario(protocol.group(4), 80, event(KILL_CONSUMER)));
    assertThat(result.get(REBALANCE_MS)).isBetween(40_000.0, 50_100.0);
    assertThat(result.get(UNOWNED_PARTITION_S)).isBetween(3 * 40.0, 3 * 50.1);
    // A quarter of the records, for up to one commit interval.
    assertThat(result.get(REPROCESSED_RECORDS)).isBetween(1.0, 200.0);
    assertThat(result.get(MAX_LAG_RECORDS)).isBetween(1000.0, 1800.0);
  }

  @ParameterizedTest
  @EnumSource
  void aCleanStopRepeatsNothing(Protocol protocol) {
    Map<Metric, Double> result =
        run(scenario(protocol.group(4).withProcessingNanos(MILLISECOND), 30, event(STOP_CONSUMER)));
    assertThat(result.get(REBALANCE_MS)).isLessThan(5100);
    assertThat(result)
        .containsEntry(REPROCESSED_RECORDS, 0.0)
        .containsEntry(Metric.CONSUMERS_FINAL, 3.0)
        .containsEntry(Metric.CONSUMERS_MAX, 4.0);
  }

  @ParameterizedTest
  @EnumSource
  void staticMembersRestartWithoutMovingAnything(Protocol protocol) {
    EventSpec deploy = rollingRestart(EVENT_AT, 10 * SECOND);
    Map<Metric, Double> fixed = run(scenario(variant(protocol.group(4), true, false), 70, deploy));
    assertThat(fixed).containsEntry(PARTITIONS_MOVED, 0.0).containsEntry(REPROCESSED_RECORDS, 0.0);
    assertThat(fixed.get(UNOWNED_PARTITION_S)).isBetween(120.0, 125.0);
    assertThat(run(scenario(protocol.group(4), 120, deploy)).get(PARTITIONS_MOVED))
        .isGreaterThanOrEqualTo(12);
  }

  @ParameterizedTest
  @EnumSource
  void aStaticMemberThatStaysAwayLosesItsPartitionsWithItsSession(Protocol protocol) {
    Map<Metric, Double> result =
        run(scenario(variant(protocol.group(4), true, false), 80, event(STOP_CONSUMER)));
    assertThat(result.get(REBALANCE_MS)).isBetween(42_000.0, 50_100.0);
  }

  @Test
  void aRunGoesOnUntilItsRebalanceIsOver() {
    assertThat(run(scenario(Protocol.EAGER.group(4), 40, event(KILL_CONSUMER))).get(REBALANCE_MS))
        .isCloseTo(
            run(scenario(Protocol.EAGER.group(4), 80, event(KILL_CONSUMER))).get(REBALANCE_MS),
            within(1.0));
  }

  @ParameterizedTest
  @EnumSource
  void aBatchLongerThanThePollIntervalIsProcessedAgain(Protocol protocol) {
    GroupSpec slow =
        protocol
            .group(2)
            .withProcessingNanos(100 * MILLISECOND)
            .with(Setting.MAX_POLL_INTERVAL_MS, 20_000);
    RunResult evicted = Simulator.run(scenario(slow, 200));
    assertThat(evicted.metrics().get(REPROCESSED_RECORDS)).isGreaterThan(200);
    assertThat(evicted.notices()).contains(new Notice.PollOverrun("g"));
    Map<Metric, Double> kept = run(scenario(slow.with(Setting.MAX_POLL_RECORDS, 100), 200));
    assertThat(kept).containsEntry(REPROCESSED_RECORDS, 0.0).containsEntry(OVERLOADED, 1.0);
    assertThat(kept.get(CONSUMED_RECORDS_PER_S)).isBetween(19.0, 21.5);
  }

  @Test
  void aClassicGroupFindsNewPartitionsOnlyWhenItRefreshesMetadata() {
    EventSpec grow = growTo(EVENT_AT, 16);
    GroupSpec classic = Protocol.EAGER.group(4).with(Setting.METADATA_MAX_AGE_MS, 60_000);
    assertThat(run(scenario(classic, 100, grow)).get(REBALANCE_MS)).isBetween(3000.0, 64_000.0);
    Map<Metric, Double> modern = run(scenario(Protocol.CONSUMER.group(4), 40, grow));
    assertThat(modern.get(REBALANCE_MS)).isLessThan(6000);
    assertThat(modern.get(PARTITIONS_MOVED)).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void theCoordinatorFailsOverWithItsBroker(Protocol protocol) {
    EventSpec join = EventSpec.of(EVENT_AT + SECOND, ADD_CONSUMER, "g");
    // Whichever broker dies, the coordinator can store nothing until it is fenced.
    for (String broker : List.of("broker-1", "broker-2", "broker-3")) {
      Map<Metric, Double> result =
          run(scenario(protocol.group(3), 60, EventSpec.of(EVENT_AT, KILL, broker), join));
      assertThat(result.get(REBALANCE_MS)).isBetween(6000.0, 20_000.0);
      assertThat(result.get(REPROCESSED_RECORDS)).isZero();
    }
  }

  @Test
  void committingEveryPollRepeatsLessAfterACrash() {
    GroupSpec group = variant(Protocol.EAGER.group(4), false, true);
    assertThat(run(scenario(group, 80, event(KILL_CONSUMER))).get(REPROCESSED_RECORDS))
        .isLessThan(15);
  }

  @Test
  void consumersBeyondThePartitionsArePointedOut() {
    assertThat(Simulator.run(scenario(Protocol.EAGER.group(14), 5)).notices())
        .contains(new Notice.IdleConsumers("g", 2, 14, 12));
  }
}
