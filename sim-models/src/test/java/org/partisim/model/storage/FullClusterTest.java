package org.partisim.model.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.partisim.model.Simulator;
import org.partisim.model.Traffic;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

/** A cluster starts with what retention holds, and moves, restarts and replays all feel it. */
class FullClusterTest {
  private static final double MB = 1e6;
  private static final TopicSpec HOUR =
      TopicSpec.of("t", 6, 3)
          .with(Setting.RETENTION_MS, 3_600_000)
          .with(Setting.SEGMENT_BYTES, 10_000_000);

  /** One megabyte a second, so that an hour is 3.6 GB. */
  private static Scenario scenario(TopicSpec topic, int seconds, EventSpec... events) {
    return Scenario.of(Traffic.CLUSTER, topic)
        .withTimes(seconds * SECOND, 5 * SECOND)
        .withProducers(Traffic.producer(Traffic.perSecond(1000)).with(Setting.LINGER_MS, 100))
        .withEvents(events);
  }

  private static EventSpec at(int seconds, EventSpec.Action action, String target) {
    return EventSpec.of(seconds * SECOND, action, target);
  }

  private static Scenario with(Scenario scenario, Machine figure, double value) {
    return scenario.withCluster(
        scenario.cluster().withHardware(scenario.cluster().hardware().with(figure, value)));
  }

  private static double storedBytes(Simulator simulator) {
    return IntStream.range(0, 6)
        .mapToObj(partition -> simulator.cluster().broker(0).replica(partition))
        .mapToDouble(replica -> replica.endByte() - replica.log().start().local().bytes())
        .sum();
  }

  @Test
  void aTopicStartsWithWhatRetentionHoldsAndKeepsThatMuch() {
    Simulator simulator = new Simulator(scenario(HOUR, 1800));
    simulator.cluster().simulation().runUntil(10 * SECOND);
    assertThat(storedBytes(simulator)).isCloseTo(3600 * MB, withinPercentage(3));
    RunResult result = simulator.finish();
    assertThat(storedBytes(simulator))
        .isBetween(3600 * MB, result.get(Metric.DISK_NEEDED_GB) * 1e9);
  }

  @Test
  void theDiskMustAlsoHoldWhatArrivesUntilASegmentIsGone() {
    RunResult result = Simulator.run(scenario(HOUR.with(Setting.RETENTION_BYTES, 10_000_000), 20));
    // Six logs of a kept and an active segment, five minutes to the check and one to the deletion.
    assertThat(result.get(Metric.DISK_NEEDED_GB)).isCloseTo(0.12 + 0.36, withinPercentage(3));
  }

  @Test
  void aThrottleLessTheInflowSetsTheLengthOfAMove() {
    EventSpec grow = at(10, EventSpec.Action.ADD_BROKER, "").withThrottle(5_000_000);
    RunResult whole = Simulator.run(scenario(HOUR, 900, grow));
    double share = whole.brokers().get(3).replicas() / 6.0;
    double expectedMillis = 1000 * 3670 * share / (5 - share);
    assertThat(whole.get(Metric.REASSIGNMENT_MS)).isCloseTo(expectedMillis, withinPercentage(10));
    assertThat(whole.notices()).noneMatch(Notice.Projected.class::isInstance);

    RunResult cutShort = Simulator.run(scenario(HOUR, 20, grow));
    assertThat(cutShort.get(Metric.REASSIGNMENT_MS))
        .isCloseTo(expectedMillis, withinPercentage(15));
    assertThat(cutShort.notices()).hasAtLeastOneElementOfType(Notice.Projected.class);
  }

  @Test
  void aThrottleBelowTheInflowNeverEnds() {
    TopicSpec topic = HOUR.with(Setting.SEGMENT_BYTES, 1 << 30);
    RunResult result =
        Simulator.run(
            scenario(topic, 300, at(10, EventSpec.Action.ADD_BROKER, "").withThrottle(400_000)));
    assertThat(result.get(Metric.REASSIGNMENT_MS)).isNaN();
    assertThat(result.notices()).hasAtLeastOneElementOfType(Notice.MoveNeverEnds.class);
  }

  @Test
  void aLeavingBrokerHasOneQuotaForAllThatItLeads() {
    TopicSpec topic = TopicSpec.of("t", 90, 3).withSizeBytes(90_000_000_000L);
    RunResult result =
        Simulator.run(
            Scenario.of(ClusterSpec.of(MetadataMode.KRAFT, 9), topic)
                .withEvents(
                    at(10, EventSpec.Action.REMOVE_BROKER, "broker-9").withThrottle(10_000_000)));
    // It leads 10 GB, while no receiver gets more than 4 GB.
    assertThat(result.get(Metric.REASSIGNMENT_MS))
        .isCloseTo(1000 * 10e9 / 10e6, withinPercentage(25));
  }

  @Test
  void loadingTakesLongerWithManySegmentsAndLongerStillAfterACrash() {
    // Kafka's pull request 1215 reports 14 to 17 s for 40,000 segments on one thread.
    ClusterSpec cluster = Traffic.CLUSTER.with(Setting.NUM_RECOVERY_THREADS, 1);
    TopicSpec topic = TopicSpec.of("t", 400, 3).with(Setting.SEGMENT_BYTES, 10_000_000);
    BiFunction<Long, EventSpec.Action, RunResult> restart =
        (bytes, stop) ->
            Simulator.run(
                Scenario.of(cluster, topic.withSizeBytes(bytes))
                    .withTimes(120 * SECOND, 0)
                    .withEvents(
                        at(1, stop, "broker-2"), at(30, EventSpec.Action.START, "broker-2")));
    ToDoubleFunction<RunResult> back =
        run -> run.events().get(1).metrics().get(Metric.UNDER_REPLICATED_MS);
    RunResult full = restart.apply(400_000_000_000L, EventSpec.Action.SHUTDOWN);
    assertThat(
            back.applyAsDouble(full)
                - back.applyAsDouble(restart.apply(0L, EventSpec.Action.SHUTDOWN)))
        .isBetween(14_000.0, 17_000.0);
    assertThat(full.get(Metric.BROKER_MEMORY_MAPS)).isCloseTo(80_000, withinPercentage(3));
    assertThat(back.applyAsDouble(restart.apply(400_000_000_000L, EventSpec.Action.FREEZE)))
        .isGreaterThan(back.applyAsDouble(full) + 3000);
  }

  @Test
  void aRollingRestartIsProjectedFromItsFirstBroker() {
    EventSpec roll = at(10, EventSpec.Action.ROLLING_RESTART, "").withSpanNanos(20 * SECOND);
    assertThat(Simulator.run(scenario(HOUR, 20, roll)).get(Metric.ROLLING_RESTART_MS))
        .isCloseTo(
            Simulator.run(scenario(HOUR, 200, roll)).get(Metric.ROLLING_RESTART_MS),
            withinPercentage(15));
  }

  @Test
  void aReplayBeyondTheCacheRunsAtTheDisksPace() {
    Scenario replay =
        scenario(HOUR, 120, at(10, EventSpec.Action.REPLAY, "g"))
            .withGroups(GroupSpec.of("g", "t", 3).with(Setting.AUTO_OFFSET_RESET, "earliest"));
    Scenario slowDisk = with(replay, Machine.DISK_READ, 20 * MB);
    RunResult cached = Simulator.run(slowDisk);
    RunResult cold = Simulator.run(with(slowDisk, Machine.MEMORY, 200 * MB));
    // Each broker leads 1.2 GB.
    assertThat(cold.get(Metric.CATCH_UP_MS)).isCloseTo(60_000, withinPercentage(15));
    assertThat(cached.get(Metric.CATCH_UP_MS)).isLessThan(15_000);
    assertThat(cached.get(Metric.REPLAYED_RECORDS)).isCloseTo(3.6e6, withinPercentage(3));
    assertThat(cached.get(Metric.REPROCESSED_RECORDS)).isZero();
    assertThat(cached.get(Metric.END_TO_END_LATENCY_P99_MS)).isLessThan(15_000);
    assertThat(cold.get(Metric.BROKER_DISK_UTILISATION))
        .isGreaterThan(10 * cached.get(Metric.BROKER_DISK_UTILISATION));
  }

  @Test
  void aConsumerThatFallsOffTheEndLosesRecords() {
    Scenario slow =
        scenario(
                HOUR.with(Setting.RETENTION_MS, 30_000).with(Setting.SEGMENT_BYTES, 1_000_000), 300)
            .withCluster(Traffic.CLUSTER.with(Setting.RETENTION_CHECK_INTERVAL_MS, 5000));
    GroupSpec group = GroupSpec.of("g", "t", 1).withProcessingNanos(2 * MILLISECOND);
    RunResult result = Simulator.run(slow.withGroups(group));
    assertThat(result.get(Metric.EXPIRED_RECORDS)).isBetween(100_000.0, 170_000.0);
    assertThat(result.notices()).hasAtLeastOneElementOfType(Notice.RecordsExpired.class);
    assertThat(Simulator.run(slow.withGroups(group.withConsumers(3))).get(Metric.EXPIRED_RECORDS))
        .isZero();
  }
}
