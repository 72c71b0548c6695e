package org.partisim.experiments.plan;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.partisim.experiments.report.SweptPath;
import org.partisim.experiments.scenario.Point;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Words;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.profile.Preset;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.EventTarget;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;
import org.partisim.model.workload.Load;

/** The designs that a search for the cheapest cluster chooses among, from the cheapest up. */
record SearchSpace(List<String> paths, List<Design> designs, boolean isOwn) {
  private static final int[] BROKERS = {3, 4, 5, 6, 8, 10, 12, 15, 18, 24, 30, 36, 48, 60};

  /** Of each provider, a general-purpose family and one with local drives. */
  private static final ImmutableSet<String> FAMILIES =
      ImmutableSet.of("m7g", "i3en", "kafka.m7g", "n4", "z3", "Dsv6", "Lsv4");

  /** Larger machines are searched only up to the size of the scenario's own. */
  private static final int MOST_CORES = 32;

  /** The points of the study's own sweep. */
  static SearchSpace own(Study study) {
    return of(
        study,
        Map.of(),
        true,
        (point, values) -> values.isEmpty() ? "the scenario as given" : SweptPath.describe(values));
  }

  /**
   * Machines, broker counts and partition counts, for a study without a sweep.
   *
   * @param fixed whether the user has set a path, so that it is not searched
   * @param sized the consumers and partitions that the groups have been found to need
   */
  static SearchSpace around(Study given, Predicate<String> fixed, Map<String, String> sized) {
    Scenario stated = given.point(0).scenario();
    Study study = sized.isEmpty() ? given : given.with(Design.sets(sized), List.of());
    Scenario scenario = study.point(0).scenario();
    Map<String, List<?>> axes = new LinkedHashMap<>();
    axes.put("cluster.hardware", hardware(scenario.cluster()));
    axes.put("cluster.brokers", brokers(scenario));
    busiest(scenario.topics(), scenario)
        .filter(topic -> canVary(topic, scenario))
        .ifPresent(
            topic ->
                axes.put(
                    partitionsPath(topic),
                    List.of(topic.partitions(), 2 * topic.partitions(), 4 * topic.partitions())));
    axes.entrySet().removeIf(axis -> axis.getValue().isEmpty() || fixed.test(axis.getKey()));
    List<String> sweeps = Design.sets(Maps.transformValues(axes, Joiner.on(',')::join));
    return of(study.with(List.of(), sweeps), sized, false, (point, values) -> label(point, stated));
  }

  private static SearchSpace of(
      Study study,
      Map<String, String> constants,
      boolean isOwn,
      BiFunction<Scenario, Map<String, String>, String> label) {
    List<String> paths =
        List.copyOf(Sets.union(new LinkedHashSet<>(study.sweptPaths()), constants.keySet()));
    List<Design> designs = new ArrayList<>();
    for (int index = 0; index < study.pointCount(); index++) {
      Point point = study.point(index);
      Map<String, String> values = new LinkedHashMap<>();
      Streams.forEachPair(study.sweptPaths().stream(), point.values().stream(), values::put);
      constants.forEach(values::putIfAbsent);
      designs.add(
          Design.of(
              label.apply(point.scenario(), values),
              values,
              point.scenario(),
              () -> study.only(point.index())));
    }
    designs.sort(Comparator.comparingDouble(Design::estimate));
    return new SearchSpace(paths, designs, isOwn);
  }

  /** "6 m7g.large brokers with 24 partitions in orders", naming what differs from the scenario. */
  private static String label(Scenario point, Scenario stated) {
    List<String> changes = new ArrayList<>();
    Streams.forEachPair(
        point.topics().stream(),
        stated.topics().stream(),
        (topic, before) -> {
          if (topic.partitions() != before.partitions()) {
            changes.add(Numbers.count(topic.partitions(), "partition") + " in " + topic.name());
          }
        });
    Streams.forEachPair(
        point.groups().stream(),
        stated.groups().stream(),
        (group, before) -> {
          if (group.consumers() != before.consumers()) {
            changes.add(Numbers.count(group.consumers(), "consumer") + " in " + group.name());
          }
        });
    return Numbers.count(point.cluster().brokers(), point.cluster().hardware().name() + " broker")
        + (changes.isEmpty() ? "" : " with " + Words.list(changes));
  }

  /** Those of some trials that are of its designs. */
  List<Trial> among(List<Trial> trials) {
    Set<Supplier<Study>> own = designs.stream().map(Design::study).collect(Collectors.toSet());
    return trials.stream().filter(trial -> own.contains(trial.design().study())).toList();
  }

  /** Equal for designs that buy the same thing, of which only one is worth showing. */
  Object purchase(Design design) {
    ClusterSpec cluster = design.scenario().cluster();
    return isOwn ? design.values() : List.of(cluster.hardware().name(), cluster.brokers());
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

  static boolean canVary(TopicSpec topic, Scenario scenario) {
    return topic.replicas().isEmpty()
        && topic.weights().isEmpty()
        && topic.autoscale() == null
        && scenario.events().stream()
            .noneMatch(event -> event.action() == EventSpec.Action.ADD_PARTITIONS);
  }

  static String partitionsPath(TopicSpec topic) {
    return "topics." + topic.name() + ".partitions";
  }

  /** The one of some topics that is offered the most bytes. */
  static Optional<TopicSpec> busiest(List<TopicSpec> topics, Scenario scenario) {
    Map<String, Double> bytesPerSecond = new HashMap<>();
    Load.of(scenario, producer -> producer.rate().peakPerSecond())
        .forEach(
            load -> bytesPerSecond.merge(load.topic().name(), load.bytesPerSecond(), Double::sum));
    return topics.stream()
        .max(Comparator.comparingDouble(topic -> bytesPerSecond.getOrDefault(topic.name(), 0.0)));
  }
}
