package org.partisim.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.core.Time.MICROSECOND;
import static org.partisim.core.Time.SECOND;
import static org.partisim.model.Traffic.CLUSTER;
import static org.partisim.model.Traffic.perSecond;
import static org.partisim.model.Traffic.producer;
import static org.partisim.model.Traffic.scenario;
import static org.partisim.model.spec.Setting.ACKS;
import static org.partisim.model.spec.Setting.ADAPTIVE_PARTITIONING;
import static org.partisim.model.spec.Setting.BATCH_SIZE;
import static org.partisim.model.spec.Setting.BUFFER_MEMORY;
import static org.partisim.model.spec.Setting.CLIENT_RACK;
import static org.partisim.model.spec.Setting.COMPRESSION_TYPE;
import static org.partisim.model.spec.Setting.CONNECTION_SETUP_TIMEOUT_MS;
import static org.partisim.model.spec.Setting.DELIVERY_TIMEOUT_MS;
import static org.partisim.model.spec.Setting.ENABLE_IDEMPOTENCE;
import static org.partisim.model.spec.Setting.FETCH_MAX_BYTES;
import static org.partisim.model.spec.Setting.FETCH_MAX_WAIT_MS;
import static org.partisim.model.spec.Setting.FETCH_MIN_BYTES;
import static org.partisim.model.spec.Setting.FLUSH_MESSAGES;
import static org.partisim.model.spec.Setting.FLUSH_MS;
import static org.partisim.model.spec.Setting.IGNORE_KEYS;
import static org.partisim.model.spec.Setting.LINGER_MS;
import static org.partisim.model.spec.Setting.MAX_BLOCK_MS;
import static org.partisim.model.spec.Setting.MAX_IN_FLIGHT;
import static org.partisim.model.spec.Setting.MAX_PARTITION_FETCH_BYTES;
import static org.partisim.model.spec.Setting.MAX_REQUEST_SIZE;
import static org.partisim.model.spec.Setting.METADATA_MAX_AGE_MS;
import static org.partisim.model.spec.Setting.NUM_IO_THREADS;
import static org.partisim.model.spec.Setting.NUM_NETWORK_THREADS;
import static org.partisim.model.spec.Setting.NUM_REPLICA_FETCHERS;
import static org.partisim.model.spec.Setting.PARTITIONER_CLASS;
import static org.partisim.model.spec.Setting.RECEIVE_BUFFER_BYTES;
import static org.partisim.model.spec.Setting.RECONNECT_BACKOFF_MAX_MS;
import static org.partisim.model.spec.Setting.RECONNECT_BACKOFF_MS;
import static org.partisim.model.spec.Setting.REPLICA_FETCH_MAX_BYTES;
import static org.partisim.model.spec.Setting.REPLICA_FETCH_MIN_BYTES;
import static org.partisim.model.spec.Setting.REPLICA_FETCH_RESPONSE_MAX_BYTES;
import static org.partisim.model.spec.Setting.REPLICA_FETCH_WAIT_MAX_MS;
import static org.partisim.model.spec.Setting.REPLICA_SELECTOR_CLASS;
import static org.partisim.model.spec.Setting.REPLICA_SOCKET_RECEIVE_BUFFER_BYTES;
import static org.partisim.model.spec.Setting.REQUEST_TIMEOUT_MS;
import static org.partisim.model.spec.Setting.RETENTION_BYTES;
import static org.partisim.model.spec.Setting.RETENTION_MS;
import static org.partisim.model.spec.Setting.RETRIES;
import static org.partisim.model.spec.Setting.RETRY_BACKOFF_MAX_MS;
import static org.partisim.model.spec.Setting.RETRY_BACKOFF_MS;
import static org.partisim.model.spec.Setting.SEGMENT_BYTES;
import static org.partisim.model.spec.Setting.SEND_BUFFER_BYTES;
import static org.partisim.model.spec.Setting.SOCKET_RECEIVE_BUFFER_BYTES;
import static org.partisim.model.spec.Setting.SOCKET_SEND_BUFFER_BYTES;
import static org.partisim.model.spec.Setting.STICKY_LINGER_MS;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.Config;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.RecordSize;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

/** Each setting of the data path changes a result, in a scenario where it should. */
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

  private static Object[] row(Setting setting, Object value, Scenario scenario) {
    return new Object[] {setting, value, scenario};
  }

  static Stream<Object[]> settings() {
    Scenario killed = hit(EventSpec.Action.KILL);
    Scenario frozen = hit(EventSpec.Action.FREEZE);
    Scenario slowReader = STEADY.withGroups(GROUP.withProcessingNanos(100 * MICROSECOND));
    ProducerSpec light = LIGHT.producers().get(0);
    ProducerSpec librdkafka =
        new ProducerSpec(
            "p",
            "t",
            1,
            perSecond(2000),
            true,
            RecordSize.fixed(100),
            Keys.NONE,
            8,
            1,
            Client.LIBRDKAFKA,
            light.hardware(),
            0,
            Config.EMPTY);
    Scenario rackAware =
        LIGHT.withCluster(LIGHT.cluster().with(REPLICA_SELECTOR_CLASS, "RackAwareReplicaSelector"));
    Scenario restarted =
        killed.withEvents(
            killed.events().get(0), EventSpec.of(4 * SECOND, EventSpec.Action.START, "broker-1"));
    return Stream.of(
        row(ACKS, 1, STEADY),
        row(ENABLE_IDEMPOTENCE, false, frozen),
        row(RETRIES, 0, frozen),
        row(BATCH_SIZE, 4096, STEADY),
        row(LINGER_MS, 50, LIGHT),
        row(BUFFER_MEMORY, 131_072, STEADY),
        row(MAX_BLOCK_MS, 100, killed.withProducers(light.with(BUFFER_MEMORY, 65_536))),
        row(MAX_REQUEST_SIZE, 2048, LIGHT),
        row(MAX_IN_FLIGHT, 1, STEADY),
        row(DELIVERY_TIMEOUT_MS, 3000, killed),
        row(COMPRESSION_TYPE, "lz4", STEADY),
        row(PARTITIONER_CLASS, "round-robin", STEADY),
        row(ADAPTIVE_PARTITIONING, false, STEADY),
        row(IGNORE_KEYS, true, LIGHT),
        row(STICKY_LINGER_MS, 0, LIGHT.withProducers(librdkafka)),
        row(SEND_BUFFER_BYTES, 8192, STEADY),
        row(REQUEST_TIMEOUT_MS, 5000, frozen),
        row(RETRY_BACKOFF_MS, 700, killed),
        row(RETRY_BACKOFF_MAX_MS, 5000, killed),
        row(RECONNECT_BACKOFF_MS, 900, restarted),
        row(RECONNECT_BACKOFF_MAX_MS, 60, restarted),
        row(
            CONNECTION_SETUP_TIMEOUT_MS,
            500,
            frozen.withProducers(light.with(REQUEST_TIMEOUT_MS, 1000))),
        row(METADATA_MAX_AGE_MS, 1000, frozen),
        row(RECEIVE_BUFFER_BYTES, 4096, STEADY),
        row(FETCH_MIN_BYTES, 50_000, LIGHT),
        row(FETCH_MAX_WAIT_MS, 50, LIGHT.withGroups(GROUP.with(FETCH_MIN_BYTES, 50_000))),
        row(FETCH_MAX_BYTES, 1000, slowReader),
        row(MAX_PARTITION_FETCH_BYTES, 1000, slowReader),
        row(CLIENT_RACK, "auto", rackAware),
        row(REPLICA_SELECTOR_CLASS, "", rackAware.withGroups(GROUP.with(CLIENT_RACK, "auto"))),
        row(NUM_NETWORK_THREADS, 1, STEADY),
        row(NUM_IO_THREADS, 1, STEADY),
        row(SOCKET_SEND_BUFFER_BYTES, 8192, STEADY),
        row(SOCKET_RECEIVE_BUFFER_BYTES, 8192, STEADY),
        row(REPLICA_SOCKET_RECEIVE_BUFFER_BYTES, 8192, STEADY),
        row(NUM_REPLICA_FETCHERS, 4, STEADY),
        row(REPLICA_FETCH_MIN_BYTES, 50_000, LIGHT),
        row(
            REPLICA_FETCH_WAIT_MAX_MS,
            50,
            LIGHT.withCluster(LIGHT.cluster().with(REPLICA_FETCH_MIN_BYTES, 50_000))),
        row(REPLICA_FETCH_MAX_BYTES, 1000, STEADY),
        row(REPLICA_FETCH_RESPONSE_MAX_BYTES, 1000, STEADY),
        row(FLUSH_MESSAGES, 1, LIGHT),
        row(FLUSH_MS, 10, LIGHT),
        row(RETENTION_MS, 60_000, LIGHT),
        row(RETENTION_BYTES, 1_000_000, LIGHT),
        row(Setting.SEGMENT_MS, 60_000, LIGHT),
        row(SEGMENT_BYTES, 1_000_000, LIGHT));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("settings")
  void changesAResult(Setting setting, Object value, Scenario scenario) {
    Scenario changed =
        switch (setting.scope()) {
          case BROKER -> scenario.withCluster(scenario.cluster().with(setting, value));
          case CONSUMER -> scenario.withGroups(scenario.groups().get(0).with(setting, value));
          case PRODUCER, CLIENT ->
              scenario.withProducers(scenario.producers().get(0).with(setting, value));
        };
    assertThat(Simulator.run(changed).metrics()).isNotEqualTo(Simulator.run(scenario).metrics());
  }
}
