package org.partisim.model.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.core.Time.SECOND;
import static org.partisim.model.operations.Events.at;
import static org.partisim.model.operations.Events.caused;
import static org.partisim.model.operations.Events.idle;
import static org.partisim.model.operations.Events.writing;
import static org.partisim.model.spec.EventSpec.Action.HEAL;
import static org.partisim.model.spec.EventSpec.Action.ISOLATE;
import static org.partisim.model.spec.EventSpec.Action.KILL;
import static org.partisim.model.spec.EventSpec.Action.SHUTDOWN;
import static org.partisim.model.spec.EventSpec.Action.START;

import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.partisim.model.Simulator;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.result.TimeStep;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

/**
 * Each setting of the control plane moves a result, and in the direction that its meaning implies.
 */
class FailoverSettingsTest {
  private static final ClusterSpec KRAFT = ClusterSpec.of(MetadataMode.KRAFT, 3);
  private static final ClusterSpec ZOOKEEPER = ClusterSpec.of(MetadataMode.ZOOKEEPER, 3);

  private record Case(
      Setting setting,
      Object lower,
      Object higher,
      Scenario scenario,
      ToDoubleFunction<RunResult> figure) {
    double mean(Object value) {
      Scenario changed = scenario.withCluster(scenario.cluster().with(setting, value));
      return LongStream.range(0, 8)
          .mapToDouble(seed -> figure.applyAsDouble(Simulator.run(changed.withSeed(seed))))
          .average()
          .orElseThrow();
    }

    @Override
    public String toString() {
      return setting.key() + " with " + scenario.cluster().metadata();
    }
  }

  private static ToDoubleFunction<RunResult> first(Metric metric) {
    return result -> caused(result, 0, metric);
  }

  private static Scenario crash(ClusterSpec cluster) {
    return idle(cluster, 300, at(10, KILL, "broker"));
  }

  private static Scenario restart(ClusterSpec cluster, int partitions) {
    return idle(cluster, partitions, at(10, KILL, "broker-1"), at(40, START, "broker-1"));
  }

  private static Scenario rebalancing(ClusterSpec cluster) {
    return restart(cluster.with(Setting.LEADER_IMBALANCE_CHECK_SECONDS, 20), 30);
  }

  static Stream<Case> cases() {
    ToDoubleFunction<RunResult> regained = result -> result.brokers().get(0).leaders();
    Scenario quorumReturns =
        idle(
            KRAFT,
            3,
            at(5, KILL, "controller"),
            at(5, KILL, "controller-1"),
            at(5, KILL, "controller-2"),
            at(5, KILL, "controller-3"),
            at(6, START, "zone-1"));
    Scenario noControllerActs =
        writing(
            idle(
                KRAFT.with(Setting.BROKER_SESSION_TIMEOUT_MS, 600_000),
                3,
                at(10, KILL, "broker-1")),
            20,
            100);
    Scenario twoDown =
        idle(
            KRAFT,
            3,
            at(5, SHUTDOWN, "broker-1"),
            at(10, SHUTDOWN, "broker-2"),
            at(20, KILL, "broker-3"),
            at(40, START, "broker-1"));
    Scenario briefCut =
        writing(
            idle(
                KRAFT.with(Setting.REPLICA_FETCH_BACKOFF_MS, 5000),
                3,
                at(10, ISOLATE, "broker-1"),
                at(12, HEAL, "broker-1")),
            20,
            100);
    ToDoubleFunction<RunResult> offline =
        result -> Events.last(result, TimeStep.Series.OFFLINE_PARTITIONS);
    return Stream.of(
        new Case(
            Setting.BROKER_SESSION_TIMEOUT_MS,
            6000,
            12_000,
            crash(KRAFT),
            first(Metric.DETECTION_MS)),
        new Case(
            Setting.BROKER_HEARTBEAT_INTERVAL_MS,
            6000,
            500,
            crash(KRAFT),
            first(Metric.DETECTION_MS)),
        new Case(Setting.QUORUM_APPEND_LINGER_MS, 0, 100, crash(KRAFT), first(Metric.ELECTION_MS)),
        new Case(
            Setting.QUORUM_FETCH_TIMEOUT_MS,
            1000,
            4000,
            idle(KRAFT, 3, at(10, KILL, "controller")),
            first(Metric.FAILOVER_MS)),
        new Case(
            Setting.QUORUM_ELECTION_TIMEOUT_MS,
            500,
            4000,
            quorumReturns,
            first(Metric.FAILOVER_MS)),
        new Case(
            Setting.ZOOKEEPER_SESSION_TIMEOUT_MS,
            6000,
            18_000,
            crash(ZOOKEEPER),
            first(Metric.DETECTION_MS)),
        new Case(Setting.TICK_TIME, 1000, 9000, crash(ZOOKEEPER), first(Metric.DETECTION_MS)),
        new Case(
            Setting.ZOOKEEPER_MAX_IN_FLIGHT, 100, 1, crash(ZOOKEEPER), first(Metric.ELECTION_MS)),
        new Case(
            Setting.CONTROLLED_SHUTDOWN,
            true,
            false,
            idle(KRAFT, 30, at(10, SHUTDOWN, "broker")),
            first(Metric.UNAVAILABLE_MS)),
        new Case(Setting.AUTO_LEADER_REBALANCE, false, true, rebalancing(KRAFT), regained),
        new Case(Setting.AUTO_LEADER_REBALANCE, false, true, rebalancing(ZOOKEEPER), regained),
        new Case(Setting.LEADER_IMBALANCE_CHECK_SECONDS, 3000, 20, rebalancing(KRAFT), regained),
        new Case(Setting.LEADER_IMBALANCE_PERCENTAGE, 100, 10, rebalancing(ZOOKEEPER), regained),
        new Case(Setting.UNCLEAN_LEADER_ELECTION, true, false, twoDown, offline),
        // Below the minimum, the replicas that leave stay eligible to lead.
        new Case(Setting.MIN_INSYNC_REPLICAS, 3, 1, twoDown, offline),
        new Case(
            Setting.NUM_RECOVERY_THREADS,
            8,
            1,
            restart(KRAFT, 3000),
            result -> caused(result, 1, Metric.UNDER_REPLICATED_MS)),
        new Case(
            Setting.REPLICA_LAG_TIME_MAX_MS,
            5000,
            20_000,
            noControllerActs,
            FailoverSettingsTest::firstShrink),
        new Case(
            Setting.REPLICA_FETCH_BACKOFF_MS,
            100,
            5000,
            idle(ClusterSpec.of(MetadataMode.KRAFT, 20), 100, at(10, SHUTDOWN, "broker")),
            first(Metric.UNAVAILABLE_MS)),
        new Case(
            Setting.REPLICA_SOCKET_TIMEOUT_MS,
            30_000,
            1000,
            briefCut,
            first(Metric.UNAVAILABLE_MS)));
  }

  /** Such a cluster may flap or hang as a real one would, but the run ends. */
  @ParameterizedTest
  @MethodSource("cases")
  void survivesItsExtremes(Case test) {
    Setting setting = test.setting;
    if (setting.type() != Setting.Type.FLAG) {
      long most = setting.type() == Setting.Type.COUNT ? 1000 : Long.MAX_VALUE;
      for (long value : new long[] {setting.minimum(), most}) {
        Scenario scenario =
            idle(
                    test.scenario.cluster().with(setting, value),
                    6,
                    at(1, KILL, "broker-1"),
                    at(2, KILL, "controller"),
                    at(3, START, "zone-1"))
                .withTimes(25 * SECOND, 0);
        assertThat(Simulator.run(scenario).events()).hasSize(3);
      }
    }
  }

  private static double firstShrink(RunResult result) {
    return result.timeline().stream()
        .filter(step -> step.values().get(TimeStep.Series.UNDER_REPLICATED_PARTITIONS) > 0)
        .findFirst()
        .orElseThrow()
        .seconds();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void movesItsResult(Case test) {
    assertThat(test.mean(test.higher)).isGreaterThan(1.1 * test.mean(test.lower));
  }
}
