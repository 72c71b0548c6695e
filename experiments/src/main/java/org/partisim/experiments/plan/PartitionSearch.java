package org.partisim.experiments.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.partisim.experiments.results.Breakdown;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Statement;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/**
 * Finds the partition counts of one topic that pass.
 *
 * <p>Two things decide. Too few partitions limit parallelism and too many shrink batches, so runs
 * at each doubling find the range. Within it, each count spreads the keys and deals the partitions
 * in its own way, so arithmetic gives each its load, and runs find the highest load that passes. A
 * count is listed only if it lies between counts that passed and is no more loaded than one of
 * them.
 */
final class PartitionSearch implements Search {
  private static final int MOST_PARTITIONS = 1 << 16;
  private static final double PRECISION = 1.1;

  /** Once a range is found, the climb ends after this many failing rungs above it. */
  private static final int FAILURES_PAST_RANGE = 2;

  /** The limits on how far every single count is worked out. */
  private static final int FEWEST_DENSE = 256;

  private static final int MOST_DENSE = 1024;

  /** Loads below this are all as good as each other. */
  private static final double LIGHT_LOAD = 0.3;

  private static final int MOST_RANGES_TOLD = 25;

  private final Study study;
  private final Scenario given;
  private final TopicSpec topic;
  private final String path;
  private final int dense;
  private final Map<Integer, Trial> forecasts = new HashMap<>();
  private final NavigableMap<Integer, Trial> tried = new TreeMap<>();

  PartitionSearch(Study study, TopicSpec topic) {
    this.study = study;
    this.topic = topic;
    given = study.point(0).scenario();
    path = SearchSpace.partitionsPath(topic);
    int consumers = given.groups().stream().mapToInt(GroupSpec::consumers).max().orElse(0);
    dense =
        Ints.constrainToRange(4 * Math.max(consumers, topic.partitions()), FEWEST_DENSE, MOST_DENSE)
            / topic.count();
  }

  @Override
  public Plan run(Judge judge) {
    climb(judge);
    for (int count : List.copyOf(tried.headMap(tried.lastKey()).keySet())) {
      narrow(count, requireNonNull(tried.higherKey(count)), judge);
    }
    findHighestLoad(judge);
    Optional<Trial> fewest = Optional.empty();
    for (int count : List.copyOf(tried.keySet())) {
      if (fewest.isEmpty()) {
        fewest =
            Optional.of(
                    requireNonNull(
                        tried.compute(count, (key, trial) -> judge.confirm(requireNonNull(trial)))))
                .filter(Trial::passes);
      }
    }
    List<Trial> trials = List.copyOf(tried.values());
    Plan plan = new Plan(List.of(path), trials, fewest.stream().toList());
    if (fewest.isEmpty()) {
      plan.say(
          Statement.fail(
              "No partition count from 1 to %s fits. %s"
                  .formatted(Numbers.whole(tried.lastKey()), PlanText.obstacle(trials))));
      return plan;
    }
    RangeSet<Integer> listed = listed(judge);
    plan.counts(listed);
    plan.say(
        Statement.pass(
            "Topic %s passes with these numbers of partitions: %s"
                .formatted(topic.name(), words(listed))));
    if (listed.asRanges().size() > 1) {
      plan.say(
          Statement.plain(
              "Counts that are left out fail, or load some consumer or broker more than any that passed"));
    }
    plan.say(Statement.plain("The rest describes the fewest, " + fewest.get().design().label()));
    plan.describeChoice();
    Range<Integer> span = listed.span();
    plan.rejected(
        "Why other counts fail",
        tried.entrySet().stream()
            .filter(entry -> !entry.getValue().passes())
            .sorted(Comparator.comparingDouble(entry -> distance(entry.getKey(), span)))
            .map(Map.Entry::getValue)
            .toList(),
        4);
    return plan;
  }

  private static double distance(int count, Range<Integer> span) {
    return Math.min(
        Math.abs(Math.log((double) count / span.lowerEndpoint())),
        Math.abs(Math.log((double) count / span.upperEndpoint())));
  }

  private String words(RangeSet<Integer> listed) {
    List<String> ranges = new ArrayList<>();
    for (Range<Integer> range : listed.asRanges()) {
      int first = range.lowerEndpoint();
      int last = range.upperEndpoint() - 1;
      ranges.add(
          first
              + (last == first ? "" : (last == first + 1 ? ", " : " to ") + last)
              + (last == tried.lastKey() ? " (the most tried)" : ""));
    }
    return String.join(", ", ranges.subList(0, Math.min(ranges.size(), MOST_RANGES_TOLD)))
        + (ranges.size() > MOST_RANGES_TOLD ? ", and higher ones that --format json lists" : "");
  }

  private Trial forecast(int count, Judge judge) {
    return forecasts.computeIfAbsent(
        count,
        key -> {
          List<String> sets = List.of(path + "=" + count);
          // Another count takes a topic's own replicas and weights away.
          TopicSpec resized =
              count == topic.partitions()
                  ? topic
                  : topic.withPartitions(count).withReplicas(List.of()).withWeights(List.of());
          return judge.forecast(
              Design.of(
                  Numbers.count(count, "partition"),
                  Map.of(path, String.valueOf(count)),
                  given.withTopic(resized),
                  () -> study.with(sets, List.of())));
        });
  }

  /** That of the count's tightest resource; infinite if arithmetic rules the count out. */
  private double load(int count, Judge judge) {
    Arithmetic.Forecast forecast = forecast(count, judge).forecast();
    return forecast.objections().isEmpty()
        ? Math.max(LIGHT_LOAD, Csv.rounded(forecast.hardest().orElse(forecast.worst()).load()))
        : Double.POSITIVE_INFINITY;
  }

  private Trial at(int count, Judge judge) {
    return tried.computeIfAbsent(
        count, key -> judge.confirmIfClose(judge.screen(List.of(forecast(count, judge))).get(0)));
  }

  private void climb(Judge judge) {
    boolean found = false;
    int failures = 0;
    for (int from = 1; (long) from * topic.count() <= MOST_PARTITIONS; from *= 2) {
      int count = from;
      if (from < dense && load(from, judge) > LIGHT_LOAD) {
        count =
            IntStream.range(from, Math.min(2 * from, dense + 1))
                .boxed()
                .min(Comparator.comparingDouble(each -> load(each, judge)))
                .orElse(from);
      }
      Trial trial = at(count, judge);
      boolean givenPasses =
          topic.partitions() / from == 1 && at(topic.partitions(), judge).passes();
      boolean passes = trial.passes() || givenPasses;
      found |= passes;
      failures = passes ? 0 : failures + 1;
      if ((found && failures >= FAILURES_PAST_RANGE && from >= topic.partitions())
          || (from > topic.partitions() && trial.objection(Breakdown.PAST_LIMIT).isPresent())) {
        return;
      }
    }
  }

  /** Narrows a change of verdict, by way of counts that arithmetic lets through. */
  private void narrow(int low, int high, Judge judge) {
    boolean lowPasses = at(low, judge).passes();
    if (lowPasses == at(high, judge).passes() || high <= Math.max(low + 1, low * PRECISION)) {
      return;
    }
    int middle = (low + high) / 2;
    Optional<Integer> next =
        high > dense
            ? Optional.of(middle)
            : IntStream.range(low + 1, high)
                .filter(count -> Double.isFinite(load(count, judge)))
                .boxed()
                .min(Comparator.comparingInt(count -> Math.abs(count - middle)));
    next.ifPresent(
        count -> {
          narrow(low, count, judge);
          narrow(count, high, judge);
        });
  }

  private NavigableSet<Integer> passed() {
    return new TreeSet<>(Maps.filterValues(tried, Trial::passes).keySet());
  }

  /**
   * The untried counts between the first and the last that passed, as far as each is worked out.
   */
  private IntStream between() {
    NavigableSet<Integer> passed = passed();
    return passed.isEmpty()
        ? IntStream.empty()
        : IntStream.rangeClosed(passed.first(), Math.min(dense, passed.last()))
            .filter(count -> !tried.containsKey(count));
  }

  private double highestPassed(Judge judge) {
    return passed().stream().mapToDouble(count -> load(count, judge)).max().orElse(0);
  }

  private double lowestFailed(Judge judge) {
    NavigableSet<Integer> passed = passed();
    return tried.subMap(passed.first(), passed.last()).keySet().stream()
        .filter(count -> !passed.contains(count))
        .mapToDouble(count -> load(count, judge))
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }

  /** Tries the most loaded count in doubt, and then halves those that are left. */
  private void findHighestLoad(Judge judge) {
    for (boolean first = true; !passed().isEmpty(); first = false) {
      double low = highestPassed(judge);
      double high = lowestFailed(judge);
      List<Integer> doubtful =
          between()
              .filter(count -> load(count, judge) > low && load(count, judge) < high)
              .boxed()
              .sorted(Comparator.comparingDouble(count -> load(count, judge)))
              .toList();
      if (doubtful.isEmpty()) {
        return;
      }
      at(doubtful.get(first ? doubtful.size() - 1 : doubtful.size() / 2), judge);
    }
  }

  private RangeSet<Integer> listed(Judge judge) {
    RangeSet<Integer> listed = TreeRangeSet.create();
    NavigableSet<Integer> passed = passed();
    double highest = highestPassed(judge);
    double failing = lowestFailed(judge);
    IntStream.concat(
            passed.stream().mapToInt(Integer::intValue),
            between()
                .filter(count -> load(count, judge) <= highest && load(count, judge) < failing))
        .forEach(count -> listed.add(Range.closedOpen(count, count + 1)));
    // With so many partitions, one more or less changes little, unless hot keys can collide.
    boolean skewed =
        given.producers().stream()
            .anyMatch(
                producer -> producer.topic().equals(topic.name()) && producer.keys().isSkewed());
    for (int high : passed.tailSet(dense, false)) {
      Integer low = tried.lowerKey(high);
      if (low != null
          && passed.contains(low)
          && load(high, judge) <= (skewed ? LIGHT_LOAD : 2 * LIGHT_LOAD)) {
        listed.add(Range.closedOpen(Math.max(low, dense), high));
      }
    }
    return listed;
  }
}
