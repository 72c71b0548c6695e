package org.partisim.experiments.plan;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.partisim.model.capacity.Capacity;
import org.partisim.model.capacity.Situation;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.OutputSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

/**
 * Finds how many consumers, and if need be partitions, a group takes. It goes by the group's own
 * assignor and the real key hashes, since the busiest consumer decides and not the mean.
 */
final class ConsumerSizing {
  /** A group that has to grow is given enough for its busiest consumer to be at most this busy. */
  private static final double SIZED_LOAD = 0.9;

  /** Each step against a latency that queues at the consumers takes this much off their load. */
  private static final double STEP = 0.75;

  /** Consumers that are less busy than this are not what holds records up. */
  private static final double IDLE_LOAD = 0.05;

  private static final int MOST_PARTITIONS = 4096;

  /** Counts grow by one, and by this share once that is more. */
  private static final int GROWTH_DIVISOR = 32;

  private final Predicate<String> fixed;

  /** With every value found so far. */
  private Scenario scenario;

  private final Map<String, String> values;

  /** {@code fixed} tells the paths that the user has set. */
  ConsumerSizing(Scenario scenario, Predicate<String> fixed) {
    this(scenario, fixed, Map.of());
  }

  private ConsumerSizing(Scenario scenario, Predicate<String> fixed, Map<String, String> values) {
    this.scenario = scenario;
    this.fixed = fixed;
    this.values = new LinkedHashMap<>(values);
  }

  /** What has to be set, by path. */
  Map<String, String> values() {
    return values;
  }

  /** With enough for each group that is busier than allowed. */
  ConsumerSizing limitedTo(double allowedLoad) {
    ConsumerSizing sized = new ConsumerSizing(scenario, fixed, values);
    for (GroupSpec group : scenario.groups()) {
      if (isAdjustable(group) && load(sized.scenario, group) > allowedLoad) {
        if (!sized.fit(group, Math.min(SIZED_LOAD, allowedLoad))) {
          sized.fit(group, allowedLoad);
        }
      }
    }
    return sized;
  }

  /** With more for each of these groups, if any can have more. */
  Optional<ConsumerSizing> relieving(Set<String> groups) {
    ConsumerSizing sized = new ConsumerSizing(scenario, fixed, values);
    boolean changed = false;
    for (GroupSpec group : scenario.groups()) {
      double load =
          groups.contains(group.name()) && isAdjustable(group) ? load(sized.scenario, group) : 0;
      changed |= load > IDLE_LOAD && sized.fit(group, STEP * load);
    }
    return changed ? Optional.of(sized) : Optional.empty();
  }

  private boolean isAdjustable(GroupSpec group) {
    return group.autoscale() == null && !fixed.test(path(group));
  }

  private static String path(GroupSpec group) {
    return "groups." + group.name() + ".consumers";
  }

  /** That of the group's busiest consumer. Nothing else in the scenario bears on it. */
  private static double load(Scenario scenario, GroupSpec group) {
    OutputSpec output = group.output();
    String written = output == null ? "" : output.topic();
    Scenario alone =
        scenario
            .withGroups(group)
            .withTopics(
                scenario.topics().stream()
                    .filter(
                        topic ->
                            group.topics().contains(topic.name()) || topic.name().equals(written))
                    .toList())
            .withProducers(
                scenario.writers().stream()
                    .filter(each -> group.topics().contains(each.topic()))
                    .toList());
    return group.consumers() == 0
        ? Double.POSITIVE_INFINITY
        : Capacity.of(Situation.initial(alone))
            .load(
                resource ->
                    resource.kind() == ResourceKind.POLL_THREAD
                        || resource.kind() == ResourceKind.RECORD_LOCKS);
  }

  /**
   * Takes the fewest partitions, and then the fewest consumers, that bring a group within a load.
   */
  private boolean fit(GroupSpec group, double most) {
    Scenario current = scenario;
    List<TopicSpec> read =
        current.topics().stream().filter(topic -> group.topics().contains(topic.name())).toList();
    TopicSpec busiest = SearchSpace.busiest(read, current).orElseThrow();
    boolean grows =
        SearchSpace.canVary(busiest, current) && !fixed.test(SearchSpace.partitionsPath(busiest));
    for (int partitions :
        counts(busiest.partitions(), grows ? MOST_PARTITIONS / busiest.count() : 0)) {
      Scenario tried = current.withTopic(busiest.withPartitions(partitions));
      int useful =
          group.isShare()
              ? current.cluster().settings().integer(Setting.GROUP_SHARE_MAX_SIZE)
              : Ints.saturatedCast(
                  read.stream()
                      .mapToLong(
                          topic ->
                              (long) topic.count()
                                  * (topic.equals(busiest) ? partitions : topic.partitions()))
                      .sum());
      if (load(tried, group.withConsumers(Math.min(useful, MOST_PARTITIONS))) > most) {
        continue;
      }
      for (int consumers :
          counts(Math.max(1, group.consumers()), Math.min(useful, MOST_PARTITIONS))) {
        GroupSpec sized = group.withConsumers(consumers);
        if (load(tried, sized) <= most) {
          scenario =
              tried.withGroups(
                  current.groups().stream()
                      .map(each -> each.name().equals(group.name()) ? sized : each)
                      .toList());
          values.put(path(group), String.valueOf(consumers));
          if (partitions != busiest.partitions()) {
            values.put(SearchSpace.partitionsPath(busiest), String.valueOf(partitions));
          }
          return true;
        }
      }
    }
    return false;
  }

  /** From one count up to another, which is always the last unless it is the smaller. */
  private static List<Integer> counts(int from, int to) {
    List<Integer> counts = new ArrayList<>(List.of(from));
    for (int count = from; count < to; counts.add(count)) {
      count = Math.min(to, count + Math.max(1, count / GROWTH_DIVISOR));
    }
    return counts;
  }
}
