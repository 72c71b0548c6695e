package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.partisim.model.profile.Machine;
import org.partisim.model.spec.MetadataMode;

/** Reads Strimzi's {@code Kafka}, {@code KafkaNodePool} and {@code KafkaTopic} resources. */
final class Strimzi {
  private static final Pattern AMOUNT =
      Pattern.compile("(\\d+(?:\\.\\d+)?(?:e\\d+)?)(m|[kKMGTP]i?)?");

  /** A resource and the file that it came from. */
  private record Resource(Source source, Doc doc) {
    String name() {
      return doc.at("metadata", "name").text();
    }

    String cluster() {
      return doc.at("metadata", "labels", "strimzi.io/cluster").text();
    }
  }

  private final List<Resource> clusters = new ArrayList<>();
  private final List<Resource> pools = new ArrayList<>();
  private final List<Resource> topics = new ArrayList<>();

  /** Keeps a resource for {@link #addTo}, and returns whether it was one of Strimzi's. */
  boolean collect(Source source, Doc doc) {
    return switch (doc.kind()) {
      case "kafka" -> clusters.add(new Resource(source, doc));
      case "kafkanodepool" -> pools.add(new Resource(source, doc));
      case "kafkatopic" -> topics.add(new Resource(source, doc));
      default -> false;
    };
  }

  /** Resources refer to each other across files, so they are read once all are known. */
  void addTo(Inventory found) {
    if (!clusters.isEmpty()) {
      Resource kafka = clusters.remove(clusters.size() - 1);
      for (Resource other : clusters) {
        found.notes.leftOut(
            "Of several Kafka resources, all but the last; they are in", other.source.name());
        pools.removeIf(
            pool ->
                pool.source.path().equals(other.source.path())
                    && !pool.source.path().equals(kafka.source.path()));
      }
      Predicate<Resource> foreign =
          resource -> !resource.cluster().isEmpty() && !resource.cluster().equals(kafka.name());
      Stream.concat(pools.stream(), topics.stream())
          .filter(foreign)
          .forEach(
              resource ->
                  found.notes.leftOut("Resources labelled for another cluster", resource.name()));
      pools.removeIf(foreign);
      topics.removeIf(foreign);
      kafka.source.run(() -> readCluster(kafka.doc.at("spec"), found));
    }
    if (!pools.isEmpty()) {
      readPools(found);
    }
    topics.forEach(topic -> topic.source.run(() -> readTopic(topic, found)));
  }

  private static void readCluster(Doc spec, Inventory found) {
    Doc kafka = spec.at("kafka");
    FoundCluster cluster = found.cluster;
    AllowedSettings.readBroker(kafka.at("config").texts(), found);
    cluster.readVersion(kafka.at("version").text());
    cluster.brokers = kafka.at("replicas").count(0);
    cluster.metadata =
        spec.at("zookeeper").isPresent() ? MetadataMode.ZOOKEEPER : MetadataMode.KRAFT;
    cluster.controllers = spec.at("zookeeper", "replicas").count(0);
    if (kafka.at("rack").isPresent()) {
      cluster.zones = 3;
      found.notes.assumed("The brokers' racks are three zones");
    }
    List<Doc> listeners = kafka.at("listeners").items();
    cluster.tls =
        !listeners.isEmpty()
            && listeners.stream().allMatch(listener -> listener.at("tls").isTrue());
    if (!cluster.tls) {
      found.notes.assumed(
          "No TLS, since a listener is plain; Strimzi does encrypt replication, which cluster.tls would include");
    }
    readMachine(kafka, found);
  }

  private void readPools(Inventory found) {
    FoundCluster cluster = found.cluster;
    int zookeepers = cluster.metadata == MetadataMode.ZOOKEEPER ? cluster.controllers : 0;
    cluster.brokers = 0;
    cluster.controllers = 0;
    Map<String, Resource> byName = new TreeMap<>();
    pools.forEach(pool -> byName.put(pool.name(), pool));
    byName.values().forEach(pool -> pool.source.run(() -> readPool(pool.doc.at("spec"), found)));
    if (cluster.controllers == 0) {
      cluster.controllers = zookeepers;
    }
  }

  private static void readPool(Doc spec, Inventory found) {
    FoundCluster cluster = found.cluster;
    List<String> roles = spec.at("roles").items().stream().map(Doc::text).toList();
    int nodes = spec.at("replicas").count(0);
    if (nodes > 0 && roles.contains("broker")) {
      if (cluster.brokers > 0) {
        found.notes.assumed("All brokers are alike, although they are in several node pools");
      }
      cluster.brokers += nodes;
      readMachine(spec, found);
    }
    if (nodes > 0 && roles.contains("controller")) {
      cluster.controllers += nodes;
      cluster.metadata =
          roles.contains("broker") ? MetadataMode.KRAFT_COMBINED : MetadataMode.KRAFT;
    }
  }

  private static void readMachine(Doc spec, Inventory found) {
    Doc limits = spec.at("resources", "limits");
    Doc requests = spec.at("resources", "requests");
    Doc storage = spec.at("storage");
    List<Doc> volumes =
        storage.at("volumes").isPresent() ? storage.at("volumes").items() : List.of(storage);
    Map.of(
            Machine.CORES, Math.ceil(amount(limits.at("cpu").or(requests.at("cpu")))),
            Machine.MEMORY, amount(limits.at("memory").or(requests.at("memory"))),
            Machine.DISK_SIZE,
                volumes.stream()
                    .mapToDouble(volume -> amount(volume.at("size").or(volume.at("sizeLimit"))))
                    .sum())
        .forEach(
            (figure, value) -> {
              if (value > 0) {
                found.cluster.hardware.put(figure, value);
              }
            });
    if (volumes.size() > 1) {
      found.notes.assumed("A broker's volumes are one disk of their total size");
    }
  }

  /** A Kubernetes quantity such as {@code 500m} or {@code 100Gi}; 0 if absent. */
  private static double amount(Doc doc) {
    if (!doc.isPresent()) {
      return 0;
    }
    Matcher amount = AMOUNT.matcher(doc.text());
    checkArgument(amount.matches(), "%s must be a quantity such as 2, 500m or 100Gi", doc.path());
    double number = Double.parseDouble(amount.group(1));
    String unit = amount.group(2);
    if (unit == null || unit.equals("m")) {
      return unit == null ? number : number / 1000;
    }
    return number
        * Math.pow(
            unit.endsWith("i") ? 1024 : 1000,
            1 + "KMGTP".indexOf(Character.toUpperCase(unit.charAt(0))));
  }

  private static void readTopic(Resource resource, Inventory found) {
    Doc spec = resource.doc.at("spec");
    String name = spec.at("topicName").or(resource.doc.at("metadata", "name")).text();
    checkArgument(!name.isEmpty(), "a KafkaTopic needs metadata.name");
    FoundTopic topic = found.topic(name);
    int partitions = spec.at("partitions").count(0);
    if (partitions > 0) {
      topic.having(partitions - 1);
    }
    topic.replication = spec.at("replicas").count(topic.replication);
    AllowedSettings.readTopic(spec.at("config").texts(), topic, found.notes);
  }
}
