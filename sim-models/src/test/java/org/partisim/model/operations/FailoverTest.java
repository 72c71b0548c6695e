package org.partisim.model.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.SECOND;
import static org.partisim.model.operations.Events.at;
import static org.partisim.model.operations.Events.caused;
import static org.partisim.model.operations.Events.idle;
import static org.partisim.model.operations.Events.last;
import static org.partisim.model.operations.Events.writing;
import static org.partisim.model.spec.EventSpec.Action.FREEZE;
import static org.partisim.model.spec.EventSpec.Action.HEAL;
import static org.partisim.model.spec.EventSpec.Action.ISOLATE;
import static org.partisim.model.spec.EventSpec.Action.KILL;
import static org.partisim.model.spec.EventSpec.Action.SHUTDOWN;
import static org.partisim.model.spec.EventSpec.Action.START;
import static org.partisim.model.spec.MetadataMode.KRAFT;
import static org.partisim.model.spec.MetadataMode.KRAFT_COMBINED;
import static org.partisim.model.spec.MetadataMode.ZOOKEEPER;

import java.util.DoubleSummaryStatistics;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.partisim.model.Simulator;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.profile.ReplicaCost;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.RunResult;
import org.partisim.model.result.TimeStep;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** Outages against what Kafka's timers and rules imply. */
class FailoverTest {
  private static DoubleSummaryStatistics overSeeds(Scenario scenario, Metric metric) {
    return LongStream.range(0, 100)
        .mapToDouble(seed -> Simulator.run(scenario.withSeed(seed)).get(metric))
        .summaryStatistics();
  }

  /**
   * Session timeout, less the time since the last sign of life, plus the wait for the next check.
   */
  @ParameterizedTest
  @CsvSource({
    "KRAFT, 4, 4, broker, 7000, 10125",
    "KRAFT, 3, 9, broker, 7000, 9000",
    "ZOOKEEPER, 3, 9, broker, 12000, 21000",
    "ZOOKEEPER, 3, 9, controller, 12000, 21000",
    "ZOOKEEPER, 2, 4, broker, 4000, 9000"
  })
  void detectionFollowsFromTheTimers(
      MetadataMode mode, int major, int minor, String target, double least, double most) {
    ClusterSpec cluster = ClusterSpec.of(mode, 3).withKafka(new KafkaVersion(major, minor));
    DoubleSummaryStatistics detection =
        overSeeds(idle(cluster, 3, at(10, KILL, target)), Metric.DETECTION_MS);

    assertThat(detection.getMin()).isGreaterThan(least - 5);
    assertThat(detection.getMax()).isLessThan(most + 5);
    assertThat(detection.getAverage()).isCloseTo((least + most) / 2, withinPercentage(5));
  }

  @Test
  void aNewKraftControllerGivesTheDeadBrokerAFreshSession() {
    DoubleSummaryStatistics detection =
        overSeeds(
            idle(ClusterSpec.of(KRAFT_COMBINED, 3), 3, at(10, KILL, "controller")),
            Metric.DETECTION_MS);

    assertThat(detection.getMin()).isGreaterThan(10_500);
    assertThat(detection.getAverage()).isBetween(10_700.0, 12_000.0);
  }

  @Test
  void losingADedicatedControllerStallsNoWrite() {
    Scenario scenario =
        writing(
            idle(
                ClusterSpec.of(KRAFT, 3),
                30,
                at(10, KILL, "controller"),
                at(30, SHUTDOWN, "broker")),
            50,
            100);
    RunResult result = Simulator.run(scenario);

    assertThat(caused(result, 0, Metric.FAILOVER_MS)).isBetween(1500.0, 5000.0);
    assertThat(caused(result, 0, Metric.UNAVAILABLE_MS)).isZero();
    assertThat(caused(result, 1, Metric.LEADERS_MOVED)).isEqualTo(10);
  }

  @ParameterizedTest
  @EnumSource(MetadataMode.class)
  void aCrashChangesEveryPartitionThatHadTheBrokerAndItsPhasesAddUp(MetadataMode mode) {
    RunResult result =
        Simulator.run(
            idle(
                ClusterSpec.of(mode, 6).withZones(3),
                600,
                at(10, KILL, "broker"),
                at(50, START, "broker")));

    assertThat(caused(result, 0, Metric.LEADERS_MOVED)).isCloseTo(100, within(15.0));
    assertThat(caused(result, 0, Metric.CONTROLLER_WRITES)).isEqualTo(301);
    assertThat(caused(result, 0, Metric.OFFLINE_PARTITIONS)).isZero();
    assertThat(
            Stream.of(
                    Metric.DETECTION_MS,
                    Metric.ELECTION_MS,
                    Metric.TAKEOVER_MS,
                    Metric.CLIENT_RECOVERY_MS)
                .mapToDouble(phase -> caused(result, 0, phase))
                .sum())
        .isCloseTo(caused(result, 0, Metric.UNAVAILABLE_MS), within(1e-6));
    assertThat(caused(result, 0, Metric.UNDER_REPLICATED_MS))
        .isCloseTo(40_000 + caused(result, 1, Metric.UNDER_REPLICATED_MS), within(1e-6));
    assertThat(last(result, TimeStep.Series.UNDER_REPLICATED_PARTITIONS)).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"KRAFT", "ZOOKEEPER"})
  void withoutAQuorumNothingIsElectedUntilItReturns(MetadataMode mode) {
    RunResult result =
        Simulator.run(
            idle(
                ClusterSpec.of(mode, 3),
                30,
                at(5, KILL, "controller-1"),
                at(5, KILL, "controller-2"),
                at(10, KILL, "broker-1"),
                at(60, START, "controller-1")));

    assertThat(caused(result, 2, Metric.DETECTION_MS))
        .isBetween(50_000.0 + (mode == KRAFT ? 9000 : 18_000), 80_000.0);
    assertThat(caused(result, 2, Metric.LEADERS_MOVED)).isEqualTo(10);
  }

  @ParameterizedTest
  @EnumSource(MetadataMode.class)
  void aClusterOverThreeZonesSurvivesLosingOne(MetadataMode mode) {
    RunResult result =
        Simulator.run(
            writing(
                idle(ClusterSpec.of(mode, 6).withZones(3), 60, at(10, KILL, "zone-2")), 100, 100));

    assertThat(result.get(Metric.LEADERS_MOVED)).isEqualTo(20);
    assertThat(result.get(Metric.OFFLINE_PARTITIONS)).isZero();
    assertThat(result.get(Metric.UNAVAILABLE_MS)).isLessThan(25_000);
  }

  @Test
  void aSilentHostStallsWritesLongAfterTheElection() {
    Scenario scenario =
        writing(idle(ClusterSpec.of(KRAFT, 3), 6, at(10, FREEZE, "broker")), 100, 100);
    RunResult result = Simulator.run(scenario);
    RunResult cutShort = Simulator.run(scenario.withTimes(30 * SECOND, SECOND));

    assertThat(result.get(Metric.UNAVAILABLE_MS)).isGreaterThan(30_000);
    assertThat(cutShort.get(Metric.FAILOVER_MS))
        .isEqualTo(result.get(Metric.FAILOVER_MS))
        .isLessThan(11_000);
    assertThat(cutShort.get(Metric.UNAVAILABLE_MS)).isGreaterThan(30_000);
    assertThat(cutShort.get(Metric.OVERLOADED)).isZero();
  }

  @ParameterizedTest
  @EnumSource(MetadataMode.class)
  void aQuickRestartWaitsForTheOldSession(MetadataMode mode) {
    RunResult result =
        Simulator.run(
            idle(ClusterSpec.of(mode, 3), 30, at(10, KILL, "broker"), at(10.1, START, "broker")));

    assertThat(caused(result, 0, Metric.LEADERS_MOVED)).isEqualTo(10);
    assertThat(caused(result, 1, Metric.UNDER_REPLICATED_MS))
        .isGreaterThan(caused(result, 0, Metric.DETECTION_MS));
  }

  @ParameterizedTest
  @EnumSource(MetadataMode.class)
  void aShortIsolationGoesUnnoticed(MetadataMode mode) {
    RunResult result =
        Simulator.run(
            idle(ClusterSpec.of(mode, 3), 30, at(10, ISOLATE, "broker"), at(11, HEAL, "broker")));

    assertThat(result.get(Metric.LEADERS_MOVED)).isZero();
    assertThat(result.get(Metric.DETECTION_MS)).isNaN();
    assertThat(result.get(Metric.UNAVAILABLE_MS)).isEqualTo(1000);
  }

  @ParameterizedTest
  @EnumSource(MetadataMode.class)
  void aSoleReplicaIsOfflineUntilItsBrokerReturns(MetadataMode mode) {
    Scenario scenario =
        Scenario.of(ClusterSpec.of(mode, 3), TopicSpec.of("t", 12, 1))
            .withEvents(at(10, KILL, "broker"), at(40, START, "broker"));
    RunResult result = Simulator.run(scenario);

    assertThat(caused(result, 0, Metric.OFFLINE_PARTITIONS)).isEqualTo(4);
    assertThat(caused(result, 0, Metric.UNAVAILABLE_MS)).isBetween(30_000.0, 40_000.0);
    assertThat(last(result, TimeStep.Series.OFFLINE_PARTITIONS)).isZero();
  }

  @Test
  void zooKeepersElectionGrowsWithPartitionsFarFasterThanKrafts() {
    ToDoubleFunction<MetadataMode> growth =
        mode ->
            Simulator.run(idle(ClusterSpec.of(mode, 3), 6000, at(10, KILL, "broker")))
                    .get(Metric.ELECTION_MS)
                / Simulator.run(idle(ClusterSpec.of(mode, 3), 60, at(10, KILL, "broker")))
                    .get(Metric.ELECTION_MS);

    assertThat(growth.applyAsDouble(ZOOKEEPER)).isGreaterThan(10);
    assertThat(growth.applyAsDouble(KRAFT)).isLessThan(3);
  }

  @Test
  void aBrokerCanStartFromASnapshotThatTakesLongerThanARequestMay() {
    Hardware slow = Hardware.preset(ClusterSpec.DEFAULT_HARDWARE).with(Machine.NETWORK, 20_000);
    RunResult result =
        Simulator.run(
            idle(
                ClusterSpec.of(KRAFT, 30).withHardware(slow),
                1000,
                at(10, KILL, "broker"),
                at(30, START, "broker")));

    // 125 kB of partitions at 20 kB/s.
    assertThat(caused(result, 1, Metric.UNDER_REPLICATED_MS)).isBetween(6000.0, 30_000.0);
  }

  @Test
  void aCrashMakesTheNextStartRescanTheActiveSegments() {
    TopicSpec halfFull = TopicSpec.of("t", 20, 3).withSizeBytes(1_000_000_000_000L);
    ToDoubleFunction<EventSpec.Action> comeback =
        stop ->
            caused(
                Simulator.run(
                    Scenario.of(ClusterSpec.of(KRAFT, 3), halfFull)
                        .withEvents(at(5, stop, "broker"), at(20, START, "broker"))),
                1,
                Metric.UNDER_REPLICATED_MS);
    double kibNanos =
        Hardware.preset(ClusterSpec.DEFAULT_HARDWARE).cpuNanos(ReplicaCost.RECOVER_KIB);

    // Twenty halves of a GiB, on two threads.
    assertThat(comeback.applyAsDouble(KILL) - comeback.applyAsDouble(SHUTDOWN))
        .isCloseTo(5 * 0x1p20 * kibNanos / 1e6, withinPercentage(10));
  }

  @Test
  void anyBrokerMeansOneThatLeads() {
    assertThat(
            overSeeds(
                    idle(ClusterSpec.of(KRAFT, 5), 1, at(10, KILL, "broker")), Metric.LEADERS_MOVED)
                .getMin())
        .isOne();
  }

  @Test
  void anEventThatCannotApplyLeavesANotice() {
    RunResult result =
        Simulator.run(
            idle(
                ClusterSpec.of(KRAFT, 3),
                3,
                at(10, KILL, "broker-1"),
                at(11, KILL, "broker-1"),
                at(12, START, "broker-2")));

    assertThat(result.notices())
        .contains(
            new Notice.EventRefused("kill", "broker-1", Notice.Refusal.NOT_RUNNING, 0),
            new Notice.EventRefused("start", "broker-2", Notice.Refusal.NOT_STOPPED, 0));
    assertThat(caused(result, 1, Metric.LEADERS_MOVED)).isZero();
  }
}
