package org.partisim.experiments.calibrate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.experiments.cli.Invocation;
import org.partisim.experiments.cli.Jvm;
import org.partisim.experiments.cli.Main;
import org.partisim.experiments.importer.ClusterAccess;
import org.partisim.experiments.importer.RealBroker;
import org.partisim.experiments.scenario.ProfileFile;
import org.partisim.model.profile.Machine;

@ExtendWith(RealBroker.Shared.class)
class LiveCalibrationTest {
  @Test
  void withoutConsentItOnlySaysWhatItWouldDo(RealBroker broker) {
    Set<String> before = broker.topics();
    Invocation refused = Invocation.of("calibrate", "--bootstrap-server", broker.address());
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("partisim-calibrate-", "at most 919 MB", "add --yes");
    assertThat(broker.topics()).isEqualTo(before);
  }

  @Test
  void fitsAProfileAndLeavesNoTrace(RealBroker broker, @TempDir Path folder) throws IOException {
    TopicPartition bystander = new TopicPartition("bystander", 0);
    ClusterAccess.await(
        broker.admin().createTopics(List.of(new NewTopic(bystander.topic(), 1, (short) 1))).all());

    Invocation fitted =
        Invocation.of(
            "calibrate",
            "--bootstrap-server",
            broker.address(),
            "--yes",
            "--each",
            "1s",
            "--max-rate",
            "1MB/s",
            "--figure",
            "cpu-speed",
            "--iterations",
            "2");

    assertThat(fitted.err()).contains("held out", "single records with fsync");
    // On a busy machine the loads may disagree too much for any profile.
    if (fitted.status() == 0) {
      assertThat(
              ProfileFile.read(Files.writeString(folder.resolve("profile.yaml"), fitted.out()))
                  .get(Machine.CORES))
          .isEqualTo(Runtime.getRuntime().availableProcessors());
    } else {
      assertThat(fitted.err()).contains("the fit is bad");
    }
    assertThat(broker.topics())
        .contains("bystander")
        .noneMatch(topic -> topic.startsWith("partisim"));
    assertThat(
            ClusterAccess.await(
                    broker
                        .admin()
                        .listOffsets(Map.of(bystander, OffsetSpec.latest()))
                        .partitionResult(bystander))
                .offset())
        .isZero();
  }

  @Test
  void aRefusedSettingAndAQuotaCostOnlyTheirLoads(RealBroker broker, @TempDir Path folder)
      throws IOException {
    ClusterAccess.await(
        broker
            .admin()
            .alterClientQuotas(
                List.of(
                    new ClientQuotaAlteration(
                        new ClientQuotaEntity(Map.of(ClientQuotaEntity.CLIENT_ID, "limited")),
                        List.of(new ClientQuotaAlteration.Op("producer_byte_rate", 130_000.0)))))
            .all());
    Path settings = Files.writeString(folder.resolve("client.properties"), "client.id=limited");
    Files.createFile(broker.noFlushing());
    try {
      Invocation fitted =
          Invocation.of(
              "calibrate",
              "--bootstrap-server",
              broker.address(),
              "--command-config",
              settings,
              "--yes",
              "--each",
              "1s",
              "--max-rate",
              "1MB/s",
              "--figure",
              "cpu-speed",
              "--iterations",
              "1");
      assertThat(fitted.err())
          .contains("fsync is not measured", "a quota throttled", "Fitting 1 figure")
          .doesNotContain("Sending single records with fsync");
    } finally {
      Files.delete(broker.noFlushing());
    }
    assertThat(broker.topics()).noneMatch(topic -> topic.startsWith("partisim"));
  }

  @Test
  void cleansUpWhenTheProcessIsStopped(RealBroker broker) throws Exception {
    Process process =
        Jvm.of(
                "320m",
                Main.class,
                "calibrate",
                "--bootstrap-server",
                broker.address(),
                "--yes",
                "--each",
                "2s",
                "--max-rate",
                "1MB/s")
            .start();
    try {
      assertThat(process.errorReader().lines().anyMatch("Sending large records"::equals)).isTrue();
      assertThat(broker.topics()).anyMatch(topic -> topic.startsWith("partisim"));
    } finally {
      process.toHandle().destroy();
    }
    assertThat(process.errorReader().lines().toList())
        .filteredOn(line -> line.startsWith("Deleted partisim-calibrate-"))
        .hasSize(2);
    process.waitFor();
    assertThat(broker.topics()).noneMatch(topic -> topic.startsWith("partisim"));
  }
}
