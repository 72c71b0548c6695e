package org.partisim.experiments.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.results.StoredResults;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.ResultPath;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Selection;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.Scenario;

/** A study with its summary, and the choice of what to show of it. */
final class Results {
  private static final int MAX_HEADLINES = 9;
  private static final int MAX_SCENARIOS = 64;

  /** A sweep of up to this many points keeps all that is known of each. */
  static final int MAX_KEPT = 240;

  /** Shown whenever they apply. */
  private static final ImmutableList<Metric> USUAL =
      ImmutableList.of(
          Metric.PRODUCED_MB_PER_S,
          Metric.PRODUCE_LATENCY_P99_MS,
          Metric.END_TO_END_LATENCY_P99_MS,
          Metric.HEADROOM,
          Metric.UNAVAILABLE_MS,
          Metric.ELECTION_MS,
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
  private final StoredResults stored;
  private final Map<Integer, PointSummary> summaries;
  private final List<PointResult> points;
  private final Grid grid;
  private final PointResult featured;
  private final List<Scenario> scenarios;
  private final List<Measure> headlines;

  private Results(
      StoredResults stored, List<PointResult> points, Map<Integer, PointSummary> summaries) {
    this.stored = stored;
    this.summaries = summaries;
    study = stored.study();
    goals = study.goals();
    this.points = points;
    grid = new Grid(study.sweptPaths(), points);
    scenarios = sampleScenarios();
    headlines = chooseHeadlines();
    featured = chooseFeatured();
  }

  static Results read(StoredResults stored) throws IOException {
    List<Goal> goals = stored.study().goals();
    boolean small = stored.study().pointCount() <= MAX_KEPT;
    List<PointResult> points = new ArrayList<>();
    Map<Integer, PointSummary> summaries = new HashMap<>();
    stored.forEachPoint(
        index -> true,
        (index, summary) -> {
          points.add(new PointResult(index, summary, goals));
          if (small) {
            summaries.put(index, summary);
          }
        });
    return new Results(stored, points, summaries);
  }

  /** Building every scenario of a large sweep is slow, so this takes each dimension's extremes. */
  private List<Scenario> sampleScenarios() {
    Set<PointResult> sample = new LinkedHashSet<>(Selection.spread(points, MAX_SCENARIOS));
    for (Dimension dimension : grid.dimensions()) {
      for (List<PointResult> level :
          Selection.spread(List.copyOf(Grid.groups(points, List.of(dimension))), Grid.MAX_CURVES)) {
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
    study.charts().forEach(column -> chosen.add(steadyIfEvents(Measure.of(column))));
    boolean asked = !chosen.isEmpty();
    boolean several =
        scenarios.stream().anyMatch(each -> each.topics().size() > 1 || each.groups().size() > 1);
    for (int index = 0; index < goals.size(); index++) {
      Measure judged = Measure.ofGoal(goals, index, several);
      chosen.replaceAll(measure -> measure.path().equals(judged.path()) ? judged : measure);
      // The verdict says whether a point is overloaded, in words.
      if (judged.metric() != Metric.OVERLOADED) {
        chosen.add(judged);
      }
    }
    if (!asked) {
      Stream.of(goals.isEmpty() ? List.<Metric>of() : List.of(Metric.MONTHLY_COST_USD), USUAL)
          .flatMap(List::stream)
          .flatMap(
              metric ->
                  metric == Metric.UNAVAILABLE_MS ? PointText.LENGTHS.stream() : Stream.of(metric))
          .map(Measure::of)
          .map(this::steadyIfEvents)
          .filter(this::isInformative)
          .forEach(chosen::add);
    }
    Set<ResultPath> seen = new HashSet<>();
    return chosen.stream()
        .filter(measure -> applies(measure) && seen.add(measure.path()))
        .limit(asked ? chosen.size() : Math.max(MAX_HEADLINES, goals.size()))
        .toList();
  }

  private boolean isInformative(Measure measure) {
    boolean background =
        measure.metric() == Metric.MONTHLY_COST_USD || measure.metric() == Metric.BROKER_HEAP_MB;
    boolean idle = measure.metric() == Metric.HEADROOM && scenarios.get(0).producers().isEmpty();
    return isEverPositive(measure) && !idle && !(background && isFlat(measure));
  }

  private boolean isFlat(Measure measure) {
    return grid.isSweep() && Span.of(points, measure).relativeWidth() < Span.NOTABLE / 10;
  }

  private PointResult chooseFeatured() {
    Comparator<PointResult> byCost =
        Comparator.comparingDouble(point -> point.mean(Metric.MONTHLY_COST_USD));
    Optional<PointResult> cheapest =
        goals.isEmpty() ? Optional.empty() : passing().stream().min(byCost);
    Measure throughput = steadyIfEvents(Measure.of(Metric.PRODUCED_MB_PER_S));
    double nearPeak = (1 - Span.NOTABLE) * Span.of(points, throughput).high();
    Comparator<PointResult> soundestAndLast =
        Comparator.comparing((PointResult point) -> point.verdict().works())
            .thenComparing(point -> !point.verdict().hasError())
            .thenComparing(point -> -point.verdict().missed().size())
            .thenComparing(point -> point.mean(throughput) >= nearPeak)
            .thenComparingInt(PointResult::index);
    return cheapest.orElseGet(() -> Collections.max(points, soundestAndLast));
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

  List<PointResult> points() {
    return points;
  }

  List<PointResult> where(Predicate<PointResult> test) {
    return points.stream().filter(test).toList();
  }

  List<PointResult> passing() {
    return where(point -> point.verdict().passes());
  }

  /**
   * The point shown first: the cheapest that meets the goals, or else the last healthy one near the
   * highest throughput.
   */
  PointResult featured() {
    return featured;
  }

  /** At most {@code limit} points in order, spread over the sweep, with the featured one. */
  List<PointResult> selection(int limit) {
    if (points.size() <= limit) {
      return points;
    }
    return Stream.concat(Selection.spread(points, limit - 1).stream(), Stream.of(featured))
        .distinct()
        .sorted(Comparator.comparingInt(PointResult::index))
        .toList();
  }

  String describeSelection(List<?> selection) {
    return "a selection: "
        + Numbers.whole(selection.size())
        + " of "
        + Numbers.count(points.size(), "point")
        + ". The CSV files have them all.";
  }

  Scenario scenarioOf(PointResult point) {
    return built.computeIfAbsent(point.index(), index -> study.point(index).scenario());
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
      if (isFlat(kept.get(i)) && goals.stream().noneMatch(kept.get(i)::isJudgedBy)) {
        kept.remove(i);
      }
    }
    return kept.stream().limit(most).toList();
  }

  boolean hasEvents() {
    return scenarios.stream().anyMatch(scenario -> !scenario.events().isEmpty());
  }

  /**
   * An outage would blur a rate, so it is read from the time before the events. A replay causes
   * none, and whoever asks for the longest wait wants to see the outage.
   */
  Measure steadyIfEvents(Measure measure) {
    Measure steady = Measure.of(measure.column().in(Column.Phase.STEADY));
    boolean disturbed =
        scenarios.stream()
            .flatMap(scenario -> scenario.events().stream())
            .anyMatch(event -> event.action() != EventSpec.Action.REPLAY);
    return disturbed
            && !measure.metric().column().endsWith("_max_ms")
            && measure.column().phase() == Column.Phase.WHOLE
            && applies(steady)
        ? steady
        : measure;
  }

  boolean applies(Measure measure) {
    return points.stream().anyMatch(point -> point.has(measure));
  }

  boolean isEverPositive(Measure measure) {
    return points.stream().anyMatch(point -> point.mean(measure) > 0);
  }

  StoredResults stored() {
    return stored;
  }

  /** Reads all that is known of some points in one pass, unless it is at hand. */
  void load(List<PointResult> some) {
    Set<Integer> missing = some.stream().map(PointResult::index).collect(Collectors.toSet());
    missing.removeAll(summaries.keySet());
    try {
      if (!missing.isEmpty()) {
        stored.forEachPoint(missing::contains, summaries::put);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** All that is known of a point, ready to be put into words. */
  PointText text(PointResult point) {
    load(List.of(point));
    return new PointText(requireNonNull(summaries.get(point.index())), scenarioOf(point));
  }
}
