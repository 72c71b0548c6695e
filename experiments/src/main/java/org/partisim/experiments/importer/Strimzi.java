package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.partisim.model.spec.MetadataMode;

/** Reads Strimzi's {@code Kafka}, {@code KafkaNodePool} and {@code KafkaTopic} resources. */
final class Strimzi {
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
    Doc storage = spec.at("storage");
    List<Doc> volumes =
        storage.at("volumes").isPresent() ? storage.at("volumes").items() : List.of(storage);
    found.cluster.addHardware(
        PodResources.of(
            spec.at("resources"),
            volumes.stream().map(volume -> volume.at("size").or(volume.at("sizeLimit"))).toList(),
            found.notes));
  }

  private static void readTopic(Resource resource, Inventory found) {
    Doc spec = resource.doc.at("spec");
    String name = spec.at("topicName").or(resource.doc.at("metadata", "name")).text();
    checkArgument(!name.isEmpty(), "a KafkaTopic needs metadata.name");
    found
        .topic(name)
        .declare(spec.at("partitions"), spec.at("replicas"), spec.at("config"), found.notes);
  }
}
