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
import static org.partisim.model.spec.EventSpec.Action.ADD_BROKER;
import static org.partisim.model.spec.EventSpec.Action.ADD_PARTITIONS;
import static org.partisim.model.spec.EventSpec.Action.KILL;
import static org.partisim.model.spec.EventSpec.Action.REMOVE_BROKER;
import static org.partisim.model.spec.EventSpec.Action.ROLLING_RESTART;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.partisim.model.Simulator;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.RunResult;
import org.partisim.model.result.TimeStep;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

class ResizingTest {
  @ParameterizedTest
  @EnumSource(MetadataMode.class)
  void anAddedBrokerGetsItsShareAtTheThrottledRate(MetadataMode mode) {
    Rate untilTheEvent =
        new Rate.Curve(List.of(new Rate.Point(0, 2000), new Rate.Point(20 * SECOND, 0)), false);
    Scenario scenario =
        idle(ClusterSpec.of(mode, 3), 24, at(25, ADD_BROKER, "", 50_000_000))
            .withTopics(List.of(TopicSpec.of("t", 24, 3).withSizeBytes(4_000_000_000L)))
            .withProducers(ProducerSpec.of("p", "t", untilTheEvent, 1000).withKeys(Keys.RANDOM));
    RunResult result = Simulator.run(scenario);

    assertThat(result.brokers())
        .hasSize(4)
        .allMatch(broker -> broker.replicas() == 18 && Math.abs(broker.leaders() - 6) <= 1);
    // Three quarters of 4 GB at 50 MB/s.
    assertThat(result.get(Metric.REASSIGNMENT_MS)).isCloseTo(60_000, withinPercentage(20));
    assertThat(result.get(Metric.BROKER_HOURS)).isCloseTo((3 * 120 + 95) / 3600.0, within(1e-9));
  }

  @ParameterizedTest
  @EnumSource(MetadataMode.class)
  void aRemovedBrokerIsEmptiedFirstEvenIfTheControllerFails(MetadataMode mode) {
    RunResult result =
        Simulator.run(
            writing(
                idle(
                    ClusterSpec.of(mode, 5),
                    20,
                    at(10, REMOVE_BROKER, ""),
                    at(10.001, KILL, "controller"),
                    at(30, EventSpec.Action.START, "controller")),
                100,
                100));

    assertThat(last(result, TimeStep.Series.BROKERS)).isEqualTo(4);
    assertThat(last(result, TimeStep.Series.UNDER_REPLICATED_PARTITIONS)).isZero();
    assertThat(result.get(Metric.LOST_RECORDS)).isZero();
  }

  @Test
  void brokersAreNotRemovedBelowTheReplicationFactor() {
    RunResult result =
        Simulator.run(idle(ClusterSpec.of(MetadataMode.KRAFT, 3), 3, at(10, REMOVE_BROKER, "")));

    assertThat(result.notices())
        .anyMatch(
            notice ->
                notice instanceof Notice.EventRefused refused
                    && refused.reason() == Notice.Refusal.TOO_FEW_BROKERS);
    assertThat(last(result, TimeStep.Series.BROKERS)).isEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource(MetadataMode.class)
  void partitionsCanBeAddedButNotTakenAway(MetadataMode mode) {
    RunResult result =
        Simulator.run(
            idle(
                ClusterSpec.of(mode, 3),
                6,
                at(10, ADD_PARTITIONS, "t", 15),
                at(20, ADD_PARTITIONS, "t", 12)));

    assertThat(last(result, TimeStep.Series.PARTITIONS)).isEqualTo(15);
    assertThat(caused(result, 0, Metric.CONTROLLER_WRITES)).isEqualTo(9);
    assertThat(result.notices())
        .contains(
            new Notice.EventRefused("add-partitions", "t", Notice.Refusal.HAS_THE_PARTITIONS, 15));
  }

  @ParameterizedTest
  @EnumSource(MetadataMode.class)
  void aRollingRestartKeepsEveryPartitionOnline(MetadataMode mode) {
    ClusterSpec cluster = ClusterSpec.of(mode, 4).with(Setting.MIN_INSYNC_REPLICAS, 2);
    RunResult result =
        Simulator.run(writing(idle(cluster, 24, at(10, ROLLING_RESTART, "")), 100, 100));

    assertThat(result.get(Metric.LEADERS_MOVED)).isGreaterThanOrEqualTo(24);
    assertThat(result.get(Metric.OFFLINE_PARTITIONS)).isZero();
    assertThat(result.get(Metric.UNAVAILABLE_MS)).isLessThan(3000);
    assertThat(result.get(Metric.UNDER_REPLICATED_MS)).isBetween(4 * 3000.0, 60_000.0);
    assertThat(result.get(Metric.LOST_RECORDS) + result.get(Metric.FAILED_RECORDS)).isZero();
  }
}
