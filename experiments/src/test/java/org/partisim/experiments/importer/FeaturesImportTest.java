package org.partisim.experiments.importer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.workload.Retention;

class FeaturesImportTest {
  private static final String TOPICS =
"""
Topic: orders\tTopicId: a\tPartitionCount: 1\tReplicationFactor: 1\tConfigs: %s
\tTopic: orders\tPartition: 0\tLeader: 1\tReplicas: 1\tIsr: 1
""";
  private static final String CONSUMER =
      "group.id=billing\nclient.id=reader\nisolation.level=read_committed\n";

  @TempDir Path folder;

  @Test
  void aCompactedTopicGetsKeysToFillIn() throws IOException {
    Imported imported =
        Imported.importing(
            folder,
            TOPICS.formatted("cleanup.policy=compact,delete,min.cleanable.dirty.ratio=0.1"));
    assertThat(imported.topic("orders").config().values())
        .containsEntry(Setting.CLEANUP_POLICY, "compact,delete")
        .containsEntry(Setting.MIN_DIRTY_RATIO, "0.1");
    assertThat(imported.scenario().producers().get(0).keys().present()).isTrue();
    assertThat(imported.out()).containsPattern("keys: .*FILL IN");
  }

  @Test
  void aTieredTopicKeepsItsLocalRetention() throws IOException {
    Imported imported =
        Imported.importing(
            folder, TOPICS.formatted("remote.storage.enable=true,local.retention.ms=3600000"));
    assertThat(new Retention(imported.scenario(), imported.topic("orders")).local().seconds())
        .isEqualTo(3600);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "transactional.id=private-name\nacks=all",
        "spring.kafka.producer.transaction-id-prefix=private-name"
      })
  void aTransactionalIdGivesTransactions(String file) throws IOException {
    Imported imported = Imported.importing(folder, file, CONSUMER);
    Scenario scenario = imported.scenario();
    assertThat(scenario.producers().get(0).transactionNanos()).isPositive();
    assertThat(scenario.group("billing").config().values())
        .containsEntry(Setting.ISOLATION_LEVEL, "read_committed");
    assertThat(imported.out()).doesNotContain("private-name");
  }

  @Test
  void aQuotaGoesToTheClientThatItNamesAndADefaultToTheOthers() throws IOException {
    Imported imported =
        Imported.importing(
            folder,
            CONSUMER,
"""
Quota configs for the default client-id are consumer_byte_rate=500.0, producer_byte_rate=1.048576E7
Quota configs for client-id 'reader' are consumer_byte_rate=2048.0, request_percentage=50.0
Quota configs for user-principal 'private-name' are producer_byte_rate=1.0
""");
    assertThat(imported.scenario().group("billing").quota()).isEqualTo(2048);
    assertThat(imported.scenario().producers().get(0).quota()).isEqualTo(10_485_760);
    assertThat(imported.notes())
        .contains("match no producer or group (1)", "Quotas on anything but bytes")
        .doesNotContain("private-name");
  }

  @Test
  void theTableOfAShareGroupGivesOne() throws IOException {
    Scenario scenario =
        Imported.importing(
                folder,
"""
GROUP    TOPIC  PARTITION  LEADER-EPOCH  START-OFFSET  LAG
workers  jobs   0          0             120           3
workers  jobs   1          -             -             -
""")
            .scenario();
    assertThat(scenario.group("workers").isShare()).isTrue();
    assertThat(scenario.topics().get(0).partitions()).isEqualTo(2);
  }
}
