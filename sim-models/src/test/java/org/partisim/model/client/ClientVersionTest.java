package org.partisim.model.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.SECOND;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.partisim.model.Simulator;
import org.partisim.model.Traffic;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.result.TimeStep;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

class ClientVersionTest {
  private static final ProducerSpec PRODUCER = Traffic.producer(Traffic.perSecond(1000));
  private static final KafkaVersion OLD = new KafkaVersion(3, 7);

  private static RunResult run(ProducerSpec producer) {
    return Simulator.run(Traffic.scenario(Traffic.CLUSTER, 12, producer));
  }

  @Test
  void anOlderClientKeepsItsOwnDefaultLinger() {
    assertThat(run(PRODUCER.withClientVersion(OLD)).get(Metric.PRODUCE_LATENCY_P50_MS))
        .isLessThan(run(PRODUCER).get(Metric.PRODUCE_LATENCY_P50_MS) - 1);
  }

  @Test
  void theRoundRobinPartitionerSkipsEveryOtherPartitionBeforeKafka4() {
    ProducerSpec dealing =
        PRODUCER
            .withRate(Traffic.perSecond(100))
            .withPoisson(false)
            .with(Setting.PARTITIONER_CLASS, "round-robin");

    assertThat(run(dealing).get(Metric.HOT_PARTITION_SHARE))
        .isCloseTo(1 / 12.0, withinPercentage(5));
    assertThat(run(dealing.withClientVersion(OLD)).get(Metric.HOT_PARTITION_SHARE))
        .isCloseTo(1 / 6.0, withinPercentage(5));
  }

  @Test
  void anOlderConsumerCanParkOnIdlePartitionsWhileABusyOneWaits() {
    TopicSpec skewed = TopicSpec.of("t", 2, 1).withWeights(List.of(1.0, 0.0));
    GroupSpec group = GroupSpec.of("g", "t", 1).with(Setting.MAX_POLL_RECORDS, 10);
    Scenario scenario =
        Scenario.of(ClusterSpec.of(MetadataMode.KRAFT, 1), skewed)
            .withTimes(10 * SECOND, 2 * SECOND)
            .withProducers(PRODUCER.with(Setting.LINGER_MS, 50));

    assertThat(Simulator.run(scenario.withGroups(group)).get(Metric.END_TO_END_LATENCY_P99_MS))
        .isLessThan(60);
    assertThat(
            Simulator.run(scenario.withGroups(group.withClientVersion(OLD)))
                .get(Metric.END_TO_END_LATENCY_P99_MS))
        .isGreaterThan(400);
  }

  @Test
  void aMinimumIsrAboveTheReplicasRefusesWritesUpToKafka36() {
    IntToDoubleFunction produced =
        minor ->
            Simulator.run(
                    Scenario.of(
                            Traffic.CLUSTER
                                .withKafka(new KafkaVersion(3, minor))
                                .with(Setting.MIN_INSYNC_REPLICAS, 2),
                            TopicSpec.of("t", 3, 1))
                        .withTimes(4 * SECOND, SECOND)
                        .withProducers(PRODUCER))
                .get(Metric.PRODUCED_RECORDS_PER_S);

    assertThat(produced.applyAsDouble(6)).isZero();
    assertThat(produced.applyAsDouble(7)).isCloseTo(1000, withinPercentage(6));
  }

  @Test
  void kraftElectsUncleanlyOnlyFromKafka39() {
    IntFunction<RunResult> run =
        minor ->
            Simulator.run(
                Scenario.of(
                        ClusterSpec.of(MetadataMode.KRAFT, 2)
                            .withKafka(new KafkaVersion(3, minor))
                            .with(Setting.UNCLEAN_LEADER_ELECTION, true),
                        TopicSpec.of("t", 1, 2))
                    .withTimes(80 * SECOND, SECOND)
                    .withProducers(PRODUCER.withRate(Traffic.perSecond(10)))
                    .withEvents(
                        EventSpec.of(2 * SECOND, EventSpec.Action.KILL, "broker-1"),
                        EventSpec.of(20 * SECOND, EventSpec.Action.KILL, "broker-2"),
                        EventSpec.of(40 * SECOND, EventSpec.Action.START, "broker-1")));

    assertThat(Iterables.getLast(run.apply(8).timeline()).values())
        .containsEntry(TimeStep.Series.OFFLINE_PARTITIONS, 1.0);
    assertThat(Iterables.getLast(run.apply(9).timeline()).values())
        .containsEntry(TimeStep.Series.OFFLINE_PARTITIONS, 0.0);
  }

  @Test
  void aRackAwareProducerKeepsKeylessRecordsInItsZone() {
    Scenario scenario =
        Scenario.of(Traffic.CLUSTER.withZones(3), TopicSpec.of("t", 12, 1))
            .withTimes(5 * SECOND, SECOND);
    ProducerSpec near =
        PRODUCER.with(Setting.CLIENT_RACK, "auto").with(Setting.RACK_AWARE_PARTITIONING, true);

    assertThat(Simulator.run(scenario.withProducers(near)).get(Metric.CROSS_ZONE_MB_PER_S))
        .isLessThan(
            Simulator.run(scenario.withProducers(PRODUCER)).get(Metric.CROSS_ZONE_MB_PER_S) / 20);
  }
}
