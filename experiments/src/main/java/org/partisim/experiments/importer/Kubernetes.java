package org.partisim.experiments.importer;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads Kubernetes workloads as containers, with the ConfigMaps that they use. Other ConfigMaps are
 * read as the files that they hold. Secrets are never read.
 */
final class Kubernetes {
  private static final ImmutableSet<String> WORKLOADS =
      ImmutableSet.of(
          "statefulset",
          "deployment",
          "replicaset",
          "replicationcontroller",
          "deploymentconfig",
          "pod");

  private record Resource(Source source, Doc doc) {}

  private final List<Resource> workloads = new ArrayList<>();
  private final Map<String, Resource> configMaps = new LinkedHashMap<>();

  /** The ConfigMaps whose settings have reached a container. */
  private final Set<String> used = new HashSet<>();

  /**
   * Keeps a resource for {@link #addTo}, and returns whether it was of a kind that is read here.
   */
  boolean collect(Source source, Doc doc) {
    if (doc.kind().equals("configmap")) {
      String name = doc.at("metadata", "name").text();
      configMaps.put(Inventory.unusedName(name, configMaps.keySet()), new Resource(source, doc));
      return true;
    }
    return WORKLOADS.contains(doc.kind()) && workloads.add(new Resource(source, doc));
  }

  /** Resources refer to each other across files, so they are read once all are known. */
  void addTo(Containers containers, Inventory found) {
    // A listing shows a workload again as the pods and replica sets that it owns.
    boolean hasOwners = workloads.stream().anyMatch(workload -> !isOwned(workload));
    for (Resource workload : workloads) {
      if (hasOwners && isOwned(workload)) {
        workload.doc.skip();
      } else {
        workload.source.run(() -> readWorkload(workload, containers, found.notes));
      }
    }
    configMaps.forEach(
        (name, map) -> {
          if (!used.contains(name)) {
            map.source.run(() -> readFiles(name, map, found));
          }
        });
  }

  private static boolean isOwned(Resource workload) {
    return workload.doc.at("metadata").has("ownerReferences")
        && !workload.doc.kind().equals("statefulset");
  }

  private void readWorkload(Resource workload, Containers containers, Notes notes) {
    Doc spec = workload.doc.at("spec");
    Doc pod = spec.has("template") ? spec.at("template", "spec") : spec;
    String name = workload.doc.at("metadata", "name").text();
    List<Doc> all = pod.at("containers").items();
    boolean anyServer = false;
    for (Doc doc : all) {
      Container container =
          containers.named(
              workload.source, all.size() == 1 ? name : name + "/" + doc.at("name").text());
      container.image = Image.of(doc.at("image").text());
      container.command =
          (doc.at("command").joined(" ") + " " + doc.at("args").joined(" ")).strip();
      readVariables(doc, container.variables);
      if (container.image.isKafka() || container.isKafka()) {
        pod.at("volumes")
            .items()
            .forEach(volume -> mount(volume.at("configMap", "name").text(), container));
      }
      if (container.isKafka() || container.isZooKeeper()) {
        anyServer = true;
        container.replicas = spec.at("replicas").count(1);
        List<Doc> sizes =
            spec.at("volumeClaimTemplates").items().stream()
                .map(claim -> claim.at("spec", "resources", "requests", "storage"))
                .toList();
        container.hardware.putAll(PodResources.of(doc.at("resources"), sizes, notes));
      } else {
        doc.skip();
      }
    }
    if (!anyServer) {
      workload.doc.skip();
    }
  }

  private void readVariables(Doc container, Map<String, String> variables) {
    for (Doc from : container.at("envFrom").items()) {
      String name = from.at("configMapRef", "name").text();
      data(name).forEach((key, value) -> variables.put(from.at("prefix").text() + key, value));
      used.add(name);
    }
    for (Doc variable : container.at("env").items()) {
      String value = variable.at("value").text();
      if (variable.has("valueFrom")) {
        Doc reference = variable.at("valueFrom", "configMapKeyRef");
        // What is known only once the pod runs is marked as the variable that it is.
        value = data(reference.at("name").text()).getOrDefault(reference.at("key").text(), "$");
      }
      variables.put(variable.at("name").text(), value);
    }
  }

  private Map<String, String> data(String configMap) {
    Resource map = configMaps.get(configMap);
    return map == null ? Map.of() : map.doc.at("data").texts();
  }

  private void mount(String configMap, Container container) {
    data(configMap)
        .forEach(
            (file, text) -> {
              Map<String, String> entries = SettingsFile.entries(text);
              if (!file.endsWith(".sh")
                  && ServerSettings.areIn(entries)
                  && !entries.containsKey("clientPort")) {
                container.mounted.putAll(entries);
                used.add(configMap);
              }
            });
  }

  private void readFiles(String name, Resource map, Inventory found) {
    Map<String, String> settings = new LinkedHashMap<>();
    data(name)
        .forEach(
            (key, text) -> {
              if (!key.matches("(?i).*\\.(properties|ya?ml|conf|config|cfg|env)")
                  && !text.contains("\n")) {
                settings.put(key, text);
              } else if (!readFile(map.source.part(key, text), found)) {
                found.notes.leftOut("Files without Kafka's settings, in the ConfigMaps", name);
              }
            });
    if (!settings.isEmpty() && !SettingsFile.read(map.source.part(name, ""), settings, found)) {
      found.notes.leftOut("Values that are not Kafka's settings, in the ConfigMaps", name);
    }
  }

  private static boolean readFile(Source file, Inventory found) {
    if (file.name().matches("(?i).*\\.ya?ml")) {
      return file.text().contains("spring")
          && Spring.readYaml(file, Documents.parse(file.text()), found);
    }
    return !file.name().endsWith(".sh")
        && SettingsFile.read(file, SettingsFile.entries(file.text()), found);
  }
}
