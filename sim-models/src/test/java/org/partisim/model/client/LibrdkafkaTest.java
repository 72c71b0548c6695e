package org.partisim.model.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.SECOND;

import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.partisim.model.Simulator;
import org.partisim.model.Traffic;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

class LibrdkafkaTest {
  private static final ProducerSpec KEYED =
      Traffic.producer(Traffic.perSecond(3000)).withKeys(Keys.RANDOM).withClient(Client.LIBRDKAFKA);

  private static RunResult run(int partitions, ProducerSpec producer) {
    return Simulator.run(Traffic.scenario(Traffic.CLUSTER, partitions, producer));
  }

  private static double batchesPerRequest(RunResult run) {
    return run.get(Metric.PRODUCED_MB_PER_S)
        * 1e6
        / run.get(Metric.PRODUCE_REQUESTS_PER_S)
        / run.get(Metric.BATCH_BYTES_MEAN);
  }

  @Test
  void aRequestHoldsOnePartition() {
    assertThat(batchesPerRequest(run(30, KEYED))).isBetween(0.9, 1.0);
    assertThat(batchesPerRequest(run(30, KEYED.withClient(Client.JAVA)))).isGreaterThan(3);
  }

  /** As reported in librdkafka's issue 4146. */
  @Test
  void aLimitOnRequestsInFlightShortensTheQueueAcrossZones() {
    ClusterSpec zones = Traffic.CLUSTER.withZones(3);
    ProducerSpec producer = KEYED.withRate(Traffic.perSecond(10_000));
    double unlimited =
        Simulator.run(Traffic.scenario(zones, 32, producer)).get(Metric.PRODUCE_LATENCY_P50_MS);
    double limited =
        Simulator.run(Traffic.scenario(zones, 32, producer.with(Setting.MAX_IN_FLIGHT, 11)))
            .get(Metric.PRODUCE_LATENCY_P50_MS);

    assertThat(unlimited).isGreaterThan(3 * limited);
  }

  /** As reported in librdkafka's issue 3626. */
  @Test
  void moreBrokersSlowOneProducerDown() {
    ProducerSpec flatOut = ProducerSpec.of("p", "t", Rate.max(), 100).withClient(Client.LIBRDKAFKA);
    IntToDoubleFunction peak =
        brokers ->
            Simulator.run(
                    Scenario.of(
                            ClusterSpec.of(MetadataMode.KRAFT, brokers), TopicSpec.of("t", 100, 1))
                        .withTimes(3 * SECOND, SECOND)
                        .withProducers(flatOut))
                .get(Metric.PRODUCED_RECORDS_PER_S);

    assertThat(peak.applyAsDouble(20)).isLessThan(0.7 * peak.applyAsDouble(3));
  }

  /** As reported in librdkafka's issue 2879. */
  @Test
  void aConsumerWithASmallQueueBacksOffAndFallsBehind() {
    GroupSpec group = GroupSpec.of("g", "t", 1).withClient(Client.LIBRDKAFKA);
    Scenario scenario =
        Traffic.scenario(Traffic.CLUSTER, 1, Traffic.producer(Traffic.perSecond(1200)))
            .withTimes(30 * SECOND, 10 * SECOND);
    GroupSpec small = group.with(Setting.QUEUED_MAX_KBYTES, 25);

    assertThat(Simulator.run(scenario.withGroups(group)).get(Metric.END_TO_END_LATENCY_P50_MS))
        .isLessThan(10);
    assertThat(Simulator.run(scenario.withGroups(small)).get(Metric.OVERLOADED)).isOne();
    assertThat(
            Simulator.run(scenario.withGroups(small.with(Setting.FETCH_QUEUE_BACKOFF_MS, 10)))
                .get(Metric.OVERLOADED))
        .isZero();
  }

  @Test
  void aMessageTimeoutOfZeroIsNoLimit() {
    assertThat(run(6, KEYED.with(Setting.DELIVERY_TIMEOUT_MS, 0)).get(Metric.FAILED_RECORDS))
        .isZero();
  }

  @Test
  void aSilentBrokerIsGivenUpAfterTheSocketTimeout() {
    ProducerSpec light = KEYED.withRate(Traffic.perSecond(50));
    ToDoubleFunction<ProducerSpec> stall =
        producer ->
            Simulator.run(
                    Traffic.scenario(Traffic.CLUSTER, 6, producer)
                        .withTimes(90 * SECOND, SECOND)
                        .withEvents(EventSpec.of(5 * SECOND, EventSpec.Action.FREEZE, "broker-1")))
                .get(Metric.PRODUCE_LATENCY_MAX_MS);

    assertThat(stall.applyAsDouble(light.with(Setting.REQUEST_TIMEOUT_MS, 5000)))
        .isBetween(60_000.0, 63_000.0);
    assertThat(stall.applyAsDouble(light.with(Setting.SOCKET_TIMEOUT_MS, 20_000)))
        .isBetween(20_000.0, 23_000.0);
  }

  @Test
  void keylessRecordsStayOnAPartitionForTwiceTheLinger() {
    ProducerSpec keyless = KEYED.withKeys(Keys.NONE).with(Setting.LINGER_MS, 100);

    assertThat(run(300, keyless).get(Metric.BATCH_BYTES_MEAN))
        .isCloseTo(300 * 1009, withinPercentage(10));
  }

  @Test
  void aBatchIsLimitedBeforeCompressionAndByItsRecords() {
    ProducerSpec packed =
        KEYED
            .withKeys(Keys.NONE)
            .with(Setting.LINGER_MS, 100)
            .with(Setting.COMPRESSION_TYPE, "lz4");

    assertThat(run(1, packed.with(Setting.BATCH_SIZE, 30_500)).get(Metric.BATCH_BYTES_MEAN))
        .isCloseTo(30_500 / 3.0, withinPercentage(5));
    assertThat(
            run(1, packed.with(Setting.BATCH_NUM_MESSAGES, 10)).get(Metric.PRODUCE_REQUESTS_PER_S))
        .isCloseTo(300, withinPercentage(5));
  }
}
