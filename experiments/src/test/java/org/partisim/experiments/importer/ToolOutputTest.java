package org.partisim.experiments.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.experiments.importer.Imported.importing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

class ToolOutputTest {
  static final String TOPICS =
      """
      Topic: clicks.v1\tTopicId: AAAAAAAAAAAAAAAAAAAAAQ\tPartitionCount: 3\tReplicationFactor: 2\tConfigs: cleanup.policy=compact,delete,retention.ms=3600000
      \tTopic: clicks.v1\tPartition: 0\tLeader: 101\tReplicas: 101,102\tIsr: 101,102\tElr: \tLastKnownElr:
      \tTopic: clicks.v1\tPartition: 1\tLeader: 101\tReplicas: 101,105\tIsr: 101,105\tElr: \tLastKnownElr:
      \tTopic: clicks.v1\tPartition: 2\tLeader: 105\tReplicas: 105,101\tIsr: 105,101\tElr: \tLastKnownElr:
      Topic: __consumer_offsets\tTopicId: AAAAAAAAAAAAAAAAAAAAAg\tPartitionCount: 1\tReplicationFactor: 1\tConfigs:
      \tTopic: __consumer_offsets\tPartition: 0\tLeader: 102\tReplicas: 102\tIsr: 102
      """;
  static final String GROUPS =
      """
      Consumer group 'old' has no active members.

      GROUP       TOPIC     PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST      CLIENT-ID
      old         clicks.v1 0         5              8000           7995 -          -         -

      GROUP       TOPIC     PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST      CLIENT-ID
      ad stats    clicks.v1 0         7990           8000           10  a-1         /10.0.0.1 a
      ad stats    clicks.v1 1         -              1000           -   a-1         /10.0.0.1 a
      ad stats    clicks.v1 2         1000           1000           0   a-2         /10.0.0.2 a
      ad stats    -         -         -              -              -   a-3         /10.0.0.3 a
      """;
  static final String LOG_DIRS =
      """
      Querying brokers for log directories information
      {"brokers":[{"broker":0,"logDirs":[{"logDir":"/d","error":null,"partitions":[
        {"partition":"my-logs-0","size":3000000,"offsetLag":0,"isFuture":false},{"partition":"my-logs-1","size":1000000,"offsetLag":0,"isFuture":false}]}]},
       {"broker":1,"logDirs":[{"partitions":[{"partition":"my-logs-0","size":9,"offsetLag":5,"isFuture":true}]}]}],"version":1}
      $ exit
      """;
  static final String REASSIGNMENT =
      """
      {"version":1,"partitions":[{"topic":"clicks.v1","partition":1,"replicas":[106,102],"log_dirs":["any","any"]}]}
      """;
  static final String PERF_TEST =
      """
      9000 records sent, 1800.0 records/sec (1.76 MB/sec), 9.1 ms avg latency, 300.0 ms max latency.
      200000 records sent, 1999.5 records/sec (1.95 MB/sec), 7.25 ms avg latency, 300.00 ms max latency, 6 ms 50th, 12 ms 95th, 31 ms 99th, 90 ms 99.9th.
      """;

  @TempDir Path folder;

  @Test
  void keepsTheRealPlacementWithBrokersRenumbered() throws IOException {
    Imported imported = importing(folder, TOPICS);
    TopicSpec topic = imported.topic("clicks.v1");
    assertThat(imported.scenario().topics()).containsExactly(topic);
    assertThat(topic.replicas()).containsExactly(List.of(0, 1), List.of(0, 2), List.of(2, 0));
    assertThat(topic.config().values())
        .isEqualTo(
            Map.of(Setting.RETENTION_MS, "3600000", Setting.CLEANUP_POLICY, "compact,delete"));
    assertThat(imported.scenario().cluster().brokers()).isEqualTo(3);
    assertThat(imported.scenario().cluster().settings().integer(Setting.OFFSETS_TOPIC_PARTITIONS))
        .isOne();
    assertThat(imported.notes())
        .contains("broker-3 is id 105", "compacted topics: clicks.v1", "rate: 1000/s  # FILL IN");
  }

  @Test
  void aPastedSessionReadsLikeCleanFiles() throws IOException {
    String pasted =
        "\ufeffann@box:~$ kafka-topics.sh --describe\n[2024-01-01 10:00:00,000] WARN slow (org.apache.kafka)\n"
            + TOPICS.replace("\t", "    ")
            + "\u001b[32mann@box\u001b[0m:~$ kafka-consumer-groups.sh --describe --all-groups\n"
            + GROUPS;
    Scenario clean = importing(folder, TOPICS, GROUPS).scenario();
    assertThat(importing(folder, pasted.replace("\n", "\r\n")).scenario()).isEqualTo(clean);
  }

  @Test
  void readsKafka2Output() throws IOException {
    Imported imported =
        importing(
            folder,
            """
        Topic:007\tPartitionCount:2\tReplicationFactor:3\tConfigs:min.insync.replicas=2
        \tTopic: 007\tPartition: 0\tLeader: none\tReplicas: 0,1\tIsr: 0
        \tTopic: 007\tPartition: 1\tLeader: 1\tReplicas: 2,0,1\tIsr: 1,0\tAdding Replicas: 2\tRemoving Replicas: 1
        $ kafka-consumer-groups --describe --group spy
        TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID
        007   0         1              2              1   c-1         /h   c
        """);
    assertThat(imported.scenario().cluster().metadata()).isEqualTo(MetadataMode.ZOOKEEPER);
    assertThat(imported.topic("007").replicas()).containsExactly(List.of(0, 1), List.of(2, 0));
    assertThat(imported.scenario().groups()).extracting(GroupSpec::name).containsExactly("spy");
    assertThat(imported.notes()).contains("another leader or none");
  }

  @Test
  void countsMembersAndTakesSkewFromOffsets() throws IOException {
    Imported imported = importing(folder, GROUPS);
    assertThat(imported.scenario().groups())
        .singleElement()
        .satisfies(
            group -> {
              assertThat(group.name()).isEqualTo("ad stats");
              assertThat(group.consumers()).isEqualTo(3);
            });
    assertThat(imported.topic("clicks.v1").weights()).containsExactly(0.8, 0.1, 0.1);
    assertThat(imported.notes()).contains("Groups without members: old");
  }

  @Test
  void logDirectoriesGiveSizesAndHolders() throws IOException {
    Imported imported = importing(folder, LOG_DIRS);
    assertThat(imported.scenario().cluster().brokers()).isEqualTo(2);
    assertThat(imported.topic("my-logs").replicas()).containsExactly(List.of(0), List.of(0));
    assertThat(imported.topic("my-logs").weights()).containsExactly(0.75, 0.25);
    assertThat(imported.topic("my-logs").sizeBytes()).isEqualTo(4_000_000);
  }

  @Test
  void aReassignmentOverridesThePlacementInEitherOrder() throws IOException {
    Imported imported = importing(folder, REASSIGNMENT, TOPICS);
    assertThat(imported.topic("clicks.v1").replicas())
        .containsExactly(List.of(0, 1), List.of(3, 1), List.of(2, 0));
    assertThat(importing(folder, TOPICS, REASSIGNMENT).scenario()).isEqualTo(imported.scenario());
  }

  @Test
  void aBenchmarkGivesRateAndRecordSize() throws IOException {
    ProducerSpec producer = importing(folder, PERF_TEST).scenario().producers().get(0);
    assertThat(producer.rate()).isEqualTo(new Rate.Constant(1999.5));
    assertThat(producer.recordSize().mean()).isEqualTo(1024);
    assertThat(
            importing(folder, PERF_TEST.replaceAll("(\\d)\\.(\\d)", "$1,$2"))
                .scenario()
                .producers())
        .containsExactly(producer);
  }

  @Test
  void aBenchmarksCommandLineGivesItsSettings() throws IOException {
    Imported imported =
        importing(
            folder,
            """
        $ kafka-producer-perf-test.sh --topic load --record-size 1023 --throughput -1 \\
            --producer-props acks=-1 linger.ms=20 ssl.key.password=hunter2
        """
                + PERF_TEST);
    ProducerSpec producer = imported.scenario().producers().get(0);
    assertThat(List.of(producer.topic(), producer.rate(), producer.recordSize().mean()))
        .containsExactly("load", Rate.max(), 1023.0);
    assertThat(producer.config().values())
        .isEqualTo(Map.of(Setting.ACKS, "all", Setting.LINGER_MS, "20"));
    assertThat(imported.out()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Dear diary | nothing to import
      Topic: t Partition: 0 Leader: 1 Repl | line 1: this line of kafka-topics output is cut short
      Topic: t Partition: 2000000000 Leader: 1 Replicas: 1 Isr: 1 | must be from 0 to
      {"version":1,"partitions":[{"topic":"t","partition":0,"replicas":[1, | line 1: the JSON is cut short
      {"version":1,"partitions":[{"topic":"t","partition":0,"replicas":[1,1]}]} | two replicas on one broker
      9 records sent, 1.0 records/sec (1.76 MB/sec), 9.1 ms avg latency, 3.0 ms max latency. | lacks its last line
      """)
  void damagedFilesAreRefused(String text, String message) throws IOException {
    Imported refused = importing(folder, text);
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("file1", message);
    assertThat(refused.out()).isEmpty();
  }

  @Test
  void thePerfTestsRandomLettersCompressAsGzipFindsThem(@TempDir Path temp) throws IOException {
    byte[] letters = new byte[16_384];
    Random random = new Random(1);
    IntStream.range(0, letters.length).forEach(i -> letters[i] = (byte) ('A' + random.nextInt(26)));
    Deflater gzip = new Deflater();
    gzip.setInput(letters);
    gzip.finish();
    double ratio = (double) letters.length / gzip.deflate(new byte[letters.length]);
    gzip.end();
    assertThat(
            importing(temp, PERF_TEST, "compression.type=gzip")
                .scenario()
                .producers()
                .get(0)
                .compressionRatio())
        .isCloseTo(ratio, withinPercentage(5));
    assertThat(
            importing(temp, PERF_TEST, "compression.type=lz4")
                .scenario()
                .producers()
                .get(0)
                .compressionRatio())
        .isOne();
  }
}
