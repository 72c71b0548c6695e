package org.partisim.model.coordinator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import org.junit.jupiter.api.Test;
import org.partisim.model.Simulator;
import org.partisim.model.Traffic;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

class ShareGroupTest {
  /** Twelve members, for work that keeps six of them busy. */
  private static final GroupSpec GROUP =
      GroupSpec.of("g", "t", 12)
          .withType(GroupSpec.Type.SHARE)
          .withProcessingNanos(50 * MILLISECOND);

  private static final Scenario STEADY =
      Traffic.scenario(Traffic.CLUSTER, 1, Traffic.producer(Traffic.perSecond(120)))
          .withTimes(60 * SECOND, 10 * SECOND);

  private static RunResult run(GroupSpec group) {
    return Simulator.run(STEADY.withGroups(group));
  }

  @Test
  void moreMembersThanPartitionsShareTheWork() {
    RunResult shared = run(GROUP.with(Setting.MAX_POLL_RECORDS, 10));
    assertThat(shared.get(Metric.CONSUMED_RECORDS_PER_S)).isCloseTo(120, withinPercentage(5));
    assertThat(shared.get(Metric.OVERLOADED)).isZero();
    assertThat(shared.get(Metric.REPROCESSED_RECORDS)).isZero();
    assertThat(shared.get(Metric.HEADROOM)).isCloseTo(0.5, within(0.02));
    assertThat(run(GROUP.withType(GroupSpec.Type.CONSUMER)).get(Metric.CONSUMED_RECORDS_PER_S))
        .isCloseTo(20, withinPercentage(2));
  }

  @Test
  void membersThatHaveTwoPartitionsAreNoBusierThanTheOthers() {
    Scenario uneven =
        STEADY
            .withTopic(TopicSpec.of("t", 5, 3))
            .withProducers(Traffic.producer(Traffic.perSecond(200)).withKeys(Keys.RANDOM));
    RunResult run = Simulator.run(uneven.withGroups(GROUP.with(Setting.MAX_POLL_RECORDS, 10)));
    assertThat(run.get(Metric.CONSUMED_RECORDS_PER_S)).isCloseTo(200, withinPercentage(5));
    assertThat(run.get(Metric.OVERLOADED)).isZero();
    assertThat(run.get(Metric.HEADROOM)).isBetween(0.08, 1 - 200 / 240.0);
  }

  @Test
  void theLimitOnLocksKeepsOnlySoManyMembersAtWork() {
    Scenario busy =
        STEADY.withProducers(Traffic.producer(Traffic.perSecond(400)).with(Setting.LINGER_MS, 0));
    GroupSpec hundreds = GROUP.with(Setting.MAX_POLL_RECORDS, 100);
    RunResult tight = Simulator.run(busy.withGroups(hundreds.with(Setting.SHARE_LOCKS, 200)));
    assertThat(tight.get(Metric.CONSUMED_RECORDS_PER_S)).isBetween(25.0, 2 * 20 * 1.1);
    assertThat(Simulator.run(busy.withGroups(hundreds)).get(Metric.CONSUMED_RECORDS_PER_S))
        .isCloseTo(12 * 20, withinPercentage(10));
  }

  @Test
  void recordsWhoseLocksRunOutAreDeliveredAgainAndThenGivenUp() {
    Scenario slow = STEADY.withProducers(Traffic.producer(Traffic.perSecond(0.5)));
    GroupSpec late = GROUP.withProcessingNanos(3 * SECOND).with(Setting.SHARE_LOCK_MS, 1000);
    RunResult twice = Simulator.run(slow.withGroups(late.with(Setting.SHARE_DELIVERIES, 2)));
    assertThat(twice.get(Metric.GIVEN_UP_RECORDS)).isCloseTo(30, withinPercentage(40));
    assertThat(twice.get(Metric.REPROCESSED_RECORDS))
        .isCloseTo(twice.get(Metric.GIVEN_UP_RECORDS), within(4.0));
    assertThat(twice.notices()).anyMatch(Notice.RecordsGivenUp.class::isInstance);
    assertThat(Simulator.run(slow.withGroups(late)).get(Metric.REPROCESSED_RECORDS))
        .isGreaterThan(2 * twice.get(Metric.REPROCESSED_RECORDS));
    assertThat(
            Simulator.run(slow.withGroups(late.with(Setting.SHARE_LOCK_MS, 30_000)))
                .get(Metric.GIVEN_UP_RECORDS))
        .isZero();
  }

  @Test
  void aMemberThatDiesCostsTheOthersNoPause() {
    RunResult run =
        Simulator.run(
            STEADY
                .withGroups(GROUP)
                .withEvents(EventSpec.of(20 * SECOND, EventSpec.Action.KILL_CONSUMER, "g")));
    assertThat(run.get(Metric.END_TO_END_LATENCY_P99_MS)).isLessThan(1000);
  }

  @Test
  void aMemberWaitsForItsAcknowledgementsToBeStored() {
    Scenario busy =
        STEADY
            .withTimes(15 * SECOND, 5 * SECOND)
            .withProducers(
                Traffic.producer(Traffic.perSecond(300))
                    .with(Setting.LINGER_MS, 0)
                    .with(Setting.BATCH_SIZE, 1))
            .withGroups(
                GROUP.withConsumers(1).withProcessingNanos(0).with(Setting.MAX_POLL_RECORDS, 1));
    assertThat(Simulator.run(busy).get(Metric.OVERLOADED)).isZero();
    assertThat(
            Simulator.run(
                    busy.withCluster(Traffic.CLUSTER.with(Setting.SHARE_APPEND_LINGER_MS, 10)))
                .get(Metric.OVERLOADED))
        .isOne();
  }
}
