package org.partisim.experiments.importer;

import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Everything that the readers have found so far. What is still unknown is null, empty or 0. */
final class Inventory {
  final Notes notes = new Notes();
  final FoundCluster cluster = new FoundCluster();
  final Quotas quotas = new Quotas();
  final NavigableMap<String, FoundTopic> topics = new TreeMap<>();
  final NavigableMap<String, FoundProducer> producers = new TreeMap<>();
  final NavigableMap<String, FoundGroup> groups = new TreeMap<>();

  /** Settings from each file that describes a producer but not its traffic, by a name for it. */
  final NavigableMap<String, FoundProducer> producerFiles = new TreeMap<>();

  /** What holds for every producer, group or topic that doesn't say otherwise. */
  final FoundProducer anyProducer = new FoundProducer();

  final FoundGroup anyGroup = new FoundGroup();
  final FoundTopic anyTopic = new FoundTopic();

  /** Whether a file spoke of consumers without naming their group. */
  boolean hasUnnamedGroup;

  FoundTopic topic(String name) {
    return topics.computeIfAbsent(name, unused -> new FoundTopic());
  }

  FoundGroup group(String name) {
    return groups.computeIfAbsent(name, unused -> new FoundGroup());
  }

  /**
   * The group of that id or, if there is none or a variable holds it, what holds for every group.
   */
  FoundGroup groupOrAny(String id) {
    boolean unnamed = id.isEmpty() || id.contains("${") || id.contains("{{");
    hasUnnamedGroup |= unnamed;
    return unnamed ? anyGroup : group(id);
  }

  /** Adds the settings of a producer whose traffic is unknown. */
  FoundProducer addProducerFile(String name) {
    FoundProducer producer = new FoundProducer();
    producerFiles.put(unusedName(name, producerFiles.keySet()), producer);
    return producer;
  }

  /** Adds a producer under this name, or under a numbered one if that is taken. */
  FoundProducer addProducer(String name) {
    FoundProducer producer = new FoundProducer();
    producers.put(unusedName(name, producers.keySet()), producer);
    return producer;
  }

  static String unusedName(String wanted, Set<String> taken) {
    String name = wanted;
    for (int n = 2; taken.contains(name); n++) {
      name = wanted + "-" + n;
    }
    return name;
  }
}
