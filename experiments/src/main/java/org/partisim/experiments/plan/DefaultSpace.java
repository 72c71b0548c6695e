package org.partisim.experiments.plan;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableSet;
import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.profile.Preset;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.EventTarget;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** The hardware, broker counts and partition counts to search when a scenario has no sweep. */
final class DefaultSpace {
  private static final int[] BROKERS = {3, 4, 5, 6, 8, 10, 12, 15, 18, 24, 30, 36, 48, 60};

  /** Of each provider, a general-purpose family and one with local drives. */
  private static final ImmutableSet<String> FAMILIES =
      ImmutableSet.of("m7g", "i3en", "kafka.m7g", "n4", "z3", "Dsv6", "Lsv4");

  /** Larger machines are searched only up to the size of the scenario's own. */
  private static final int MOST_CORES = 32;

  private DefaultSpace() {}

  /**
   * Gives the study the default sweep, and says what it is.
   *
   * @param sets the user's {@code --set} options; what they fix is not searched
   */
  static Study addTo(Study study, List<String> sets, Consumer<String> say) {
    Scenario scenario = study.point(0).scenario();
    Map<String, List<?>> axes = new LinkedHashMap<>();
    axes.put("cluster.hardware", hardware(scenario.cluster()));
    axes.put("cluster.brokers", brokers(scenario));
    busiestTopic(scenario)
        .filter(topic -> canVary(topic, scenario))
        .ifPresent(
            topic ->
                axes.put(
                    partitionsPath(topic),
                    List.of(topic.partitions(), 2 * topic.partitions(), 4 * topic.partitions())));
    List<String> sweeps = new ArrayList<>();
    axes.forEach(
        (path, values) -> {
          if (!values.isEmpty()
              && sets.stream()
                  .noneMatch(set -> set.startsWith(path + "=") || set.startsWith(path + "."))) {
            sweeps.add(path + "=" + Joiner.on(',').join(values));
          }
        });
    if (!sweeps.isEmpty()) {
      say.accept("The scenario has no sweep, so this searches:");
      sweeps.forEach(sweep -> say.accept("  " + sweep));
    }
    return study.with(List.of(), sweeps);
  }

  /** Machines of the scenario's provider, or none if the user has described one of their own. */
  private static List<String> hardware(ClusterSpec cluster) {
    Hardware own = cluster.hardware();
    Preset given = Preset.find(own.name()).orElse(null);
    if (cluster.sharedHost() || given == null || !own.equals(Hardware.preset(own.name()))) {
      return List.of();
    }
    double mostCores = Math.max(MOST_CORES, own.get(Machine.CORES));
    return Preset.all().stream()
        .filter(preset -> preset.provider() == given.provider())
        .filter(
            preset -> FAMILIES.contains(preset.family()) || preset.family().equals(given.family()))
        .map(Preset::name)
        .filter(name -> Hardware.preset(name).get(Machine.CORES) <= mostCores)
        .toList();
  }

  /** The same number in each zone, and enough for every replica and every event's target. */
  private static List<Integer> brokers(Scenario scenario) {
    ClusterSpec cluster = scenario.cluster();
    int fewest = cluster.metadata() == MetadataMode.KRAFT_COMBINED ? cluster.controllers() : 1;
    for (TopicSpec topic : scenario.topics()) {
      fewest = Math.max(fewest, topic.replication());
    }
    for (EventSpec event : scenario.events()) {
      if (event.target().kind() == EventTarget.Kind.BROKER) {
        fewest = Math.max(fewest, event.target().number());
      }
    }
    IntStream even =
        Arrays.stream(BROKERS)
            .map(
                count ->
                    IntMath.divide(count, cluster.zones(), RoundingMode.CEILING) * cluster.zones());
    TreeSet<Integer> counts = even.boxed().collect(Collectors.toCollection(TreeSet::new));
    counts.add(cluster.brokers());
    return List.copyOf(counts.tailSet(Math.min(fewest, cluster.brokers())));
  }

  /** A cluster with spare brokers could pass only because the fault hit one of them. */
  static Optional<String> rulesOut(Scenario scenario, int givenBrokers) {
    long useful = Math.max(scenario.partitionCount(), Math.max(givenBrokers, BROKERS[0]));
    return scenario.cluster().brokers() > useful
        ? Optional.of("some brokers would lead no partition")
        : Optional.empty();
  }

  private static boolean canVary(TopicSpec topic, Scenario scenario) {
    return topic.replicas().isEmpty()
        && topic.weights().isEmpty()
        && topic.autoscale() == null
        && scenario.events().stream()
            .noneMatch(event -> event.action() == EventSpec.Action.ADD_PARTITIONS);
  }

  static String partitionsPath(TopicSpec topic) {
    return "topics." + topic.name() + ".partitions";
  }

  /** The topic that is offered the most bytes. */
  static Optional<TopicSpec> busiestTopic(Scenario scenario) {
    Map<String, Double> bytesPerSecond = new HashMap<>();
    for (ProducerSpec producer : scenario.producers()) {
      double records = producer.rate().meanPerSecond(0, scenario.durationNanos());
      bytesPerSecond.merge(
          producer.topic(), records * producer.recordSize().meanBytes(), Double::sum);
    }
    return scenario.topics().stream()
        .max(Comparator.comparingDouble(topic -> bytesPerSecond.getOrDefault(topic.name(), 0.0)));
  }
}
