package org.partisim.model.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.SECOND;

import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.partisim.model.Simulator;
import org.partisim.model.analysis.Cluster;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.result.TimeStep;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Config;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.EventSpec.Action;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

/** Each checker fires when its rule is broken, and the losses that Kafka allows do happen. */
class CheckersTest {
  private static final ClusterSpec CLUSTER =
      ClusterSpec.of(MetadataMode.KRAFT, 3).with(Setting.MIN_INSYNC_REPLICAS, 2);
  private static final Rate UNTIL_A_MINUTE =
      new Rate.Curve(List.of(new Rate.Point(0, 50), new Rate.Point(60 * SECOND, 0)), false);

  private static Scenario scenario(ClusterSpec cluster, String acks, EventSpec... events) {
    TopicSpec topic =
        new TopicSpec("t", 1, 1, 3, List.of(List.of(0, 1, 2)), List.of(), 0, Config.EMPTY, null);
    return Scenario.of(cluster, topic)
        .withTimes(120 * SECOND, 0)
        .withEvents(events)
        .withProducers(ProducerSpec.of("p", "t", UNTIL_A_MINUTE, 100).with(Setting.ACKS, acks));
  }

  private static EventSpec at(int seconds, Action action, String target) {
    return EventSpec.of(seconds * SECOND, action, target);
  }

  /** Breaks a rule half a minute into the run. */
  private static Checker sabotage(Consumer<Cluster> breach) {
    return new Checker() {
      @Override
      public void check(Cluster running) {
        if (running.now() == 30 * SECOND) {
          breach.accept(running);
        }
      }
    };
  }

  private static PartitionState forged(Cluster running, int leader, int isr) {
    PartitionState state = running.history().latest(0);
    return new PartitionState(
        0, state.replicas(), leader, state.leaderEpoch(), state.partitionEpoch() + 1, isr, 0);
  }

  private static void assertFires(Checker checker, Scenario scenario, Consumer<Cluster> breach) {
    assertThatThrownBy(() -> CheckedRun.run(scenario, List.of(sabotage(breach), checker)))
        .hasMessageContaining(checker.getClass().getSimpleName())
        .hasMessageContaining("seed 1 at");
  }

  @Test
  void anElectionWithoutANewEpochIsCaught() {
    assertFires(
        new OneLeaderPerEpoch(),
        scenario(CLUSTER, "all"),
        running -> running.broker(1).apply(List.of(forged(running, 1, 0b111)), () -> {}));
  }

  @Test
  void aLaggingReplicaLetIntoTheIsrIsCaught() {
    assertFires(
        new HighWatermarkWithinIsr(),
        scenario(CLUSTER, "all", at(5, Action.KILL, "broker-3")),
        running -> running.history().append(forged(running, 0, 0b111)));
  }

  @Test
  void recordsThatNoProducerSentAreCaught() {
    assertFires(
        new RecordsConserved(),
        scenario(CLUSTER, "all"),
        running -> running.broker(0).appendLocally(0, 1, 100, replicated -> {}));
  }

  @Test
  void aLeaderThatShrinksItsIsrUnaskedIsCaught() {
    Scenario cutOff =
        scenario(
            CLUSTER.withKafka(new KafkaVersion(3, 3)).with(Setting.MIN_INSYNC_REPLICAS, 1),
            "all",
            at(29, Action.ISOLATE, "broker-1"),
            at(50, Action.HEAL, "broker-1"));

    CheckedRun.run(cutOff, List.of(new NothingAcknowledgedIsLost()));
    assertFires(
        new NothingAcknowledgedIsLost(),
        cutOff,
        running -> running.broker(0).apply(List.of(forged(running, 0, 0b001)), () -> {}));
  }

  @Test
  void aBrokerThatNeverRejoinsIsCaught() {
    assertFires(
        new FullRecovery(), scenario(CLUSTER, "all"), running -> running.broker(2).node().kill());
  }

  @ParameterizedTest
  @EnumSource(MetadataMode.class)
  void acksOneLosesWhatACutOffLeaderTook(MetadataMode mode) {
    Scenario cutOff =
        scenario(
            ClusterSpec.of(mode, 3),
            "1",
            at(10, Action.ISOLATE, "broker-1"),
            at(40, Action.HEAL, "broker-1"));

    RunResult result = CheckedRun.run(cutOff, List.of(new RecordsConserved(), new FullRecovery()));

    // The producer has no reason to look for another leader until the old one hears of it.
    assertThat(result.get(Metric.LOST_RECORDS)).isBetween(50.0 * 25, 50.0 * 40);
  }

  @ParameterizedTest
  @CsvSource({"KRAFT,true", "KRAFT,false", "ZOOKEEPER,true", "ZOOKEEPER,false"})
  void uncleanElectionTradesRecordsForAvailability(MetadataMode mode, boolean unclean) {
    ClusterSpec cluster = ClusterSpec.of(mode, 3).with(Setting.UNCLEAN_LEADER_ELECTION, unclean);
    RunResult result =
        Simulator.run(
            scenario(
                cluster,
                "all",
                at(5, Action.SHUTDOWN, "broker-2"),
                at(10, Action.SHUTDOWN, "broker-3"),
                at(40, Action.KILL, "broker-1"),
                at(45, Action.START, "broker-2")));

    assertThat(result.get(Metric.LOST_RECORDS))
        .isCloseTo(unclean ? 50.0 * 35 : 0, withinPercentage(15));
    assertThat(result.timeline().get(result.timeline().size() - 1).values())
        .containsEntry(TimeStep.Series.OFFLINE_PARTITIONS, unclean ? 0.0 : 1.0);
  }
}
