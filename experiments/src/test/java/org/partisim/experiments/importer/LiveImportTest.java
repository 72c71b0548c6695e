package org.partisim.experiments.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.partisim.experiments.importer.ClusterAccess.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.server.common.MetadataVersion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

@ExtendWith(RealBroker.Shared.class)
class LiveImportTest {
  @TempDir Path folder;

  @Test
  void readsABusyClusterWithoutChangingIt(RealBroker broker) {
    await(
        broker
            .admin()
            .createTopics(
                List.of(
                    new NewTopic("live.orders", 2, (short) 1)
                        .configs(Map.of("retention.ms", "7200000")),
                    new NewTopic("quiet", 3, (short) 1)))
            .all());
    ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    try (var producer =
            new KafkaProducer<>(
                Map.of("bootstrap.servers", broker.address(), "enable.idempotence", false),
                new ByteArraySerializer(),
                new ByteArraySerializer());
        var consumer =
            new KafkaConsumer<>(
                Map.of(
                    "bootstrap.servers",
                    broker.address(),
                    "group.id",
                    "billing",
                    "group.protocol",
                    "consumer",
                    "auto.offset.reset",
                    "earliest"),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer())) {
      Runnable tenRecords =
          () ->
              IntStream.range(0, 10)
                  .mapToObj(
                      i ->
                          producer.send(
                              new ProducerRecord<>(
                                  "live.orders", i < 8 ? 0 : 1, null, new byte[700])))
                  .toList()
                  .forEach(ClusterAccess::await);
      tenRecords.run();
      consumer.subscribe(List.of("live.orders"));
      assertThat(consumer.poll(Duration.ofMinutes(2))).isNotEmpty();
      Set<String> topics = broker.topics();
      var unused = clock.scheduleAtFixedRate(tenRecords, 0, 100, TimeUnit.MILLISECONDS);

      Imported imported = Imported.with("--bootstrap-server", broker.address(), "--watch", "4s");

      Scenario scenario = imported.scenario();
      ClusterSpec cluster = scenario.cluster();
      assertThat(
              List.of(
                  cluster.metadata(), cluster.kafka(), cluster.brokers(), cluster.controllers()))
          .containsExactly(MetadataMode.KRAFT_COMBINED, new KafkaVersion(4, 4), 1, 1);
      assertThat(cluster.config().values())
          .containsEntry(Setting.NUM_IO_THREADS, "2")
          .containsEntry(Setting.RETENTION_MS, "172800000");
      assertThat(imported.topic("quiet").partitions()).isEqualTo(3);
      assertThat(imported.topic("live.orders").config().values())
          .isEqualTo(Map.of(Setting.RETENTION_MS, "7200000"));
      assertThat(imported.topic("live.orders").weights().get(0)).isCloseTo(0.8, within(0.05));
      assertThat(scenario.producers())
          .singleElement()
          .satisfies(
              found -> {
                assertThat(found.topic()).isEqualTo("live.orders");
                assertThat(found.rate().perSecondAt(0)).isBetween(50.0, 200.0);
                assertThat(found.recordSize().mean()).isBetween(600.0, 800.0);
              });
      assertThat(scenario.groups())
          .singleElement()
          .satisfies(
              group -> {
                assertThat(List.of(group.name(), group.topics(), group.consumers()))
                    .containsExactly("billing", List.of("live.orders"), 1);
                assertThat(group.config().values())
                    .containsEntry(Setting.GROUP_PROTOCOL, "consumer");
              });
      assertThat(imported.out() + imported.err()).doesNotContain(RealBroker.PASSWORD, "127.0.0.1");
      assertThat(broker.topics()).isEqualTo(topics);
    } finally {
      clock.shutdownNow();
    }
  }

  private Imported logIn(RealBroker broker, String options) throws IOException {
    Path settings =
        Files.writeString(
            folder.resolve("client.properties"),
            """
        bootstrap.servers=%s
        security.protocol=SASL_PLAINTEXT
        sasl.mechanism=PLAIN
        sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username=ann %s;
        """
                .formatted(RealBroker.unusedAddress(), options));
    Imported imported =
        Imported.with(
            "--bootstrap-server",
            broker.loginAddress(),
            "--command-config",
            settings,
            "--watch",
            "10ms");
    assertThat(imported.out() + imported.err()).doesNotContain("hunter2");
    return imported;
  }

  @Test
  void logsInWithoutShowingThePassword(RealBroker broker) throws IOException {
    assertThat(
            logIn(broker, "password=\"" + RealBroker.PASSWORD + "\"")
                .scenario()
                .cluster()
                .brokers())
        .isOne();
    assertThat(logIn(broker, "password=\"hunter2-wrong\"").err()).contains("refused the login");
    // Kafka's own message for this mistake quotes the word.
    assertThat(logIn(broker, "hunter2").err()).contains("refuses the settings");
  }

  @Test
  void aClosedPortIsAClearError() throws IOException {
    Imported refused = Imported.with("--bootstrap-server", RealBroker.unusedAddress());
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err())
        .contains("no answer from a Kafka cluster at 127.0.0.1:")
        .hasLineCount(1);
  }

  @Test
  void releasesAgreeWithKafkasOwnTable() {
    for (MetadataVersion version : MetadataVersion.VERSIONS) {
      if (version.isProduction()) {
        assertThat(LiveCluster.release(version.featureLevel())).isEqualTo(version.shortVersion());
      }
    }
  }
}
