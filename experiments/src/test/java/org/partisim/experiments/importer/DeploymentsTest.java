package org.partisim.experiments.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.experiments.importer.Imported.importing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.partisim.model.profile.Machine;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

/** Compose files, Kubernetes workloads and Spring's settings. */
class DeploymentsTest {
  static final String COMPOSE =
      """
      x-common: &common
        image: confluentinc/cp-kafka:${TAG:-7.5.0}
        mem_limit: 8g
      services:
        one:
          <<: *common
          ports: ["9092:9092"]
          environment: &settings
            KAFKA_BROKER_ID: 1
            KAFKA_ZOOKEEPER_CONNECT: zk.example.invalid:2181
            KAFKA_MIN_INSYNC_REPLICAS: 2
            KAFKA_NUM_NETWORK_THREADS: 5
            KAFKA_CFG_NUM_IO_THREADS: 99
            KAFKA_HEAP_OPTS: -Xmx1g
            KAFKA_SSL_KEY_PASSWORD: hunter2
        two:
          <<: *common
          environment: {<<: *settings, KAFKA_BROKER_ID: 2}
        setup:
          image: confluentinc/cp-kafka:7.5.0
          command: kafka-topics --create --bootstrap-server one.example.invalid:9092
          environment: {KAFKA_BROKER_ID: ignored, KAFKA_ZOOKEEPER_CONNECT: ignored}
        console:
          image: obsidiandynamics/kafdrop
          environment: [KAFKA_BROKERCONNECT=one.example.invalid:9092]
      """;
  static final String WORKLOADS =
      """
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: brokers}
      spec:
        replicas: 5
        template:
          spec:
            containers:
              - name: kafka
                image: registry.example.invalid:5000/bitnami/kafka:3.7.1-debian-12-r4
                envFrom: [{configMapRef: {name: tuning}}]
                env:
                  - {name: KAFKA_CFG_NUM_IO_THREADS, value: "16"}
                  - {name: KAFKA_MIN_INSYNC_REPLICAS, value: "3"}
                  - {name: KAFKA_CFG_LOG_RETENTION_MS, valueFrom: {secretKeyRef: {name: s, key: hunter2}}}
                resources: {limits: {cpu: 4, memory: 16Gi}}
              - {name: metrics, image: bitnami/jmx-exporter:1.0.1}
            volumes: [{name: config, configMap: {name: files}}]
        volumeClaimTemplates: [{spec: {resources: {requests: {storage: 500Gi}}}}]
      ---
      kind: StatefulSet
      metadata: {name: quorum}
      spec:
        replicas: 3
        template:
          spec:
            containers:
              - {name: kafka, image: "apache/kafka:3.7.1", env: [{name: KAFKA_PROCESS_ROLES, value: controller}]}
      ---
      {kind: ConfigMap, metadata: {name: tuning}, data: {KAFKA_CFG_NUM_REPLICA_FETCHERS: "4"}}
      ---
      kind: ConfigMap
      metadata: {name: files}
      data:
        server.properties: |
          process.roles=broker
          num.io.threads=2
          advertised.listeners=PLAINTEXT://b.example.invalid:9092
          listener.name.client.plain.sasl.jaas.config=Module required password="hunter2";
      ---
      {kind: Secret, stringData: {hunter2: hunter2}}
      """;
  static final String SPRING =
      """
      spring:
        datasource: {url: "jdbc:postgresql://db.example.invalid/x", password: hunter2}
        kafka:
          bootstrap-servers: kafka.example.invalid:9092
          properties: {sasl.jaas.config: hunter2}
          template.default-topic: bills
          producer: {acks: 1, batch-size: 32KB, properties: {linger.ms: 20}}
          consumer: {group-id: "${GROUP:invoices}", max-poll-records: 50, fetch-max-wait: 2s}
          listener: {concurrency: 4}
      ---
      spring:
        config.activate.on-profile: test
        kafka.producer.acks: 0
      """;

  @TempDir Path folder;

  private static List<Object> shape(ClusterSpec cluster) {
    return List.of(
        cluster.metadata(), cluster.kafka().toString(), cluster.brokers(), cluster.controllers());
  }

  @Test
  void aComposeFileGivesItsBrokersAndListsTheRest() throws IOException {
    Imported imported = importing(folder, COMPOSE);
    ClusterSpec cluster = imported.scenario().cluster();
    assertThat(shape(cluster)).containsExactly(MetadataMode.ZOOKEEPER, "3.5", 2, 1);
    assertThat(cluster.config().values())
        .isEqualTo(Map.of(Setting.MIN_INSYNC_REPLICAS, "2", Setting.NUM_NETWORK_THREADS, "5"));
    assertThat(cluster.hardware().get(Machine.MEMORY)).isEqualTo(0x1p33);
    assertThat(imported.notes())
        .contains(
            "no Kafka server: console, setup",
            "doesn't read: num.io.threads",
            "KAFKA_HEAP_OPTS",
            "services.*.ports");
  }

  @ParameterizedTest
  @CsvSource({
    "apache/kafka:3.9.1, KAFKA_, 3.9",
    "apache/kafka-native:4.1.0, KAFKA_, 4.1",
    "confluentinc/cp-server:8.0.2, KAFKA_, 4.0",
    "confluentinc/cp-kafka:6.2.0, KAFKA_, 2.8",
    "docker.io/bitnamilegacy/kafka:3.6@sha256:0a, KAFKA_CFG_, 3.6",
    "wurstmeister/kafka:2.13-2.8.1, KAFKA_, 2.8",
    "our/own-broker:1.2, KAFKA_CFG_, 4.4"
  })
  void eachImageHasItsPrefixAndItsRelease(String image, String prefix, String release)
      throws IOException {
    String compose =
        """
        services:
          kafka:
            image: %s
            deploy: {replicas: 3}
            environment:
              - @PROCESS_ROLES=broker,controller
              - @NUM_REPLICA_FETCHERS=6
        """;
    ClusterSpec cluster =
        importing(
                folder,
                compose.formatted(image).replace("@P", prefix + "P").replace("@N", prefix + "N"))
            .scenario()
            .cluster();
    assertThat(shape(cluster)).containsExactly(MetadataMode.KRAFT_COMBINED, release, 3, 3);
    assertThat(cluster.config().values()).isEqualTo(Map.of(Setting.NUM_REPLICA_FETCHERS, "6"));
  }

  @Test
  void workloadsTakeSettingsFromTheirConfigMapsAndVariables() throws IOException {
    Imported imported = importing(folder, WORKLOADS);
    ClusterSpec cluster = imported.scenario().cluster();
    assertThat(shape(cluster)).containsExactly(MetadataMode.KRAFT, "3.7", 5, 3);
    assertThat(cluster.config().values())
        .isEqualTo(Map.of(Setting.NUM_IO_THREADS, "16", Setting.NUM_REPLICA_FETCHERS, "4"));
    assertThat(
            Stream.of(Machine.CORES, Machine.MEMORY, Machine.DISK_SIZE)
                .map(cluster.hardware()::get))
        .containsExactly(4.0, 0x1p34, 500 * 0x1p30);
    assertThat(imported.notes()).contains("doesn't read: min.insync.replicas", "log.retention.ms");
  }

  @Test
  void aConfigMapGivesWhatItsFileDoes() throws IOException {
    String file = "log.dirs=/data\nmin.insync.replicas=2\nnum.replica.fetchers=4\n";
    String map =
        "kind: ConfigMap\nmetadata: {name: brokers}\ndata:\n  server.properties: |\n"
            + file.indent(4);
    Scenario scenario = importing(folder, map).scenario();
    assertThat(scenario).isEqualTo(importing(folder, file).scenario());
    assertThat(scenario.cluster().config().values()).hasSize(2);
  }

  @Test
  void springsSpellingsGiveOneScenario() throws IOException {
    Scenario scenario = importing(folder, SPRING).scenario();
    ProducerSpec producer = scenario.producers().get(0);
    assertThat(producer.topic()).isEqualTo("bills");
    assertThat(producer.config().values())
        .isEqualTo(Map.of(Setting.ACKS, "1", Setting.BATCH_SIZE, "32768", Setting.LINGER_MS, "20"));
    GroupSpec group = scenario.groups().get(0);
    assertThat(List.of(group.name(), group.consumers())).containsExactly("invoices", 4);
    assertThat(group.config().values())
        .isEqualTo(Map.of(Setting.MAX_POLL_RECORDS, "50", Setting.FETCH_MAX_WAIT_MS, "2000"));
    String properties =
        """
        spring.kafka.template.defaultTopic=bills
        spring.kafka.producer.acks=1
        spring.kafka.producer.batch_size=32768
        spring.kafka.properties[linger.ms]=20
        spring.kafka.consumer.groupId=invoices
        spring.kafka.consumer.max-poll-records=50
        spring.kafka.consumer.fetch-max-wait=PT2S
        SPRING_KAFKA_LISTENER_CONCURRENCY=4
        """;
    assertThat(importing(folder, properties).scenario()).isEqualTo(scenario);
  }

  @Test
  void cloudStreamsBindingsNameTopicsAndGroups() throws IOException {
    Scenario scenario =
        importing(
                folder,
                """
                spring.cloud.stream:
                  bindings:
                    price-in-0: {destination: Orders, group: pricing, consumer: {concurrency: 3}}
                    price-out-0: {destination: prices}
                  kafka.binder.producer-properties: {linger.ms: 9}
                """)
            .scenario();
    assertThat(scenario.groups())
        .map(group -> List.of(group.name(), group.topics(), group.consumers()))
        .containsExactly(List.of("pricing", List.of("Orders"), 3));
    assertThat(scenario.producers())
        .map(producer -> List.of(producer.topic(), producer.config().values()))
        .containsExactly(List.of("prices", Map.of(Setting.LINGER_MS, "9")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        COMPOSE,
        WORKLOADS,
        SPRING,
        MskTest.DESCRIPTION,
        MskTest.TEMPLATE,
        MskTest.TERRAFORM,
        MonitoringTest.EXPORTER
      })
  void secretsAndAddressesStayOutEvenOfDamagedFiles(String text) throws IOException {
    assertThat(text).contains("hunter2", "example.invalid");
    for (int end = text.length(); end > 0; end -= 37) {
      Imported imported = importing(folder, text.substring(0, end));
      assertThat(imported.status()).as(imported.err()).isIn(0, 2);
      assertThat(imported.out() + imported.err())
          .doesNotContainIgnoringCase("hunter2", "jaas", "password", "example.invalid");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          resource "aws_msk_cluster" "main" {~  kafka_version = var.version~} | terraform show -json
          {"resource": {"aws_msk_cluster": {}}}                             | terraform show -json
          controller:~  replicaCount: 3~  extraConfig: min.insync.replicas=2 | helm template NAME CHART -f file1
          kind: StatefulSet~spec:~  replicas: {{ .Values.replicaCount }}     | helm template
          services:~  web: {image: nginx}                                    | no container runs Kafka
          """)
  void otherFilesGetTheWayForward(String text, String message) throws IOException {
    Imported refused = importing(folder, text.replace('~', '\n'));
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains(message);
  }
}
