package org.partisim.experiments.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.partisim.core.Time.SECOND;
import static org.partisim.experiments.importer.Imported.importing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.model.Simulator;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

/** One cluster of Amazon MSK, as three tools describe it. */
class MskTest {
  static final String DESCRIPTION =
      """
      $ aws kafka describe-cluster-v2 --cluster-arn arn:aws:kafka:hunter2
      {
      \t"ClusterInfo": {
          "ClusterArn": "arn:aws:kafka:hunter2",
          "Provisioned": {
            "BrokerNodeGroupInfo": {
              "ClientSubnets": ["a", "b", "c"],
              "InstanceType": "kafka.m5.4xlarge",
              "StorageInfo": {"EbsStorageInfo": {
                "ProvisionedThroughput": {"Enabled": true, "VolumeThroughput": 400}, "VolumeSize": 2000}}
            },
            "CurrentBrokerSoftwareInfo": {"KafkaVersion": "3.7.x.kraft"},
            "ZookeeperConnectString": "z.example.invalid:2181",
            "NumberOfBrokerNodes": 6
          }
        }
      }
      """;
  static final String TEMPLATE =
      """
      Parameters:
        Brokers: {Type: Number, Default: 6}
        Stage: {Type: String, Default: live}
        Login: {Type: String, NoEcho: true, Default: hunter2}
      Mappings:
        Sizes: {live: {Type: kafka.m5.4xlarge}}
      Conditions:
        IsLive: !Equals [!Ref Stage, live]
      Resources:
        Name: {Type: "AWS::Route53::RecordSet", Properties: {Name: k.example.invalid}}
        Settings:
          Type: AWS::MSK::Configuration
          Properties:
            ServerProperties: !Sub |
              num.replica.fetchers=${Brokers}
              ssl.key.password=${Login}
        Main:
          Type: AWS::MSK::Cluster
          Properties:
            KafkaVersion: 3.7.x.kraft
            NumberOfBrokerNodes: !Ref Brokers
            BrokerNodeGroupInfo:
              InstanceType: !FindInMap [Sizes, !Ref Stage, Type]
              ClientSubnets: [!Ref A, !ImportValue b, !GetAtt C.Id]
              StorageInfo:
                EBSStorageInfo:
                  VolumeSize: !If [IsLive, 2000, 10]
                  ProvisionedThroughput: {Enabled: true, VolumeThroughput: 400}
      """;
  static final String TERRAFORM =
      """
      {"format_version": "1.2", "variables": {"login": {"value": "hunter2"}},
       "planned_values": {"root_module": {
        "resources": [{"type": "aws_secretsmanager_secret_version", "values": {"secret_string": "hunter2"}}],
        "child_modules": [{"resources": [
          {"type": "aws_msk_configuration", "values": {"server_properties": "num.replica.fetchers = 6\\n"}},
          {"mode": "managed", "type": "aws_msk_cluster", "values": {
            "bootstrap_brokers": "b.example.invalid:9092", "kafka_version": "3.7.x.kraft", "number_of_broker_nodes": 6,
            "broker_node_group_info": [{"instance_type": "kafka.m5.4xlarge", "client_subnets": [null, null, null],
              "storage_info": [{"ebs_storage_info": [{"volume_size": 2000,
                "provisioned_throughput": [{"enabled": true, "volume_throughput": 400}]}]}]}]}}]}]}}}
      """;

  @TempDir Path folder;

  @Test
  void theThreeDescriptionsGiveOneScenario() throws IOException {
    String revision =
        "{\"Revision\": 1, \"ServerProperties\": \"%s\"}"
            .formatted(
                Base64.getEncoder().encodeToString("num.replica.fetchers=6\n".getBytes(UTF_8)));
    Scenario scenario = importing(folder, DESCRIPTION, revision).scenario();
    ClusterSpec cluster = scenario.cluster();
    assertThat(
            List.of(
                cluster.metadata(),
                cluster.kafka().toString(),
                cluster.brokers(),
                cluster.zones(),
                cluster.tls()))
        .containsExactly(MetadataMode.KRAFT, "3.7", 6, 3, true);
    assertThat(cluster.hardware().name()).isEqualTo("kafka.m5.4xlarge");
    assertThat(Stream.of(Machine.DISK_SIZE, Machine.DISK_WRITE).map(cluster.hardware()::get))
        .containsExactly(2000 * 0x1p30, 400 * 0x1p20);
    assertThat(cluster.config().values())
        .containsEntry(Setting.NUM_REPLICA_FETCHERS, "6")
        .containsEntry(Setting.MIN_INSYNC_REPLICAS, "2");
    assertThat(importing(folder, TEMPLATE).scenario()).isEqualTo(scenario);
    assertThat(importing(folder, TERRAFORM).scenario()).isEqualTo(scenario);
  }

  @Test
  void twoSubnetsAreTwoZonesWithMsksDefaultsForThem() throws IOException {
    Scenario scenario =
        importing(
                folder,
                """
                Resources:
                  Main:
                    Type: AWS::MSK::Cluster
                    Properties:
                      KafkaVersion: 3.5.1
                      NumberOfBrokerNodes: 4
                      BrokerNodeGroupInfo: {InstanceType: kafka.m5.xlarge, ClientSubnets: [a, b]}
                """)
            .scenario();
    ClusterSpec cluster = scenario.cluster();
    assertThat(
            List.of(
                cluster.metadata(),
                cluster.kafka().toString(),
                cluster.brokers(),
                cluster.zones(),
                cluster.hardware().name()))
        .containsExactly(MetadataMode.ZOOKEEPER, "3.5", 4, 2, "kafka.m5.xlarge");
    assertThat(scenario.topics().get(0).replication()).isEqualTo(2);
    assertThat(cluster.config().values()).containsEntry(Setting.MIN_INSYNC_REPLICAS, "1");
  }

  @Test
  void theBillHasNeitherControllersNorReplicationBetweenZones() throws IOException {
    Scenario scenario = importing(folder, DESCRIPTION).scenario().withTimes(2 * SECOND, SECOND);
    double brokers = 6 * (1.68 * 730 + 2000 * 1.073741824 * 0.10 + (400 - 250) * 1.048576 * 0.08);
    // Two thirds of the producer's 1,000 records a second go to a leader in another zone.
    double crossing = 2.0 / 3 * 1000 * 1033 * 730 * 3600 / 0x1p30 * 0.02;
    assertThat(Simulator.run(scenario).get(Metric.MONTHLY_COST_USD))
        .isCloseTo(brokers + crossing, within(5.0));
  }

  @Test
  void aValueThatOnlyADeploymentKnowsIsListed() throws IOException {
    assertThat(importing(folder, TEMPLATE.replace(", Default: 6}", "}")).notes())
        .contains("once the template is deployed: Resources.*.Properties.NumberOfBrokerNodes");
  }
}
