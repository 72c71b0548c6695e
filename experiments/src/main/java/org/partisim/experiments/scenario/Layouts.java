package org.partisim.experiments.scenario;

import com.google.common.collect.Maps;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Findings;
import org.partisim.experiments.scenario.tree.Invalid;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Node;

/**
 * Drops the lists that describe one real cluster, when an override or a sweep changes that cluster.
 * Replicas placed on three brokers would leave a fourth idle, and so misjudge it.
 */
final class Layouts {
  private Layouts() {}

  /** {@code after}, without the lists that it has kept from {@code before} and outgrown. */
  static Node dropOutgrown(Node before, Node after, Findings findings) {
    if (after.equals(before)) {
      return after;
    }
    // What is wrong with either document is reported when the point is checked.
    Field was = Field.root(before, new Findings());
    Field now = Field.root(after, new Findings());
    Map<String, Node> scenario = new LinkedHashMap<>(after.entries());
    Field cluster = now.at(ScenarioSection.CLUSTER);
    Field oldCluster = was.at(ScenarioSection.CLUSTER);
    if (kept(oldCluster, cluster, ClusterSection.BROKER_ZONES)
        && differ(oldCluster, cluster, ClusterSection.ZONES)) {
      scenario.put(cluster.name(), without(cluster, ClusterSection.BROKER_ZONES));
      cluster
          .at(ClusterSection.BROKER_ZONES)
          .notice(findings, "is left out where the number of zones is changed");
    }
    boolean resized = differ(oldCluster, cluster, ClusterSection.BROKERS);
    Field topics = now.at(ScenarioSection.TOPICS);
    Map<String, Node> changed = new LinkedHashMap<>();
    boolean untouched = !resized && topics.node().equals(was.at(ScenarioSection.TOPICS).node());
    for (Field topic : untouched ? List.<Field>of() : topics.entries()) {
      if (topic.has(TopicSection.REPLICAS) || topic.has(TopicSection.WEIGHTS)) {
        Field old = was.at(ScenarioSection.TOPICS).at(topic.name());
        Findings.attempt(() -> changed.put(topic.name(), refit(old, topic, resized, findings)));
      }
    }
    if (!changed.isEmpty()) {
      Map<String, Node> all = new LinkedHashMap<>(topics.node().entries());
      all.putAll(changed);
      scenario.put(topics.name(), topics.node().withEntries(all));
    }
    return after.withEntries(scenario);
  }

  private static Node refit(Field old, Field topic, boolean resized, Findings findings) {
    boolean repartitioned = differ(old, topic, TopicSection.PARTITIONS);
    Field fitted = topic;
    if (kept(old, topic, TopicSection.REPLICAS)
        && (resized || repartitioned || differ(old, topic, TopicSection.REPLICATION))) {
      Map<String, Node> entries =
          new LinkedHashMap<>(without(topic, TopicSection.REPLICAS).entries());
      // Their defaults came from the list.
      for (Key<Integer> key : List.of(TopicSection.PARTITIONS, TopicSection.REPLICATION)) {
        entries.put(key.name(), topic.at(key).node());
      }
      fitted = topic.holding(topic.node().withEntries(entries));
      topic
          .at(TopicSection.REPLICAS)
          .notice(
              findings,
              "is left out where brokers, partitions or replication is changed; the controller places the replicas");
    }
    if (kept(old, topic, TopicSection.WEIGHTS) && repartitioned) {
      topic
          .at(TopicSection.WEIGHTS)
          .notice(
              findings,
              "is left out where partitions is changed; the partitioner spreads the traffic");
      return without(fitted, TopicSection.WEIGHTS);
    }
    return fitted.node();
  }

  private static boolean kept(Field before, Field after, Key<?> key) {
    return after.has(key) && after.at(key).node().equals(before.at(key).node());
  }

  private static boolean differ(Field before, Field after, Key<Integer> key) {
    try {
      return !before.get(key).equals(after.get(key));
    } catch (Invalid e) {
      return false;
    }
  }

  private static Node without(Field section, Key<?> key) {
    return section
        .node()
        .withEntries(Maps.filterKeys(section.node().entries(), name -> !name.equals(key.name())));
  }
}
