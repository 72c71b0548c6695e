package org.partisim.experiments.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.core.Time.SECOND;
import static org.partisim.experiments.importer.Imported.importing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.partisim.model.Simulator;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

class SettingsFilesTest {
  static final String BROKER =
      """
      broker.id=4
      broker.rack=east
      zookeeper.connect=z1:2181,z2:2181,z3:2181,z4:2181,z5:2181/kafka
      inter.broker.protocol.version=2.8-IV1
      inter.broker.listener.name=INSIDE
      listener.security.protocol.map=OUTSIDE:PLAINTEXT, INSIDE:SASL_SSL
      log.dirs=C:\\users\\kafka
      log.retention.hours=2
      num.io.threads = 16\s
      compression.type=producer
      """;
  static final String CONSUMER =
      """
      group.id=mail: "in" # box
      enable.auto.commit=FALSE
      group.instance.id=pod-0
      client.rack=use1-az2
      partition.assignment.strategy=org.apache.kafka.clients.consumer.CooperativeStickyAssignor,com.example.Other
      """;
  static final String STRIMZI =
      """
      kind: Kafka
      metadata: {name: shop}
      spec:
        kafka:
          version: 3.9.0
          rack: {topologyKey: topology.kubernetes.io/zone}
          listeners: [{name: secure, tls: true}]
          config: {min.insync.replicas: 2, default.replication.factor: 2}
      ---
      kind: List
      items:
        - kind: KafkaNodePool
          metadata: {name: data, labels: {strimzi.io/cluster: shop}}
          spec:
            replicas: 6
            roles: [broker]
            resources: {requests: {cpu: 3500m, memory: 16Gi}}
            storage: {type: jbod, volumes: [{size: 1Ti}, {size: 1Ti}]}
        - {kind: KafkaNodePool, metadata: {name: quorum}, spec: {replicas: 5, roles: [controller]}}
        - {kind: KafkaTopic, metadata: {name: carts-x}, spec: {topicName: no, partitions: 24, config: {retention.ms: 1000}}}
        - {kind: KafkaTopic, metadata: {name: theirs, labels: {strimzi.io/cluster: other}}, spec: {partitions: 1}}
        - {kind: Secret, stringData: {password: hunter2}}
      """;
  static final String KEDA =
      """
      kind: ScaledObject
      metadata: {name: packer}
      spec:
        minReplicaCount: 2
        maxReplicaCount: 20
        advanced:
          horizontalPodAutoscalerConfig:
            behavior:
              scaleDown: {stabilizationWindowSeconds: 60, policies: [{type: Pods, value: 1, periodSeconds: 30}]}
        triggers:
          - {type: cpu, metadata: {value: "60"}}
          - {type: kafka, metadata: {bootstrapServers: "kafka.invalid:9092", consumerGroup: packers, topic: "no", lagThreshold: "500", password: hunter2}}
      """;
  static final String WORKLOAD =
      """
      topics: 2
      partitionsPerTopic: 4
      messageSize: 100
      keyDistributor: KEY_ROUND_ROBIN
      subscriptionsPerTopic: 2
      consumerPerSubscription: 3
      producersPerTopic: 2
      producerRate: 1000
      """;
  static final String DRIVER =
      """
      driverClass: io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver
      replicationFactor: 2
      topicConfig: |
        flush.messages=1
      commonConfig: |
        request.timeout.ms=5000
        sasl.jaas.config=Module required password="hunter2";
      producerConfig: |
        linger.ms=7
      """;

  @TempDir Path folder;

  @Test
  void readsBrokers() throws IOException {
    ClusterSpec cluster =
        importing(folder, BROKER, BROKER.replace("id=4", "id=2").replace("east", "west"))
            .scenario()
            .cluster();
    assertThat(
            List.of(
                cluster.metadata(),
                cluster.kafka(),
                cluster.brokers(),
                cluster.controllers(),
                cluster.tls()))
        .containsExactly(MetadataMode.ZOOKEEPER, new KafkaVersion(2, 8), 2, 5, true);
    assertThat(cluster.brokerZones()).containsExactly(1, 0);
    assertThat(cluster.config().values())
        .isEqualTo(
            Map.of(
                Setting.RETENTION_MS,
                "7200000",
                Setting.NUM_IO_THREADS,
                "16",
                Setting.TOPIC_COMPRESSION_TYPE,
                "producer"));
  }

  @Test
  void readsAConsumerWhoseNameLooksLikeYaml() throws IOException {
    GroupSpec group = importing(folder, CONSUMER).scenario().groups().get(0);
    assertThat(
            List.of(group.name(), group.commit() != GroupSpec.Commit.AUTO, group.staticMembers()))
        .containsExactly("mail: \"in\" # box", true, true);
    assertThat(group.config().values())
        .isEqualTo(
            Map.of(Setting.CLIENT_RACK, "auto", Setting.ASSIGNMENT_STRATEGY, "cooperative-sticky"));
  }

  @Test
  void eachProducerFileIsAProducer() throws IOException {
    List<ProducerSpec> producers =
        importing(folder, "acks=1", "queue.buffering.max.ms=50").scenario().producers();
    assertThat(producers)
        .extracting(ProducerSpec::client)
        .containsExactly(Client.JAVA, Client.LIBRDKAFKA);
    assertThat(producers)
        .extracting(producer -> producer.config().values())
        .containsExactly(Map.of(Setting.ACKS, "1"), Map.of(Setting.LINGER_MS, "50"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "message.max.bytes=2000000",
        "batch.num.messages=5000",
        "socket.send.buffer.bytes=0",
        "partitioner=murmur2_random"
      })
  void librdkafkasNamesMakeALibrdkafkaProducer(String line) throws IOException {
    Scenario scenario =
        importing(folder, "bootstrap.servers=x:1\nacks=1\nlinger.ms=50\n" + line).scenario();
    assertThat(scenario.cluster().config().values()).isEmpty();
    assertThat(scenario.producers().get(0).client()).isEqualTo(Client.LIBRDKAFKA);
    assertThat(scenario.producers().get(0).config().values())
        .containsEntry(Setting.ACKS, "1")
        .containsEntry(Setting.LINGER_MS, "50");
  }

  @Test
  void namesThatBothClientsKnowInventNoGroup() throws IOException {
    assertThat(
            importing(folder, "acks=1\nclient.rack=a\nreceive.buffer.bytes=65536")
                .scenario()
                .groups())
        .isEmpty();
  }

  @Test
  void aWorkloadsListsAreUsedAndItsOtherKeysListed() throws IOException {
    Imported imported =
        importing(
            folder,
            WORKLOAD
                + "partitionsPerTopicList: [2, 8]\nproducersPerTopicList: [3, 1]\nproducerRateList: [[0, 400], [10, 800]]\nburstiness: 2\n");
    Scenario scenario = imported.scenario();
    assertThat(scenario.topics()).map(TopicSpec::partitions).containsExactly(2, 8);
    assertThat(scenario.producers())
        .map(
            producer ->
                List.<Object>of(producer.count(), producer.rate().perSecondAt(300 * SECOND)))
        .containsExactly(List.of(3, 450.0), List.of(1, 150.0));
    assertThat(imported.notes()).contains("no use for, in file1: burstiness.");
  }

  @Test
  void aBacklogIsAGroupThatStartsBehind() throws IOException {
    Scenario scenario =
        importing(
                folder,
                "topics: 1\npartitionsPerTopic: 8\nmessageSize: 2048\nproducerRate: 5000\nconsumerBacklogSizeGB: 50\n")
            .scenario();
    assertThat(scenario.topics().get(0).sizeBytes()).isEqualTo(50L << 30);
    // In two seconds the group reads far more than the 5,000 records a second that arrive.
    assertThat(
            Simulator.run(scenario.withTimes(3 * SECOND, SECOND))
                .get(Metric.CONSUMED_RECORDS_PER_S))
        .isGreaterThan(15_000);
  }

  @Test
  void kedasOtherMetricTypeIsListed() throws IOException {
    assertThat(
            importing(folder, KEDA.replace("type: kafka,", "type: kafka, metricType: Value,"))
                .notes())
        .contains("metricType: Value");
  }

  @Test
  void joinsStrimziAndKeda() throws IOException {
    Imported imported = importing(folder, KEDA, STRIMZI);
    Scenario scenario = imported.scenario();
    ClusterSpec cluster = scenario.cluster();
    assertThat(
            List.of(
                cluster.metadata(),
                cluster.kafka(),
                cluster.brokers(),
                cluster.controllers(),
                cluster.zones(),
                cluster.tls()))
        .containsExactly(MetadataMode.KRAFT, new KafkaVersion(3, 9), 6, 5, 3, true);
    assertThat(
            Stream.of(Machine.CORES, Machine.MEMORY, Machine.DISK_SIZE)
                .map(cluster.hardware()::get))
        .containsExactly(4.0, 0x1p34, 0x1p41);
    assertThat(scenario.topics())
        .containsExactly(TopicSpec.of("no", 24, 2).with(Setting.RETENTION_MS, 1000));
    GroupSpec group = scenario.groups().get(0);
    assertThat(List.of(group.name(), group.topics(), group.consumers()))
        .containsExactly("packers", List.of("no"), 2);
    assertThat(group.autoscale().options())
        .contains(
            Map.entry("lagThreshold", "500"),
            Map.entry("maxReplicaCount", "20"),
            Map.entry("behavior.scaleDown.policies.0.type", "Pods"));
    assertThat(imported.out()).doesNotContain("hunter2", "kafka.invalid");
  }

  @Test
  void joinsAWorkloadAndItsDriver() throws IOException {
    Imported imported = importing(folder, WORKLOAD, DRIVER);
    Scenario scenario = imported.scenario();
    assertThat(scenario.partitionCount()).isEqualTo(8);
    assertThat(scenario.topics().get(1))
        .isEqualTo(
            TopicSpec.of("benchmark-t2", 4, 2).withSizeBytes(0).with(Setting.FLUSH_MESSAGES, 1));
    assertThat(scenario.producers())
        .hasSize(2)
        .allSatisfy(
            producer -> {
              assertThat(List.of(producer.count(), producer.rate(), producer.keys().count()))
                  .containsExactly(2, new Rate.Constant(500), 10_000L);
              assertThat(producer.config().values())
                  .isEqualTo(Map.of(Setting.LINGER_MS, "7", Setting.REQUEST_TIMEOUT_MS, "5000"));
            });
    assertThat(scenario.groups()).extracting(GroupSpec::consumers).containsExactly(3, 3, 3, 3);
    assertThat(imported.out()).doesNotContain("hunter2");
  }

  @Test
  void aDriverLeavesOtherTopicsAlone() throws IOException {
    assertThat(
            importing(folder, WORKLOAD, DRIVER, ToolOutputTest.TOPICS)
                .topic("clicks.v1")
                .config()
                .values())
        .doesNotContainKey(Setting.FLUSH_MESSAGES);
  }

  @Test
  void noSettingLetsFreeTextThrough() throws IOException {
    for (Setting setting : Setting.values()) {
      Imported imported = importing(folder, setting.key() + "=hunter2");
      assertThat(imported.out() + imported.err()).as(setting.key()).doesNotContain("hunter2");
    }
  }

  @Test
  void copiedTextReadsLikeCleanFiles() throws IOException {
    Scenario clean = importing(folder, KEDA, "linger.ms=9").scenario();
    String copied =
        "```yaml\n" + KEDA.replace("kind: ScaledObject", "kind:\u00a0scaledobject") + "```\n";
    assertThat(importing(folder, copied, "linger.ms = \"9\"").scenario()).isEqualTo(clean);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "acks=all\nsasl.jaas.config=Module required \\\n password=\"hunter2\";",
        "acks=all\nsasl.jaas.config=Module required\nhunter2",
        "acks=hunter2\nbasic.auth.user.info=ann:hunter2",
        "linger.ms=5 ssl.key.password=hunter2",
        "linger.ms=${file:/hunter2:linger}",
        "kind: Kafka\nspec: {password: \"hunter2}",
        "kind: Kafka\nspec: !hunter2 x",
        "kind: Kafka\nspec: {kafka: {replicas: hunter2}}",
        "kind: Kafka\nspec: {kafka: {version: hunter2, config: {replica.selector.class: hunter2}}}",
        "{\"version\":1,\"partitions\":[{\"topic\":\"t\",\"partition\":\"hunter2\",\"replicas\":[1]}]}"
      })
  void secretsReachNeitherScenarioNorMessage(String text) throws IOException {
    Imported imported = importing(folder, text);
    assertThat(imported.status()).isIn(0, 2);
    assertThat(imported.out() + imported.err())
        .isNotEmpty()
        .doesNotContain("hunter2", "jaas", "password");
  }
}
