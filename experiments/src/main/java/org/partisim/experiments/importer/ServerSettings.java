package org.partisim.experiments.importer;

import com.google.common.primitives.Ints;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.KafkaSettings;
import org.partisim.experiments.scenario.KafkaSettings.Owner;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Setting;

/** Reads the settings of one broker, controller or ZooKeeper server. */
final class ServerSettings {
  private ServerSettings() {}

  /** Whether these are a server's. Brokers share some names with clients, librdkafka above all. */
  static boolean areIn(Map<String, String> entries) {
    Set<String> names = entries.keySet();
    long serversOnly = names.stream().filter(name -> isServers(name) && !isClients(name)).count();
    long clientsOnly = names.stream().filter(name -> isClients(name) && !isServers(name)).count();
    return serversOnly > clientsOnly
        || (clientsOnly == 0 && names.stream().anyMatch(ServerSettings::isMostlyServers));
  }

  private static boolean isMostlyServers(String name) {
    return KafkaSettings.modelled(Owner.CLUSTER).containsKey(name)
        && !name.equals(Setting.COMPRESSION_TYPE.key())
        && !name.equals(Setting.FETCH_MAX_BYTES.key());
  }

  private static boolean isServers(String name) {
    return KafkaSettings.isKnown(Owner.CLUSTER, name);
  }

  private static boolean isClients(String name) {
    return KafkaSettings.isKnown(Owner.PRODUCER, name)
        || KafkaSettings.isKnown(Owner.CONSUMER, name);
  }

  static boolean isBroker(Map<String, String> entries) {
    String roles = roles(entries);
    return roles.contains("broker") || (roles.isEmpty() && !entries.containsKey("clientPort"));
  }

  static boolean isController(Map<String, String> entries) {
    return roles(entries).contains("controller");
  }

  /** Empty without KRaft, or if a variable fills them in later. */
  private static String roles(Map<String, String> entries) {
    String roles = entries.getOrDefault("process.roles", "").toLowerCase(Locale.ROOT);
    return roles.contains("$") ? "" : roles;
  }

  static void read(Map<String, String> entries, Inventory found) {
    FoundCluster cluster = found.cluster;
    AllowedSettings.readBroker(entries, found);
    String roles = roles(entries);
    if (isBroker(entries) && isController(entries)) {
      cluster.metadata = MetadataMode.KRAFT_COMBINED;
    } else if (!roles.isEmpty() && cluster.metadata != MetadataMode.KRAFT_COMBINED) {
      cluster.metadata = MetadataMode.KRAFT;
    } else if (roles.isEmpty()
        && (entries.containsKey("zookeeper.connect") || entries.containsKey("clientPort"))) {
      cluster.metadata = MetadataMode.ZOOKEEPER;
    }
    Stream.of(
            "controller.quorum.voters",
            roles.isEmpty() ? "zookeeper.connect" : "controller.quorum.bootstrap.servers")
        .map(key -> entries.getOrDefault(key, ""))
        .filter(addresses -> !addresses.isEmpty())
        .findFirst()
        .ifPresent(
            addresses -> {
              cluster.controllers = 1 + (int) addresses.chars().filter(c -> c == ',').count();
              cluster.controllersFromAddresses = true;
            });
    Integer id =
        Ints.tryParse(entries.getOrDefault("node.id", entries.getOrDefault("broker.id", "")));
    if (isBroker(entries) && id != null && id >= 0) {
      cluster.configuredIds.add(id);
      String rack = entries.getOrDefault("broker.rack", "");
      if (!rack.isEmpty() && !rack.contains("$")) {
        cluster.racks.put(id, rack);
      }
    }
  }
}
