package org.partisim.experiments.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.scenario.Point;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Scenario;

/**
 * Finds the cheapest point that meets the goals.
 *
 * <p>Cost is known before simulating, so points are tried from the cheapest up and the first to
 * pass is the answer. That assumes nothing about which of two clusters performs better: more
 * brokers or partitions can mean smaller batches and worse results. A point is skipped only if
 * arithmetic shows that it must fail.
 */
final class CheapestSearch implements Search {
  private static final int REJECTIONS_SHOWN = 5;
  private static final double IDLE_UTILISATION = 0.5;

  // An open-ended search gives up after this many misses on half-idle brokers, in this many sizes.
  private static final int IDLE_MISSES = 9;
  private static final int IDLE_BROKER_COUNTS = 3;

  private record Candidate(int index, double cost) {}

  private final Study study;
  private final boolean openEnded;
  private final Function<Scenario, Optional<String>> rulesOut;
  private final List<Candidate> candidates;
  private final Map<Integer, String> rejections = new HashMap<>();

  /**
   * Prices every point.
   *
   * @param openEnded whether the points are the default space and not the user's own list
   * @param rulesOut why a scenario isn't worth simulating, if it isn't
   */
  CheapestSearch(
      Study study,
      boolean openEnded,
      ToDoubleFunction<Scenario> cost,
      Function<Scenario, Optional<String>> rulesOut) {
    this.study = study;
    this.openEnded = openEnded;
    this.rulesOut = rulesOut;
    candidates =
        IntStream.range(0, study.pointCount())
            .mapToObj(
                index ->
                    new Candidate(
                        index, Csv.rounded(cost.applyAsDouble(study.point(index).scenario()))))
            .sorted(Comparator.comparingDouble(Candidate::cost))
            .toList();
  }

  @Override
  public Finding run(Bench bench) {
    Iterator<Point> hopeful =
        candidates.stream()
            .filter(this::isHopeful)
            .map(each -> study.point(each.index()))
            .iterator();
    while (hopeful.hasNext()) {
      // Waves use several cores, and their size is fixed so that the points tried are too.
      int size = Math.max(2, bench.trials().size() / 4);
      List<Point> wave = ImmutableList.copyOf(Iterators.limit(hopeful, size));
      for (Trial screened : bench.screen(wave, study.goals())) {
        Trial trial = bench.confirm(screened, study.goals());
        if (trial.passes()) {
          List<String> sets = List.of("replications=" + trial.summary().replications());
          Study alone = study.only(trial.point().index()).with(sets, List.of());
          return new Finding(study.sweptPaths(), trial, alone, chosen(trial, bench));
        }
        rejections.put(trial.point().index(), trial.reason());
      }
      if (openEnded && sizeIsNoCure(bench.trials())) {
        break;
      }
    }
    return new Finding(study.sweptPaths(), null, null, nothingFits(bench, hopeful.hasNext()));
  }

  private boolean isHopeful(Candidate candidate) {
    Optional<String> reason =
        study.goals().stream()
            .filter(
                goal ->
                    goal.path().metric() == Metric.MONTHLY_COST_USD
                        && !goal.isMet(candidate.cost()))
            .map(goal -> "misses " + goal)
            .findFirst()
            .or(() -> rulesOut.apply(study.point(candidate.index()).scenario()));
    reason.ifPresent(text -> rejections.put(candidate.index(), text + " (not simulated)"));
    return reason.isEmpty();
  }

  private static boolean sizeIsNoCure(List<Trial> failed) {
    List<Integer> brokers =
        failed.stream()
            .filter(CheapestSearch::isIdle)
            .map(trial -> trial.point().scenario().cluster().brokers())
            .toList();
    return brokers.size() >= IDLE_MISSES && Set.copyOf(brokers).size() >= IDLE_BROKER_COUNTS;
  }

  private static boolean isIdle(Trial trial) {
    return Stream.of(
                Metric.BROKER_CPU_UTILISATION,
                Metric.BROKER_NETWORK_UTILISATION,
                Metric.BROKER_DISK_UTILISATION)
            .noneMatch(metric -> trial.summary().mean(metric) > IDLE_UTILISATION)
        && !(trial.summary().mean(Metric.LIMIT_EXCEEDED) > 0);
  }

  private List<String> chosen(Trial choice, Bench bench) {
    List<String> lines = new ArrayList<>(List.of("Cheapest choice: " + label(choice.point())));
    lines.addAll(Explanation.of(choice, study.goals()));
    List<Candidate> cheaper =
        candidates.stream().takeWhile(each -> each.index() != choice.point().index()).toList();
    if (!cheaper.isEmpty()) {
      lines.addAll(List.of("", "Why not the next cheaper:"));
      lines.addAll(explain(Lists.reverse(cheaper)));
    }
    lines.addAll(List.of("", effort(bench)));
    return lines;
  }

  private List<String> nothingFits(Bench bench, boolean gaveUp) {
    List<String> lines = new ArrayList<>();
    lines.add("Nothing fits. " + Explanation.obstacle(bench.trials(), study.goals(), this::label));
    if (gaveUp) {
      lines.add(
          "Dearer clusters were not tried, because several sizes failed with brokers at least half idle. Give a sweep to try them.");
    }
    List<Candidate> judged =
        candidates.stream().filter(each -> rejections.containsKey(each.index())).toList();
    lines.addAll(List.of("", "The dearest that were judged:"));
    lines.addAll(explain(Lists.reverse(judged)));
    lines.addAll(List.of("", effort(bench)));
    return lines;
  }

  private List<String> explain(List<Candidate> rejected) {
    List<String> lines = new ArrayList<>();
    List<Candidate> shown = rejected.stream().limit(REJECTIONS_SHOWN).toList();
    for (int i = 0; i < shown.size(); i++) {
      Candidate each = shown.get(i);
      String reason = requireNonNull(rejections.get(each.index()));
      lines.add("  $" + Numbers.whole(each.cost()) + "  " + label(study.point(each.index())));
      // Neighbours that fail alike share one reason.
      if (i + 1 == shown.size() || !reason.equals(rejections.get(shown.get(i + 1).index()))) {
        lines.addAll(Words.paragraph("      ", reason));
      }
    }
    return lines;
  }

  private String effort(Bench bench) {
    return "Simulated "
        + bench.trials().size()
        + " of "
        + candidates.size()
        + " points, in "
        + bench.runCount()
        + " runs.";
  }

  private String label(Point point) {
    if (point.values().isEmpty()) {
      return "the scenario as given";
    }
    return IntStream.range(0, point.values().size())
        .mapToObj(i -> study.sweptPaths().get(i) + "=" + point.values().get(i))
        .collect(Collectors.joining(", "));
  }
}
