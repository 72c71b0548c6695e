package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.BaseEncoding;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.partisim.experiments.scenario.KafkaSettings;
import org.partisim.experiments.scenario.KafkaSettings.Owner;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.profile.Preset;
import org.partisim.model.profile.Provider;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Setting;

/**
 * Reads a cluster of Amazon MSK. AWS's command line, CloudFormation and Terraform describe it with
 * the same keys, apart from their spelling.
 */
final class Msk {
  private static final double DEFAULT_VOLUME_BYTES_PER_SECOND = 250 * 0x1p20;

  /**
   * A cluster's keys.
   *
   * @param resolver gives a place's value, where a template may have a reference instead
   */
  private record Cluster(Source source, Doc doc, UnaryOperator<Doc> resolver) {
    Doc at(String... keys) {
      Doc here = doc;
      for (String key : keys) {
        here = resolver.apply(here.at(key));
      }
      return here;
    }
  }

  private final List<Cluster> clusters = new ArrayList<>();
  private final List<Source> configurations = new ArrayList<>();

  void addCluster(Source source, Doc doc, UnaryOperator<Doc> resolver) {
    clusters.add(new Cluster(source, doc, resolver));
  }

  void addConfiguration(Source source, String serverProperties) {
    configurations.add(new Source(source.path(), source.name(), serverProperties));
  }

  /**
   * Returns whether the document was what {@code aws kafka} prints or takes of a cluster or a
   * configuration.
   */
  boolean collectDescription(Source source, Doc doc) {
    if (doc.at("ServerProperties").isPresent()) {
      String text = doc.at("ServerProperties").text();
      boolean encoded = BaseEncoding.base64().canDecode(text);
      addConfiguration(
          source, encoded ? new String(BaseEncoding.base64().decode(text), UTF_8) : text);
      return true;
    }
    Doc list = doc.at("ClusterInfoList");
    boolean any = false;
    for (Doc info : list.isList() ? list.items() : List.of(doc.at("ClusterInfo").or(doc))) {
      Doc cluster = info.at("Provisioned").or(info);
      checkArgument(
          list.isList() || !info.has("Serverless"), "MSK Serverless has no brokers to simulate");
      if (cluster.at("BrokerNodeGroupInfo").isPresent()) {
        addCluster(source, cluster, UnaryOperator.identity());
        any = true;
      }
    }
    return any;
  }

  void addTo(Inventory found) {
    configurations.forEach(
        file ->
            file.run(() -> AllowedSettings.readBroker(SettingsFile.entries(file.text()), found)));
    if (clusters.isEmpty()) {
      return;
    }
    Cluster last = clusters.remove(clusters.size() - 1);
    for (Cluster other : clusters) {
      found.notes.leftOut(
          "Of several MSK clusters, all but the last; they are in", other.source.name());
      other.doc.skip();
    }
    last.source.run(() -> read(last, found));
  }

  private void read(Cluster msk, Inventory found) {
    FoundCluster cluster = found.cluster;
    String version =
        msk.at("KafkaVersion").or(msk.at("CurrentBrokerSoftwareInfo", "KafkaVersion")).text();
    cluster.readVersion(version);
    if (cluster.kafka != null) {
      boolean kraft =
          version.toLowerCase(Locale.ROOT).contains("kraft") || cluster.kafka.major() >= 4;
      cluster.metadata = kraft ? MetadataMode.KRAFT : MetadataMode.ZOOKEEPER;
    }
    cluster.brokers = msk.at("NumberOfBrokerNodes").count(cluster.brokers);
    List<Doc> listed = msk.at("BrokerNodeGroupInfo", "ClientSubnets").items();
    listed.forEach(Doc::skip);
    int subnets = listed.size();
    cluster.zonesKnown = subnets > 0;
    cluster.zones = subnets > 0 ? subnets : cluster.brokers % 3 == 0 ? 3 : 2;
    String clients = msk.at("EncryptionInfo", "EncryptionInTransit", "ClientBroker").text();
    boolean replicas =
        !msk.at("EncryptionInfo", "EncryptionInTransit", "InCluster")
            .text()
            .equalsIgnoreCase("false");
    cluster.tls = !clients.equalsIgnoreCase("PLAINTEXT");
    if (cluster.tls != replicas) {
      found.notes.assumed("Replication is encrypted if and only if the clients' traffic is");
    }
    readMachine(msk, found);
    addDefaults(
        version.contains("tiered") || msk.at("StorageMode").text().equalsIgnoreCase("TIERED"),
        found);
    if (configurations.isEmpty()) {
      found.notes.assumed(
          "The cluster has no configuration of its own; if it has, add what 'aws kafka describe-configuration-revision' prints");
    }
  }

  private static void readMachine(Cluster msk, Inventory found) {
    String type = msk.at("BrokerNodeGroupInfo", "InstanceType").text().toLowerCase(Locale.ROOT);
    Optional<Preset> preset =
        Preset.find(type.replaceFirst("^express\\.", "kafka."))
            .filter(each -> each.provider() == Provider.MSK);
    found.cluster.preset = preset.map(Preset::name).orElse("kafka.m7g.large");
    found.cluster.presetKnown = preset.isPresent() && type.startsWith("kafka.");
    if (type.startsWith("express.")) {
      found.notes.assumed(
          "Express brokers are Standard brokers of their size, although their storage and price differ");
    }
    Doc size =
        msk.at("BrokerNodeGroupInfo", "StorageInfo", "EbsStorageInfo", "VolumeSize")
            .or(msk.at("BrokerNodeGroupInfo", "EbsVolumeSize"));
    found.cluster.addHardware(Map.of(Machine.DISK_SIZE, size.number(0) * 0x1p30));
    Cluster provisioned =
        new Cluster(
            msk.source,
            msk.at("BrokerNodeGroupInfo", "StorageInfo", "EbsStorageInfo", "ProvisionedThroughput"),
            msk.resolver);
    double most = Hardware.preset(found.cluster.preset).volume().orElseThrow().throughput().most();
    double rate = Math.min(most, provisioned.at("VolumeThroughput").number(0) * 0x1p20);
    if (provisioned.at("Enabled").isTrue() && rate > DEFAULT_VOLUME_BYTES_PER_SECOND) {
      found.cluster.addHardware(Map.of(Machine.DISK_WRITE, rate, Machine.DISK_READ, rate));
    }
  }

  /** Where MSK's default configuration differs from Kafka's, as its developer guide lists it. */
  private static void addDefaults(boolean tiered, Inventory found) {
    boolean threeZones = found.cluster.zones >= 3;
    ImmutableMap.of(
            "min.insync.replicas",
            threeZones ? "2" : "1",
            "num.network.threads",
            "5",
            "num.replica.fetchers",
            "2",
            "unclean.leader.election.enable",
            Boolean.toString(!tiered))
        .forEach(
            (name, value) -> {
              Setting setting =
                  requireNonNull(KafkaSettings.modelled(Owner.CLUSTER).get(name)).setting();
              if (found.cluster.config.putIfAbsent(setting, value) == null) {
                found.notes.assumed("These settings have MSK's defaults", name);
              }
            });
    if (found.anyTopic.replication == 0) {
      found.anyTopic.replication = threeZones ? 3 : 2;
    }
  }
}
