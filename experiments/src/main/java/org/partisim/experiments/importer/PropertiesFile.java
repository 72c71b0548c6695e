package org.partisim.experiments.importer;

import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.KafkaSettings;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Setting;

/** Reads a {@code .properties} file, and tells by its keys whose settings they are. */
final class PropertiesFile {
  private static final ImmutableSet<String> SERVER_KEYS =
      ImmutableSet.of(
          "process.roles",
          "node.id",
          "broker.id",
          "listeners",
          "log.dirs",
          "log.dir",
          "zookeeper.connect",
          "num.partitions",
          "default.replication.factor",
          "clientPort");

  private static final Pattern QUOTED = Pattern.compile("^([\"'])(.*)\\1$");

  private PropertiesFile() {}

  /** The entries, without the space around their values. */
  static Map<String, String> parse(String text) {
    Properties properties = new Properties();
    try {
      // A Windows path such as C:\\users would otherwise be taken for a broken Unicode escape.
      properties.load(new StringReader(text.replaceAll("(?<!\\\\)\\\\u(?!\\p{XDigit}{4})", "u")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, String> entries = new TreeMap<>();
    properties.forEach((key, value) -> entries.put(key.toString(), value.toString().strip()));
    return entries;
  }

  /** Returns whether the text held Kafka settings. */
  static boolean read(Source source, Inventory found) {
    Map<String, String> entries = parse(source.text());
    entries.replaceAll((key, value) -> QUOTED.matcher(value).replaceFirst("$2"));
    Set<Setting.Scope> scopes =
        Stream.of(KafkaSettings.Owner.values())
            .filter(owner -> owner != KafkaSettings.Owner.TOPIC)
            .flatMap(owner -> KafkaSettings.modelled(owner).entrySet().stream())
            .filter(name -> entries.containsKey(name.getKey()))
            .map(name -> name.getValue().setting().scope())
            .collect(Collectors.toSet());
    if (scopes.contains(Setting.Scope.BROKER)
        || !Collections.disjoint(entries.keySet(), SERVER_KEYS)) {
      readServer(entries, found);
      found.notes.read(source.name() + ", a server's settings");
      return true;
    }
    boolean consumer =
        scopes.contains(Setting.Scope.CONSUMER)
            || Stream.of(
                    "group.id", "value.deserializer", "auto.offset.reset", "enable.auto.commit")
                .anyMatch(entries::containsKey);
    boolean producer =
        scopes.contains(Setting.Scope.PRODUCER) || entries.containsKey("value.serializer");
    boolean either = !consumer && !producer;
    if (either
        && scopes.isEmpty()
        && !entries.containsKey("bootstrap.servers")
        && !entries.containsKey("security.protocol")) {
      return false;
    }
    found.cluster.tls |= AllowedSettings.usesTls(entries);
    if (producer || either) {
      FoundProducer settings = either ? found.anyProducer : new FoundProducer();
      AllowedSettings.readProducer(entries, settings, found.notes);
      if (producer) {
        found.producerFiles.put(
            Inventory.unusedName(source.stem(), found.producerFiles.keySet()), settings);
      }
    }
    if (consumer || either) {
      String group = entries.getOrDefault("group.id", "");
      AllowedSettings.readConsumer(
          entries, group.isEmpty() ? found.anyGroup : found.group(group), found.notes);
      found.hasUnnamedGroup |= consumer && group.isEmpty();
    }
    found.notes.read(
        source.name()
            + (producer == consumer ? ", clients'" : producer ? ", a producer's" : ", a consumer's")
            + " settings");
    return true;
  }

  private static void readServer(Map<String, String> entries, Inventory found) {
    FoundCluster cluster = found.cluster;
    AllowedSettings.readBroker(entries, found);
    String roles = entries.getOrDefault("process.roles", "");
    boolean broker =
        roles.contains("broker") || (roles.isEmpty() && !entries.containsKey("clientPort"));
    if (roles.contains("broker") && roles.contains("controller")) {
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
              found.notes.assumed(
                  "A server's settings list the address of every controller or ZooKeeper server");
            });
    Integer id =
        Ints.tryParse(entries.getOrDefault("node.id", entries.getOrDefault("broker.id", "")));
    if (broker && id != null && id >= 0) {
      cluster.configuredIds.add(id);
      String rack = entries.getOrDefault("broker.rack", "");
      if (!rack.isEmpty()) {
        cluster.racks.put(id, rack);
      }
    }
  }
}
