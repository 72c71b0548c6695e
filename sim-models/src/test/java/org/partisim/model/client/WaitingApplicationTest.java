package org.partisim.model.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.partisim.model.Simulator;
import org.partisim.model.Traffic;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.Distribution;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

class WaitingApplicationTest {
  private static final Scenario STEADY =
      Traffic.scenario(Traffic.CLUSTER, 3, Traffic.producer(Traffic.perSecond(1000)))
          .withTimes(30 * SECOND, 5 * SECOND);

  @Test
  void oneSendAtATimeFollowsLittlesLaw() {
    RunResult run =
        Simulator.run(
            STEADY.withProducers(
                Traffic.producer(Rate.max()).withConcurrency(1).with(Setting.LINGER_MS, 10)));

    assertThat(
            run.get(Metric.PRODUCED_RECORDS_PER_S) * run.get(Metric.PRODUCE_LATENCY_MEAN_MS) / 1000)
        .isCloseTo(1, withinPercentage(2));
    assertThat(run.get(Metric.PRODUCED_RECORDS_PER_S)).isBetween(85.0, 100.0);
  }

  @Test
  void theFullLatencyHoldsTheWaitBehindABlockedSend() {
    ProducerSpec small = STEADY.producers().get(0).with(Setting.BUFFER_MEMORY, 65_536);
    RunResult run =
        Simulator.run(
            STEADY
                .withProducers(small)
                .withGroups(GroupSpec.of("g", "t", 1))
                .withEvents(
                    EventSpec.of(10 * SECOND, EventSpec.Action.PAUSE, "broker-1")
                        .withSpanNanos(4 * SECOND)));

    // A sixth of the records come due in the pause, and wait two seconds on average.
    assertThat(run.get(Metric.PRODUCE_LATENCY_P99_MS)).isLessThan(100);
    assertThat(run.get(Metric.FULL_PRODUCE_LATENCY_P99_MS)).isBetween(3500.0, 4300.0);
    assertThat(run.get(Metric.FULL_PRODUCE_LATENCY_MEAN_MS))
        .isCloseTo(2000 * 4 / 25.0, withinPercentage(20));
    assertThat(run.get(Metric.FULL_END_TO_END_LATENCY_P99_MS)).isBetween(3500.0, 4300.0);
    assertThat(run.steady().get(Metric.FULL_PRODUCE_LATENCY_P99_MS))
        .isEqualTo(run.steady().get(Metric.PRODUCE_LATENCY_P99_MS));
  }

  @Test
  void aGroupNeverConsumesFasterThanItProcesses() {
    GroupSpec slow = GroupSpec.of("g", "t", 3).withProcessingNanos(100 * MILLISECOND);

    assertThat(Simulator.run(STEADY.withGroups(slow)).get(Metric.CONSUMED_RECORDS_PER_S))
        .isBetween(29.5, 30.1);
  }

  @Test
  void aCommitThatBlocksCostsAReplicatedWriteForEachPoll() {
    GroupSpec group = GroupSpec.of("g", "t", 1).with(Setting.MAX_POLL_RECORDS, 1);
    Scenario zones =
        STEADY.withCluster(Traffic.CLUSTER.withZones(3)).withTimes(8 * SECOND, 2 * SECOND);

    assertThat(
            Simulator.run(zones.withGroups(group.withCommit(GroupSpec.Commit.EVERY_POLL)))
                .get(Metric.OVERLOADED))
        .isZero();
    assertThat(
            Simulator.run(zones.withGroups(group.withCommit(GroupSpec.Commit.SYNC)))
                .get(Metric.CONSUMED_RECORDS_PER_S))
        .isBetween(300.0, 700.0);
  }

  /** With one record to a poll, a consumer is an M/G/1 queue, and latency is its wait. */
  @ParameterizedTest
  @ValueSource(doubles = {0, 1, 2})
  void theWaitForAConsumerFollowsPollaczekKhinchine(double variation) {
    double mean = 50 * MILLISECOND;
    GroupSpec group =
        GroupSpec.of("g", "t", 1)
            .withProcessing(new Distribution(mean, variation * mean))
            .with(Setting.MAX_POLL_RECORDS, 1);
    ProducerSpec producer = Traffic.producer(Traffic.perSecond(10)).with(Setting.LINGER_MS, 0);
    RunResult run =
        Simulator.run(
            Traffic.scenario(Traffic.CLUSTER, 1, producer)
                .withTimes(6000 * SECOND, SECOND)
                .withGroups(group));

    assertThat(run.get(Metric.END_TO_END_LATENCY_MEAN_MS))
        .isCloseTo(25 * (1 + variation * variation), withinPercentage(20));
  }
}
