package org.partisim.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.core.Time.MICROSECOND;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;
import static org.partisim.model.Traffic.CLUSTER;
import static org.partisim.model.Traffic.perSecond;
import static org.partisim.model.Traffic.producer;
import static org.partisim.model.Traffic.scenario;
import static org.partisim.model.spec.Setting.BATCH_SIZE;
import static org.partisim.model.spec.Setting.BUFFER_MEMORY;
import static org.partisim.model.spec.Setting.CLIENT_RACK;
import static org.partisim.model.spec.Setting.FETCH_MIN_BYTES;
import static org.partisim.model.spec.Setting.REPLICA_FETCH_MIN_BYTES;
import static org.partisim.model.spec.Setting.REPLICA_SELECTOR_CLASS;
import static org.partisim.model.spec.Setting.REQUEST_TIMEOUT_MS;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

/** Each setting of the data path moves a result the way that it should. */
class DataPathSettingsTest {
  private static final ProducerSpec BUSY =
      producer(perSecond(60_000)).withCount(2).with(BATCH_SIZE, 65_536);
  private static final GroupSpec GROUP = GroupSpec.of("g", "t", 2);
  private static final Scenario STEADY =
      scenario(CLUSTER.withZones(3), 6, BUSY).withGroups(GROUP).withTimes(3 * SECOND, SECOND);
  private static final Scenario LIGHT =
      STEADY.withProducers(producer(perSecond(200)).withKeys(Keys.RANDOM));

  private static Scenario hit(EventSpec.Action action) {
    return LIGHT
        .withTimes(50 * SECOND, SECOND)
        .withEvents(EventSpec.of(2 * SECOND, action, "broker-1"));
  }

  private static Object[] raises(Metric metric, Setting setting, Object value, Scenario scenario) {
    return new Object[] {setting, value, scenario, metric, 1};
  }

  private static Object[] lowers(Metric metric, Setting setting, Object value, Scenario scenario) {
    return new Object[] {setting, value, scenario, metric, -1};
  }

  static Stream<Object[]> settings() {
    Scenario killed = hit(EventSpec.Action.KILL);
    Scenario frozen = hit(EventSpec.Action.FREEZE);
    Scenario slowReader = STEADY.withGroups(GROUP.withProcessingNanos(40 * MICROSECOND));

    ProducerSpec light = LIGHT.producers().get(0);
    ProducerSpec librdkafka =
        ProducerSpec.of("p", "t", perSecond(2000), 100).withClient(Client.LIBRDKAFKA);
    Scenario rackAware =
        LIGHT.withCluster(LIGHT.cluster().with(REPLICA_SELECTOR_CLASS, "RackAwareReplicaSelector"));
    Scenario slowThenKilled =
        killed.withEvents(
            EventSpec.of(SECOND, EventSpec.Action.SLOW, "broker-1")
                .withSpanNanos(200 * MILLISECOND),
            killed.events().get(0));
    Scenario alone =
        Scenario.of(ClusterSpec.of(MetadataMode.KRAFT, 1), TopicSpec.of("t", 1, 1))
            .withProducers(light)
            .withEvents(
                killed.events().get(0),
                EventSpec.of(20 * SECOND, EventSpec.Action.START, "broker-1"));
    Scenario grown =
        LIGHT
            .withTimes(20 * SECOND, SECOND)
            .withEvents(
                EventSpec.of(2 * SECOND, EventSpec.Action.ADD_PARTITIONS, "t").withCount(60));
    Scenario restarted =
        killed.withEvents(
            killed.events().get(0), EventSpec.of(4 * SECOND, EventSpec.Action.START, "broker-1"));
    return Stream.of(
        lowers(Metric.PRODUCE_LATENCY_P50_MS, Setting.ACKS, 1, STEADY),
        raises(Metric.DUPLICATED_RECORDS, Setting.ENABLE_IDEMPOTENCE, false, slowThenKilled),
        raises(Metric.FAILED_RECORDS, Setting.RETRIES, 0, frozen),
        lowers(Metric.BATCH_BYTES_MEAN, Setting.BATCH_SIZE, 4096, STEADY),
        raises(Metric.PRODUCE_LATENCY_P50_MS, Setting.LINGER_MS, 50, LIGHT),
        lowers(Metric.PRODUCED_RECORDS_PER_S, Setting.BUFFER_MEMORY, 131_072, STEADY),
        raises(
            Metric.FAILED_RECORDS,
            Setting.MAX_BLOCK_MS,
            100,
            killed.withProducers(light.with(BUFFER_MEMORY, 65_536))),
        raises(Metric.PRODUCE_REQUESTS_PER_S, Setting.MAX_REQUEST_SIZE, 2048, LIGHT),
        lowers(Metric.PRODUCE_REQUESTS_PER_S, Setting.MAX_IN_FLIGHT, 1, STEADY),
        raises(Metric.FAILED_RECORDS, Setting.DELIVERY_TIMEOUT_MS, 3000, killed),
        lowers(Metric.CROSS_ZONE_MB_PER_S, Setting.COMPRESSION_TYPE, "lz4", STEADY),
        lowers(Metric.BATCH_BYTES_MEAN, Setting.PARTITIONER_CLASS, "round-robin", STEADY),
        raises(Metric.PRODUCE_LATENCY_MEAN_MS, Setting.ADAPTIVE_PARTITIONING, false, STEADY),
        raises(Metric.BATCH_BYTES_MEAN, Setting.IGNORE_KEYS, true, LIGHT),
        lowers(
            Metric.BATCH_BYTES_MEAN, Setting.STICKY_LINGER_MS, 0, LIGHT.withProducers(librdkafka)),
        raises(Metric.PRODUCE_LATENCY_P50_MS, Setting.SEND_BUFFER_BYTES, 8192, STEADY),
        lowers(Metric.PRODUCE_LATENCY_MAX_MS, Setting.REQUEST_TIMEOUT_MS, 5000, frozen),
        raises(Metric.PRODUCE_LATENCY_MAX_MS, Setting.RETRY_BACKOFF_MS, 700, killed),
        raises(Metric.PRODUCE_LATENCY_MAX_MS, Setting.RETRY_BACKOFF_MAX_MS, 5000, killed),
        raises(Metric.PRODUCE_LATENCY_MAX_MS, Setting.RECONNECT_BACKOFF_MS, 30_000, alone),
        lowers(Metric.PRODUCE_LATENCY_MAX_MS, Setting.RECONNECT_BACKOFF_MAX_MS, 60, restarted),
        lowers(
            Metric.PRODUCE_LATENCY_MAX_MS,
            Setting.CONNECTION_SETUP_TIMEOUT_MS,
            500,
            frozen.withProducers(light.with(REQUEST_TIMEOUT_MS, 1000))),
        lowers(Metric.HOT_PARTITION_SHARE, Setting.METADATA_MAX_AGE_MS, 1000, grown),
        raises(Metric.END_TO_END_LATENCY_MEAN_MS, Setting.RECEIVE_BUFFER_BYTES, 4096, STEADY),
        raises(Metric.END_TO_END_LATENCY_MEAN_MS, Setting.FETCH_MIN_BYTES, 50_000, LIGHT),
        lowers(
            Metric.END_TO_END_LATENCY_MEAN_MS,
            Setting.FETCH_MAX_WAIT_MS,
            50,
            LIGHT.withGroups(GROUP.with(FETCH_MIN_BYTES, 50_000))),
        lowers(Metric.CONSUMED_RECORDS_PER_S, Setting.FETCH_MAX_BYTES, 1000, slowReader),
        lowers(Metric.CONSUMED_RECORDS_PER_S, Setting.MAX_PARTITION_FETCH_BYTES, 1000, slowReader),
        lowers(Metric.CROSS_ZONE_MB_PER_S, Setting.CLIENT_RACK, "auto", rackAware),
        raises(
            Metric.CROSS_ZONE_MB_PER_S,
            Setting.REPLICA_SELECTOR_CLASS,
            "",
            rackAware.withGroups(GROUP.with(CLIENT_RACK, "auto"))),
        raises(Metric.PRODUCE_LATENCY_MEAN_MS, Setting.NUM_NETWORK_THREADS, 1, STEADY),
        raises(Metric.PRODUCE_LATENCY_MEAN_MS, Setting.NUM_IO_THREADS, 1, STEADY),
        raises(Metric.PRODUCE_LATENCY_P50_MS, Setting.SOCKET_SEND_BUFFER_BYTES, 8192, STEADY),
        raises(Metric.PRODUCE_LATENCY_P50_MS, Setting.SOCKET_RECEIVE_BUFFER_BYTES, 8192, STEADY),
        raises(
            Metric.PRODUCE_LATENCY_P50_MS,
            Setting.REPLICA_SOCKET_RECEIVE_BUFFER_BYTES,
            8192,
            STEADY),
        lowers(Metric.PRODUCE_LATENCY_MEAN_MS, Setting.NUM_REPLICA_FETCHERS, 4, STEADY),
        raises(Metric.PRODUCE_LATENCY_P50_MS, Setting.REPLICA_FETCH_MIN_BYTES, 50_000, LIGHT),
        lowers(
            Metric.PRODUCE_LATENCY_P50_MS,
            Setting.REPLICA_FETCH_WAIT_MAX_MS,
            50,
            LIGHT.withCluster(LIGHT.cluster().with(REPLICA_FETCH_MIN_BYTES, 50_000))),
        raises(Metric.PRODUCE_LATENCY_MEAN_MS, Setting.REPLICA_FETCH_MAX_BYTES, 1000, STEADY),
        raises(
            Metric.PRODUCE_LATENCY_MEAN_MS, Setting.REPLICA_FETCH_RESPONSE_MAX_BYTES, 1000, STEADY),
        raises(Metric.PRODUCE_LATENCY_P50_MS, Setting.FLUSH_MESSAGES, 1, LIGHT),
        lowers(Metric.DISK_NEEDED_GB, Setting.RETENTION_MS, 60_000, LIGHT),
        lowers(Metric.DISK_NEEDED_GB, Setting.RETENTION_BYTES, 1_000_000, LIGHT),
        lowers(Metric.DISK_NEEDED_GB, Setting.SEGMENT_MS, 60_000, LIGHT),
        raises(Metric.BROKER_MEMORY_MAPS, Setting.SEGMENT_BYTES, 1_000_000, LIGHT));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("settings")
  void movesAResult(
      Setting setting, Object value, Scenario scenario, Metric metric, int direction) {
    Scenario changed =
        switch (setting == Setting.CLIENT_RACK ? Setting.Scope.CONSUMER : setting.scope()) {
          case BROKER, TOPIC -> scenario.withCluster(scenario.cluster().with(setting, value));
          case CONSUMER -> scenario.withGroups(scenario.groups().get(0).with(setting, value));
          case PRODUCER, CLIENT ->
              scenario.withProducers(scenario.producers().get(0).with(setting, value));
        };
    assertThat(direction * Simulator.run(changed).get(metric))
        .as(setting + " on " + metric)
        .isGreaterThan(direction * Simulator.run(scenario).get(metric));
  }
}
