package org.partisim.experiments.report;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.partisim.experiments.results.ResultFile;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Scenario;

/** A study with its summary, and the choice of what to show of it. */
final class Results {
  private static final int MAX_HEADLINES = 9;
  private static final int MAX_SCENARIOS = 64;

  /** Shown whenever they apply. */
  private static final ImmutableList<Metric> USUAL =
      ImmutableList.of(
          Metric.PRODUCED_MB_PER_S,
          Metric.PRODUCE_LATENCY_P99_MS,
          Metric.END_TO_END_LATENCY_P99_MS,
          Metric.UNAVAILABLE_MS,
          Metric.ELECTION_MS,
          Metric.REBALANCE_MS,
          Metric.UNOWNED_PARTITION_S,
          Metric.MAX_LAG_RECORDS,
          Metric.LOST_RECORDS,
          Metric.SCALING_ACTIONS,
          Metric.MONTHLY_COST_USD,
          Metric.BROKER_CPU_UTILISATION,
          Metric.BROKER_HEAP_MB);

  private final Map<Integer, Scenario> built = new HashMap<>();
  private final Study study;
  private final List<Goal> goals;
  private final Path folder;
  private final List<Outcome> outcomes;
  private final Grid grid;
  private final Outcome featured;
  private final List<Scenario> scenarios;
  private final List<Measure> headlines;

  private Results(Study study, Path folder, List<Outcome> outcomes) {
    this.study = study;
    goals = study.goals();
    this.folder = folder;
    this.outcomes = outcomes;
    grid = new Grid(study.sweptPaths(), outcomes);
    scenarios = sampleScenarios();
    headlines = chooseHeadlines();
    featured = chooseFeatured();
  }

  static Results read(Study study, Path folder) throws IOException {
    List<Outcome> outcomes = new ArrayList<>();
    Row.forEach(
        folder.resolve(ResultFile.SUMMARY.fileName()),
        study.sweptPaths().size(),
        row -> outcomes.add(new Outcome(outcomes.size(), row)));
    return new Results(study, folder, outcomes);
  }

  /** At most {@code limit} items, evenly spaced, with the first and the last. */
  static <T> List<T> spread(List<T> items, int limit) {
    if (items.size() <= limit) {
      return items;
    }
    return IntStream.range(0, limit)
        .mapToObj(i -> items.get((int) ((long) i * (items.size() - 1) / (limit - 1))))
        .toList();
  }

  /** Building every scenario of a large sweep is slow, so this takes each dimension's extremes. */
  private List<Scenario> sampleScenarios() {
    Set<Outcome> sample = new LinkedHashSet<>(spread(outcomes, MAX_SCENARIOS));
    for (Dimension dimension : grid.dimensions()) {
      for (List<Outcome> level :
          spread(List.copyOf(Grid.groups(outcomes, List.of(dimension))), Grid.MAX_CURVES)) {
        sample.add(level.get(level.size() - 1));
      }
    }
    return sample.stream().map(this::scenarioOf).toList();
  }

  /**
   * What the study asks for and its goals come first, since tables and images have room for few.
   */
  private List<Measure> chooseHeadlines() {
    List<Measure> chosen = new ArrayList<>();
    study.charts().forEach(column -> chosen.add(steadyIfEvents(Measure.named(column))));
    boolean asked = !chosen.isEmpty();
    goals.forEach(goal -> chosen.add(Measure.named(goal.column())));
    if (!asked) {
      Stream.concat(
              goals.isEmpty() ? Stream.empty() : Stream.of(Metric.MONTHLY_COST_USD), USUAL.stream())
          .map(Measure::of)
          .map(this::steadyIfEvents)
          .filter(this::isInformative)
          .forEach(chosen::add);
    }
    return chosen.stream()
        .filter(this::applies)
        .mapToInt(Measure::slot)
        .distinct()
        .mapToObj(Measure.ALL::get)
        .limit(asked ? chosen.size() : Math.max(MAX_HEADLINES, goals.size()))
        .toList();
  }

  private boolean isInformative(Measure measure) {
    boolean background =
        measure.metric() == Metric.MONTHLY_COST_USD || measure.metric() == Metric.BROKER_HEAP_MB;
    return isEverPositive(measure) && !(background && isFlat(measure));
  }

  private boolean isFlat(Measure measure) {
    return grid.isSweep() && Span.of(outcomes, measure).relativeWidth() < Span.NOTABLE / 10;
  }

  private Outcome chooseFeatured() {
    Comparator<Outcome> byCost =
        Comparator.comparingDouble(outcome -> outcome.mean(Metric.MONTHLY_COST_USD));
    Optional<Outcome> cheapest =
        goals.isEmpty() ? Optional.empty() : passing().stream().min(byCost);
    Measure throughput = steadyIfEvents(Measure.of(Metric.PRODUCED_MB_PER_S));
    double nearPeak = (1 - Span.NOTABLE) * Span.of(outcomes, throughput).high();
    Comparator<Outcome> soundestAndLast =
        Comparator.comparing(Outcome::healthy)
            .thenComparing(outcome -> !outcome.failed())
            .thenComparing(outcome -> outcome.mean(throughput) >= nearPeak)
            .thenComparingInt(Outcome::index);
    return cheapest.orElseGet(() -> Collections.max(outcomes, soundestAndLast));
  }

  Study study() {
    return study;
  }

  List<Goal> goals() {
    return goals;
  }

  Grid grid() {
    return grid;
  }

  List<Outcome> outcomes() {
    return outcomes;
  }

  List<Outcome> where(Predicate<Outcome> test) {
    return outcomes.stream().filter(test).toList();
  }

  /** The healthy points that meet every goal. */
  List<Outcome> passing() {
    return where(outcome -> outcome.healthy() && outcome.meetsAll(goals));
  }

  /**
   * The point shown first: the cheapest that meets the goals, or else the last healthy one near the
   * highest throughput.
   */
  Outcome featured() {
    return featured;
  }

  /** At most {@code limit} points in order, spread over the sweep, with the featured one. */
  List<Outcome> selection(int limit) {
    if (outcomes.size() <= limit) {
      return outcomes;
    }
    return Stream.concat(spread(outcomes, limit - 1).stream(), Stream.of(featured))
        .distinct()
        .sorted(Comparator.comparingInt(Outcome::index))
        .toList();
  }

  String describeSelection(List<?> selection) {
    return "a selection: "
        + Numbers.whole(selection.size())
        + " of "
        + Numbers.count(outcomes.size(), "point")
        + ". The CSV files have them all.";
  }

  Scenario scenarioOf(Outcome outcome) {
    return built.computeIfAbsent(outcome.index(), index -> study.point(index).scenario());
  }

  /** Every point's scenario, or a sample of them in a large sweep. */
  List<Scenario> scenarios() {
    return scenarios;
  }

  /** The measures that answer the study's question, the most important first. */
  List<Measure> headlines() {
    return headlines;
  }

  /** Where there is room for few, defaults that the sweep doesn't change make way for the rest. */
  List<Measure> headlines(int most) {
    List<Measure> kept = new ArrayList<>(headlines);
    for (int i = kept.size() - 1; i >= 0 && kept.size() > most && study.charts().isEmpty(); i--) {
      String column = kept.get(i).column();
      if (isFlat(kept.get(i)) && goals.stream().noneMatch(goal -> goal.column().equals(column))) {
        kept.remove(i);
      }
    }
    return kept.stream().limit(most).toList();
  }

  boolean hasEvents() {
    return scenarios.stream().anyMatch(scenario -> !scenario.events().isEmpty());
  }

  /** An outage would blur a rate, so with events it is read from the time before them. */
  Measure steadyIfEvents(Measure measure) {
    return hasEvents() && applies(measure.steadyTwin()) ? measure.steadyTwin() : measure;
  }

  boolean applies(Measure measure) {
    return outcomes.stream().anyMatch(outcome -> outcome.has(measure));
  }

  boolean isEverPositive(Measure measure) {
    return outcomes.stream().anyMatch(outcome -> outcome.mean(measure) > 0);
  }

  /** Streams another file of the folder. */
  void forEachRow(ResultFile file, Consumer<Row> action) throws IOException {
    Row.forEach(path(file), study.sweptPaths().size(), action);
  }

  Path path(ResultFile file) {
    return folder.resolve(file.fileName());
  }
}
