package org.partisim.experiments.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/**
 * Finds the partition counts of one topic that meet the goals.
 *
 * <p>Too few partitions limit parallelism and too many shrink batches, so it tries every power of
 * two and then narrows each place where the verdict changes. A range that lies wholly between two
 * powers of two can be missed, unless it holds the scenario's own count.
 */
final class PartitionSearch implements Search {
  private static final int MOST_PARTITIONS = 1 << 16;
  private static final double PRECISION = 1.1;

  /** Once a range is found, the climb ends after this many failing rungs above it. */
  private static final int FAILURES_PAST_RANGE = 2;

  private final Study study;
  private final TopicSpec topic;
  private final String path;
  private final NavigableMap<Integer, Trial> tried = new TreeMap<>();

  PartitionSearch(Study study, TopicSpec topic) {
    this.study = study;
    this.topic = topic;
    this.path = DefaultSpace.partitionsPath(topic);
  }

  @Override
  public Finding run(Bench bench) {
    climb(bench);
    for (int count : List.copyOf(tried.headMap(tried.lastKey()).keySet())) {
      narrow(count, requireNonNull(tried.higherKey(count)), bench);
    }
    List<String> ranges = new ArrayList<>();
    List<String> edges = new ArrayList<>();
    int first = 0;
    for (Map.Entry<Integer, Trial> entry : tried.entrySet()) {
      int count = entry.getKey();
      boolean below = passes(tried.lowerEntry(count));
      boolean above = passes(tried.higherEntry(count));
      if (passes(entry)) {
        first = below ? first : count;
        if (!above) {
          ranges.add(
              (first == count ? "" : first + " to ")
                  + count
                  + (count == tried.lastKey() ? " (the most tried)" : ""));
        }
      } else if (below || above) {
        edges.add("With " + count + ": " + entry.getValue().reason());
      }
    }
    Optional<Trial> fewest = tried.values().stream().filter(Trial::passes).findFirst();
    if (fewest.isEmpty()) {
      String obstacle =
          Explanation.obstacle(
              bench.trials(), study.goals(), point -> point.values().get(0) + " partitions");
      return new Finding(
          List.of(path),
          null,
          null,
          List.of("No partition count from 1 to " + tried.lastKey() + " fits. " + obstacle));
    }
    List<String> lines =
        new ArrayList<>(
            List.of(
                "Partitions of "
                    + topic.name()
                    + " that meet the goals: "
                    + String.join(", ", ranges)));
    lines.addAll(edges);
    lines.addAll(List.of("", "The fewest, " + fewest.get().point().values().get(0) + ":"));
    lines.addAll(Explanation.of(fewest.get(), study.goals()));
    return new Finding(List.of(path), fewest.get(), null, lines);
  }

  private static boolean passes(Map.@Nullable Entry<Integer, Trial> entry) {
    return entry != null && entry.getValue().passes();
  }

  private void climb(Bench bench) {
    TreeSet<Integer> rungs = new TreeSet<>(List.of(topic.partitions()));
    for (int count = 1; (long) count * topic.count() <= MOST_PARTITIONS; count *= 2) {
      rungs.add(count);
    }
    boolean found = false;
    int failures = 0;
    for (int count : rungs) {
      Trial trial = at(count, bench);
      found |= trial.passes();
      failures = trial.passes() ? 0 : failures + 1;
      boolean pastRange = found && failures >= FAILURES_PAST_RANGE && count >= topic.partitions();
      if (pastRange || trial.summary().mean(Metric.LIMIT_EXCEEDED) > 0) {
        return;
      }
    }
  }

  private void narrow(int low, int high, Bench bench) {
    if (at(low, bench).passes() != at(high, bench).passes()
        && high > Math.max(low + 1, low * PRECISION)) {
      int middle = (low + high) / 2;
      narrow(low, middle, bench);
      narrow(middle, high, bench);
    }
  }

  private Trial at(int count, Bench bench) {
    Trial known = tried.get(count);
    if (known == null) {
      Scenario scenario = study.with(List.of(path + "=" + count), List.of()).point(0).scenario();
      known = bench.judge(String.valueOf(count), scenario, study.goals());
      tried.put(count, known);
    }
    return known;
  }
}
