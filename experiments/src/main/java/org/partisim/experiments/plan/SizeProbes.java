package org.partisim.experiments.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.partisim.experiments.report.Reason;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.text.Selection;
import org.partisim.model.profile.Machine;
import org.partisim.model.profile.Preset;
import org.partisim.model.result.Unit;
import org.partisim.model.spec.ClusterSpec;

/**
 * Tries the largest machines out of turn, once several designs have failed for another reason than
 * their size. A smaller machine of a family is no better than its largest in the same layout, so
 * one run can rule out many. Nothing is assumed about more brokers or partitions, which can be
 * worse.
 */
final class SizeProbes {
  /** After this many simulated failures, larger machines are tried first. */
  private static final int FAILURES = 4;

  /** Of the broker counts, this many spread from the fewest to the most are tried together. */
  private static final int BROKER_COUNTS = 4;

  private final Judge judge;
  private final SearchSpace space;

  /** By family, broker count and partition count, the design with the largest machine. */
  private final Map<List<Object>, Design> largest = new LinkedHashMap<>();

  private boolean surveyed;

  SizeProbes(Judge judge, SearchSpace space) {
    this.judge = judge;
    this.space = space;
    space
        .designs()
        .forEach(
            design ->
                largest.merge(
                    layout(design), design, (one, other) -> size(other) > size(one) ? other : one));
  }

  private static List<Object> layout(Design design) {
    ClusterSpec cluster = design.scenario().cluster();
    return List.of(
        Preset.find(cluster.hardware().name()).map(Preset::family).orElse(""),
        cluster.brokers(),
        design.scenario().partitionCount());
  }

  private static double size(Design design) {
    return design.scenario().cluster().hardware().get(Machine.PRICE);
  }

  private boolean isDue() {
    return !space.isOwn()
        && space.among(judge.trials()).stream()
                .filter(trial -> trial.forecast().objections().isEmpty() && !trial.passes())
                .count()
            >= FAILURES;
  }

  /** Rules out those of some trials whose larger counterpart fails. */
  void ruleOut(List<Trial> wave) {
    if (!isDue()) {
      return;
    }
    List<Design> probes =
        wave.stream().map(trial -> requireNonNull(largest.get(layout(trial.design())))).toList();
    judge.screen(probes.stream().distinct().map(judge::forecast).toList());

    for (int i = 0; i < wave.size(); i++) {
      Trial probe = judge.forecast(probes.get(i));
      List<Reason> shared =
          probe.objections().stream().filter(reason -> !isOfCost(reason)).toList();
      if (!shared.isEmpty() && !probe.design().study().equals(wave.get(i).design().study())) {
        judge.reject(
            wave.get(i),
            Lists.transform(
                shared,
                reason ->
                    reason.prefixed(
                        "On "
                            + probe.design().scenario().cluster().hardware().name()
                            + " machines too, ")));
      }
    }
  }

  private static boolean isOfCost(Reason reason) {
    return reason.kind() instanceof Goal goal && goal.path().metric().unit() == Unit.DOLLARS;
  }

  /**
   * Once, tries each family's largest machine over the whole range of broker and partition counts.
   * If every one is far from the same goal, then nothing between them can reach it either.
   */
  boolean showThatNothingFits() {
    if (surveyed || !isDue()) {
      return false;
    }
    surveyed = true;
    List<Trial> hopeful =
        largest.values().stream()
            .map(judge::forecast)
            .filter(trial -> trial.forecast().objections().isEmpty())
            .toList();
    List<Integer> counts =
        hopeful.stream()
            .map(trial -> trial.design().scenario().cluster().brokers())
            .distinct()
            .sorted()
            .toList();
    Set<Integer> spread = Set.copyOf(Selection.spread(counts, BROKER_COUNTS));
    List<Trial> corners = new ArrayList<>();
    for (int brokers : counts) {
      if (spread.contains(brokers)) {
        corners.addAll(
            judge.screen(
                hopeful.stream()
                    .filter(trial -> trial.design().scenario().cluster().brokers() == brokers)
                    .toList()));
        if (corners.stream().anyMatch(Trial::passes)) {
          return false;
        }
      }
    }
    return !corners.isEmpty()
        && largest.values().stream()
            .flatMap(design -> judge.forecast(design).objections().stream())
            .noneMatch(SizeProbes::isOfCost)
        && corners.get(0).objections().stream()
            .anyMatch(
                first ->
                    corners.stream()
                        .allMatch(
                            corner ->
                                corner
                                    .objection(first.kind())
                                    .filter(SizeProbes::isFar)
                                    .isPresent()));
  }

  /** Whether a goal is missed by half its limit or more, or has no figure at all. */
  private static boolean isFar(Reason reason) {
    return reason.kind() instanceof Goal goal && reason.severity() > goal.limit() / 2;
  }
}
