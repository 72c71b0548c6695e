package org.partisim.experiments.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.experiments.importer.ClusterAccess.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

/** Live imports of topics whose logs mislead, and by a user who may not see everything. */
@ExtendWith(RealBroker.Shared.class)
class LiveLimitsTest {
  private static KafkaProducer<byte[], byte[]> producer(RealBroker broker) {
    return new KafkaProducer<>(
        Map.of("bootstrap.servers", broker.address(), "enable.idempotence", false),
        new ByteArraySerializer(),
        new ByteArraySerializer());
  }

  private static long offset(RealBroker broker, TopicPartition partition, OffsetSpec which) {
    return await(broker.admin().listOffsets(Map.of(partition, which)).partitionResult(partition))
        .offset();
  }

  @Test
  @Timeout(180)
  void recordSizesAreRightOnPurgedAndTieredTopics(RealBroker broker) throws Exception {
    TopicPartition purged = new TopicPartition("purged", 0);
    TopicPartition tiered = new TopicPartition("tiered", 0);
    await(
        broker
            .admin()
            .createTopics(
                List.of(
                    new NewTopic(purged.topic(), 1, (short) 1)
                        .configs(Map.of("retention.ms", "-1")),
                    new NewTopic(tiered.topic(), 1, (short) 1)
                        .configs(
                            Map.of(
                                "remote.storage.enable",
                                "true",
                                "local.retention.ms",
                                "1",
                                "segment.bytes",
                                "1048576"))))
            .all());
    ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    try (var producer = producer(broker)) {
      Runnable oneToEach =
          () -> {
            for (TopicPartition to : List.of(purged, tiered)) {
              var unused = producer.send(new ProducerRecord<>(to.topic(), new byte[1000]));
            }
          };
      IntStream.range(0, 5000).forEach(i -> oneToEach.run());
      producer.flush();
      await(broker.admin().deleteRecords(Map.of(purged, RecordsToDelete.beforeOffset(4990))).all());
      while (offset(broker, tiered, OffsetSpec.earliestLocal()) < 4000) {
        Thread.sleep(100);
      }
      assertThat(offset(broker, tiered, OffsetSpec.earliest())).isZero();
      var unused = clock.scheduleAtFixedRate(oneToEach, 0, 20, TimeUnit.MILLISECONDS);

      Imported imported = Imported.with("--bootstrap-server", broker.address(), "--watch", "2s");

      assertThat(imported.scenario().producers())
          .hasSize(2)
          .allSatisfy(found -> assertThat(found.recordSize().mean()).isBetween(850.0, 1250.0));
      assertThat(
              Long.parseLong(
                  imported.topic("purged").config().values().get(Setting.RETENTION_BYTES)))
          .isBetween(5_000_000L, 7_000_000L);
    } finally {
      clock.shutdownNow();
      await(broker.admin().deleteTopics(List.of(purged.topic(), tiered.topic())).all());
    }
  }

  private static void setQuota(RealBroker broker, String clientId, Double bytesPerSecond) {
    await(
        broker
            .admin()
            .alterClientQuotas(
                List.of(
                    new ClientQuotaAlteration(
                        new ClientQuotaEntity(Map.of(ClientQuotaEntity.CLIENT_ID, clientId)),
                        List.of(
                            new ClientQuotaAlteration.Op("consumer_byte_rate", bytesPerSecond)))))
            .all());
  }

  @Test
  @Timeout(180)
  void aShareGroupComesWithTheQuotaOfItsClients(RealBroker broker) throws Exception {
    await(broker.admin().createTopics(List.of(new NewTopic("jobs", 2, (short) 1))).all());
    setQuota(broker, "worker", 50_000.0);
    try (var member =
        new KafkaShareConsumer<>(
            Map.<String, Object>of(
                "bootstrap.servers",
                broker.address(),
                "group.id",
                "workers",
                "client.id",
                "worker"),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer())) {
      member.subscribe(List.of("jobs"));
      do {
        member.poll(Duration.ofMillis(200));
      } while (!isAssigned(broker, "workers"));
      GroupSpec group =
          Imported.with("--bootstrap-server", broker.address(), "--watch", "1s")
              .scenario()
              .group("workers");
      assertThat(group.isShare()).isTrue();
      assertThat(group.topics()).containsExactly("jobs");
      assertThat(group.quota()).isEqualTo(50_000);
    } finally {
      setQuota(broker, "worker", null);
      await(broker.admin().deleteShareGroups(List.of("workers")).all());
      await(broker.admin().deleteTopics(List.of("jobs")).all());
    }
  }

  private static boolean isAssigned(RealBroker broker, String group) {
    return await(broker.admin().listGroups().all()).stream()
            .anyMatch(listed -> listed.groupId().equals(group))
        && await(broker.admin().describeShareGroups(List.of(group)).all())
            .get(group)
            .members()
            .stream()
            .anyMatch(member -> !member.assignment().topicPartitions().isEmpty());
  }

  private static void allow(
      RealBroker broker, ResourceType type, String name, AclOperation operation)
      throws InterruptedException {
    AclBinding rule =
        new AclBinding(
            new ResourcePattern(type, name, PatternType.LITERAL),
            new AccessControlEntry("User:bob", "*", operation, AclPermissionType.ALLOW));
    await(broker.admin().createAcls(List.of(rule)).all());
    while (await(broker.admin().describeAcls(rule.toFilter()).values()).isEmpty()) {
      Thread.sleep(20);
    }
  }

  @Test
  @Timeout(180)
  void whatTheUserMayNotSeeIsListed(RealBroker broker, @TempDir Path folder) throws Exception {
    await(
        broker
            .admin()
            .createTopics(
                Stream.of("open", "ajar", "closed")
                    .map(name -> new NewTopic(name, 1, (short) 1))
                    .toList())
            .all());
    allow(broker, ResourceType.TOPIC, "open", AclOperation.DESCRIBE);
    allow(broker, ResourceType.TOPIC, "open", AclOperation.DESCRIBE_CONFIGS);
    allow(broker, ResourceType.TOPIC, "ajar", AclOperation.DESCRIBE);
    Path login =
        Files.writeString(
            folder.resolve("bob.properties"),
            """
            security.protocol=SASL_PLAINTEXT
            sasl.mechanism=PLAIN
            sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username=bob password="%s";
            """
                .formatted(RealBroker.PASSWORD));
    Object[] command = {
      "--bootstrap-server", broker.loginAddress(), "--command-config", login, "--watch", "10ms"
    };

    Imported imported = Imported.with(command);
    assertThat(imported.scenario().topics()).map(TopicSpec::name).containsExactly("ajar", "open");
    assertThat(imported.topic("open").config().values())
        .containsEntry(Setting.RETENTION_MS, "172800000");
    assertThat(imported.notes())
        .contains(
            "Any topics and groups that this user may not describe",
            "brokers' settings (",
            "log sizes (",
            "the settings of ajar (");

    allow(broker, ResourceType.CLUSTER, "kafka-cluster", AclOperation.DESCRIBE);
    assertThat(Imported.with(command).notes())
        .containsPattern("Topics that this user may not describe: [^.]*closed");
  }
}
