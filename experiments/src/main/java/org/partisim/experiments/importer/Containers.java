package org.partisim.experiments.importer;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.partisim.experiments.scenario.KafkaSettings;
import org.partisim.experiments.scenario.KafkaSettings.Owner;
import org.partisim.model.spec.MetadataMode;

/**
 * Counts the brokers, controllers and ZooKeeper servers among containers, and reads their settings.
 */
final class Containers {
  private final Map<String, Container> byName = new LinkedHashMap<>();

  /** The container of that name. A later file adds to it, as Compose's override files do. */
  Container named(Source source, String name) {
    return byName.computeIfAbsent(name, unused -> new Container(source, name));
  }

  void addTo(Inventory found) {
    List<Container> servers = new ArrayList<>();
    int zooKeepers = 0;
    for (Container container : byName.values()) {
      if (container.isZooKeeper()) {
        zooKeepers += container.replicas;
        if (!container.variables.isEmpty()) {
          found.notes.leftOut("The variables of ZooKeeper's containers");
        }
      } else if (container.isKafka() && container.replicas > 0) {
        servers.add(container);
      } else {
        container.source.run(() -> readApplication(container, found));
      }
    }
    if (servers.isEmpty()) {
      return;
    }
    // The brokers come last, so that their settings hold over those of dedicated controllers.
    servers.sort(Comparator.comparing(server -> ServerSettings.isBroker(server.settings())));
    servers.forEach(server -> server.source.run(() -> readServer(server, found)));
    FoundCluster cluster = found.cluster;
    cluster.brokers = count(servers, ServerSettings::isBroker);
    if (cluster.metadata == null && zooKeepers > 0) {
      cluster.metadata = MetadataMode.ZOOKEEPER;
    }
    int controllers =
        cluster.metadata == MetadataMode.ZOOKEEPER
            ? zooKeepers
            : count(servers, ServerSettings::isController);
    if (controllers >= Math.max(1, cluster.controllers)) {
      cluster.controllers = controllers;
      cluster.controllersFromAddresses = false;
    }
  }

  private static int count(List<Container> servers, Predicate<Map<String, String>> role) {
    return servers.stream()
        .filter(server -> role.test(server.settings()))
        .mapToInt(server -> server.replicas)
        .sum();
  }

  private static void readApplication(Container container, Inventory found) {
    if (Spring.read(container.source.part(container.name, ""), container.variables, found)) {
      found.notes.assumed("The number of consumers is for one instance of each application");
    } else {
      found.notes.leftOut("Containers that run no Kafka server", container.name);
    }
  }

  private static void readServer(Container server, Inventory found) {
    Map<String, String> settings = server.settings();
    readTopics(Strings.nullToEmpty(settings.remove("create.topics")), found);
    // Unlike a line of a file, a variable's name can't be a stray secret, so it may be shown.
    for (String variable : server.variables.keySet()) {
      Set<String> names = Image.UNKNOWN.settings(Map.of(variable, "")).keySet();
      if (AllowedSettings.isAboutSecurity(variable.replace('_', '.'))) {
        AllowedSettings.noteSecurity(found.notes);
      } else if (names.stream()
          .noneMatch(
              name -> name.equals("create.topics") || KafkaSettings.isKnown(Owner.CLUSTER, name))) {
        settings.keySet().removeAll(names);
        found.notes.leftOut(
            "Variables that are not Kafka's settings",
            variable.matches("[A-Z][A-Z\\d_]*") ? variable : "others");
      }
    }
    ServerSettings.read(settings, found);
    found.notes.read(server.source.name() + ", containers that run Kafka");
    server.image.kafka().ifPresent(release -> found.cluster.kafka = release);
    if (ServerSettings.isBroker(settings)) {
      found.cluster.addHardware(server.hardware);
    }
    server
        .image
        .misnamed(server.variables)
        .forEach(
            name ->
                found.notes.leftOut(
                    "Settings in variables whose prefix their image doesn't read", name));
  }

  /** Some images create the topics in a list such as {@code orders:12:3,users:1:1:compact}. */
  private static void readTopics(String list, Inventory found) {
    for (MatchResult entry :
        Pattern.compile("([\\w.-]+):([1-9]\\d{0,5}):([1-9]\\d?)(?::([\\w]+))?")
            .matcher(list)
            .results()
            .toList()) {
      FoundTopic topic = found.topic(entry.group(1)).having(Integer.parseInt(entry.group(2)) - 1);
      topic.replication = Integer.parseInt(entry.group(3));
      if (entry.group(4) != null) {
        AllowedSettings.readTopic(Map.of("cleanup.policy", entry.group(4)), topic, found.notes);
      }
    }
  }
}
