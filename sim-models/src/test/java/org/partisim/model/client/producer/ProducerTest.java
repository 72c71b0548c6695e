package org.partisim.model.client.producer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;
import static org.partisim.model.Traffic.CLUSTER;
import static org.partisim.model.Traffic.perSecond;
import static org.partisim.model.Traffic.producer;
import static org.partisim.model.Traffic.scenario;
import static org.partisim.model.result.Metric.BATCH_BYTES_MEAN;
import static org.partisim.model.result.Metric.DUPLICATED_RECORDS;
import static org.partisim.model.result.Metric.FAILED_RECORDS;
import static org.partisim.model.result.Metric.HOT_PARTITION_SHARE;
import static org.partisim.model.result.Metric.KEYS_MOVED_FRACTION;
import static org.partisim.model.result.Metric.OFFERED_RECORDS_PER_S;
import static org.partisim.model.result.Metric.OVERLOADED;
import static org.partisim.model.result.Metric.PRODUCED_MB_PER_S;
import static org.partisim.model.result.Metric.PRODUCED_RECORDS_PER_S;
import static org.partisim.model.result.Metric.REORDERED_RECORDS;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.partisim.model.Simulator;
import org.partisim.model.Traffic;
import org.partisim.model.profile.Hardware;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Distribution;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.RecordFormat;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

class ProducerTest {

  @Test
  void keyedBatchesDiluteAsPoissonPredicts() {
    RunResult run =
        Simulator.run(
            scenario(
                CLUSTER,
                300,
                producer(perSecond(6000)).withKeys(Keys.RANDOM).with(Setting.LINGER_MS, 100)));
    double perDrain = 6000 * 0.1 / 300;
    double records = perDrain / (1 - Math.exp(-perDrain));
    assertThat(run.get(BATCH_BYTES_MEAN))
        .isCloseTo(
            RecordFormat.BATCH_HEADER + records * RecordFormat.record(8, 1000),
            withinPercentage(3));
  }

  @Test
  void keyedThroughputCollapsesWhereTheBufferRunsOut() {
    ToDoubleFunction<Scenario> peak =
        scenario -> Simulator.run(scenario).get(PRODUCED_RECORDS_PER_S);
    ProducerSpec keyless = ProducerSpec.of("p", "t", Rate.max(), 200);
    ProducerSpec keyed = keyless.withKeys(Keys.RANDOM);
    double few = peak.applyAsDouble(scenario(CLUSTER, 300, keyed));
    assertThat(peak.applyAsDouble(scenario(CLUSTER, 2000, keyed))).isLessThan(few / 10);
    assertThat(peak.applyAsDouble(scenario(CLUSTER, 2000, keyless))).isGreaterThan(few / 4);
  }

  @Test
  void settingsLeaveTheTrafficAlone() {
    ProducerSpec producer = producer(perSecond(3000));
    assertThat(Simulator.run(scenario(CLUSTER, 3, producer)).get(OFFERED_RECORDS_PER_S))
        .isEqualTo(
            Simulator.run(scenario(CLUSTER, 50, producer.with(Setting.LINGER_MS, 0)))
                .get(OFFERED_RECORDS_PER_S))
        .isCloseTo(3000, withinPercentage(3));
  }

  static Stream<Rate> shapes() {
    List<Rate.Point> points =
        List.of(
            new Rate.Point(0, 0),
            new Rate.Point(3 * SECOND, 20_000),
            new Rate.Point(6 * SECOND, 2000));
    return Stream.of(
        new Rate.Curve(points, true),
        new Rate.Curve(points, false),
        new Rate.Cycle(0, 20_000, 4 * SECOND, 0));
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void trafficFollowsItsShape(Rate rate) {
    assertThat(Simulator.run(scenario(CLUSTER, 3, producer(rate))).get(OFFERED_RECORDS_PER_S))
        .isCloseTo(rate.meanPerSecond(2 * SECOND, 7 * SECOND), withinPercentage(2));
  }

  static Stream<ProducerSpec> partitioners() {
    ProducerSpec producer = producer(perSecond(40_000)).withCount(2).with(Setting.LINGER_MS, 20);
    return Stream.of(
        producer,
        producer.withKeys(Keys.RANDOM),
        producer.with(Setting.PARTITIONER_CLASS, "sticky"),
        producer.with(Setting.PARTITIONER_CLASS, "round-robin"),
        producer.withClient(Client.LIBRDKAFKA).with(Setting.STICKY_LINGER_MS, 5),
        producer.withRecordSize(new Distribution(1000, 2000)),
        producer.withRecordSize(Distribution.mixOf(Map.of(500.0, 39.0, 20_500.0, 1.0))),
        producer.with(Setting.ACKS, 0),
        producer.with(Setting.BATCH_SIZE, 0).withCount(40));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("partitioners")
  void everyKindOfProducerDeliversItsRateEvenly(ProducerSpec producer) {
    for (int topics : new int[] {1, 5}) {
      Scenario scenario =
          Scenario.of(
                  ClusterSpec.of(MetadataMode.KRAFT, 6), TopicSpec.of("t", 6, 2).withCount(topics))
              .withTimes(7 * SECOND, 2 * SECOND)
              .withProducers(producer);
      RunResult run = Simulator.run(scenario);
      assertThat(run.get(PRODUCED_MB_PER_S)).isCloseTo(40, withinPercentage(3));
      assertThat(run.get(HOT_PARTITION_SHARE)).isCloseTo(1 / 6.0, withinPercentage(15));
      assertThat(run.get(OVERLOADED)).isZero();
    }
  }

  @Test
  void aZipfKeyMakesAHotPartition() {
    RunResult run =
        Simulator.run(scenario(CLUSTER, 50, producer(perSecond(5000)).withKeys(new Keys(1000, 2))));
    assertThat(run.get(HOT_PARTITION_SHARE)).isCloseTo(6 / Math.PI / Math.PI, withinPercentage(3));
    assertThat(run.notices()).hasAtLeastOneElementOfType(Notice.HotPartition.class);
  }

  @Test
  void retriesReorderAndDuplicateOnlyWithoutIdempotence() {
    ProducerSpec producer = producer(perSecond(5000)).withCount(4).withKeys(new Keys(10, 0));
    Function<ProducerSpec, RunResult> crash =
        spec ->
            Simulator.run(
                scenario(CLUSTER, 6, spec)
                    .withTimes(20 * SECOND, SECOND)
                    .withEvents(
                        EventSpec.of(SECOND, EventSpec.Action.SLOW, "broker-1")
                            .withSpanNanos(30 * MILLISECOND),
                        EventSpec.of(3 * SECOND, EventSpec.Action.KILL, "broker-1")));
    RunResult safe = crash.apply(producer);
    assertThat(safe.get(REORDERED_RECORDS) + safe.get(DUPLICATED_RECORDS)).isZero();
    RunResult unsafe = crash.apply(producer.with(Setting.ENABLE_IDEMPOTENCE, false));
    assertThat(unsafe.get(REORDERED_RECORDS)).isPositive();
    assertThat(unsafe.get(DUPLICATED_RECORDS)).isPositive();
    assertThat(
            crash
                .apply(
                    producer.with(Setting.ENABLE_IDEMPOTENCE, false).with(Setting.MAX_IN_FLIGHT, 1))
                .get(REORDERED_RECORDS))
        .isZero();
  }

  @Test
  void addingPartitionsReordersKeysOnlyForAGroupThatLags() {
    ProducerSpec producer =
        producer(perSecond(2000))
            .withKeys(new Keys(500, 0))
            .with(Setting.METADATA_MAX_AGE_MS, 1000);
    Scenario growing =
        scenario(CLUSTER, 4, producer)
            .withTimes(60 * SECOND, SECOND)
            .withEvents(
                EventSpec.of(20 * SECOND, EventSpec.Action.ADD_PARTITIONS, "t").withCount(8));
    GroupSpec group = GroupSpec.of("g", "t", 8).with(Setting.METADATA_MAX_AGE_MS, 1000);
    assertThat(Simulator.run(growing.withGroups(group)).get(REORDERED_RECORDS)).isLessThan(5);
    RunResult lagging =
        Simulator.run(growing.withGroups(group.withProcessingNanos(3 * MILLISECOND)));
    assertThat(lagging.get(REORDERED_RECORDS)).isGreaterThan(1000);
    assertThat(lagging.get(KEYS_MOVED_FRACTION)).isCloseTo(0.5, within(0.05));
  }

  @Test
  void recordsForALostPartitionFailAfterTheDeliveryTimeout() {
    ProducerSpec producer =
        producer(perSecond(100))
            .with(Setting.DELIVERY_TIMEOUT_MS, 10_000)
            .with(Setting.REQUEST_TIMEOUT_MS, 5000);
    Scenario scenario =
        Scenario.of(ClusterSpec.of(MetadataMode.KRAFT, 1), TopicSpec.of("t", 1, 1))
            .withProducers(producer)
            .withEvents(EventSpec.of(20 * SECOND, EventSpec.Action.KILL, "broker-1"));
    Simulator simulator = new Simulator(scenario);
    assertThat(simulator.finish().get(FAILED_RECORDS))
        .isCloseTo(100 * (60 - 20 - 10), withinPercentage(6));
    ProducerEntry.Counts tally = simulator.cluster().producers().get(0).counts();
    assertThat(
            tally.acknowledged() + tally.failed() + tally.backlog() + Traffic.buffered(simulator))
        .isEqualTo(tally.offered());
  }

  @Test
  void aProducerThatWouldStayCollapsedAfterAStallSaysSo() {
    ClusterSpec small = CLUSTER.withHardware(Hardware.preset("lab-2-core"));
    ProducerSpec keyed =
        ProducerSpec.of("p", "t", perSecond(16_000), 200)
            .withKeys(Keys.RANDOM)
            .with(Setting.LINGER_MS, 100);
    RunResult near = Simulator.run(scenario(small, 1200, keyed));

    assertThat(near.get(OVERLOADED)).isZero();
    assertThat(near.notices()).hasAtLeastOneElementOfType(Notice.NearCliff.class);
    assertThat(
            Simulator.run(scenario(small, 1200, keyed.with(Setting.BATCH_SIZE, 2048)))
                .get(Metric.NEAR_CLIFF))
        .isZero();
    assertThat(
            Simulator.run(
                    scenario(small, 1200, keyed.with(Setting.BUFFER_ALLOCATION, "incremental")))
                .get(Metric.NEAR_CLIFF))
        .isZero();
  }
}
