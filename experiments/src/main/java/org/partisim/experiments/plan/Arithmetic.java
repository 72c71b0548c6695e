package org.partisim.experiments.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.partisim.experiments.report.Reason;
import org.partisim.experiments.results.Breakdown;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.results.Estimate;
import org.partisim.experiments.results.GoalCheck;
import org.partisim.experiments.results.Remark;
import org.partisim.experiments.results.Verdict;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.sweep.Run;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.capacity.Capacity;
import org.partisim.model.capacity.DiskForecast;
import org.partisim.model.capacity.Layout;
import org.partisim.model.capacity.Situation;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.EventTarget;
import org.partisim.model.spec.Scenario;

/**
 * What can be said of a design without a run: which loss hurts it most, and whether it must fail.
 * Kafka places partitions at random, so a design has to hold for each of several placements.
 */
final class Arithmetic {
  /** Nobody should buy a cluster that would be busier than this. */
  static final double MOST_LOAD = 0.97;

  /** Starts a reason that holds only for another seed than the scenario's. */
  static final String UNLUCKY = "With an unlucky placement of the partitions, ";

  private static final int USUAL_PLACEMENTS = 24;

  /** So many are tried while an unlucky one could still take a design past its limit. */
  private static final int MOST_PLACEMENTS = 200;

  /** The partitions that may be visited for one design, over all its placements and losses. */
  private static final int EFFORT = 200_000;

  /** Below this load on the brokers, no other placement brings them near a limit. */
  private static final double FAR_FROM_LIMIT = 0.4;

  /** After so many placements, their spread shows whether another could come near the limit. */
  private static final int TELLING_PLACEMENTS = 6;

  /** Such a placement is taken to be this much harder than the spread alone suggests. */
  private static final double RARE_PLACEMENT = 1.25;

  /** Another placement has to be this much harder to be worth a run of its own. */
  private static final double HARDER = 1.03;

  /**
   * One placement with one loss.
   *
   * @param load on its tightest resource; infinite if some partition cannot take writes
   * @param brokerLoad the same among the brokers' own resources
   */
  record Case(long seed, EventTarget target, double load, double brokerLoad) {
    /** The brokers' load tells cases apart where a consumer is the tightest in all of them. */
    double harm() {
      return Csv.rounded(load + brokerLoad);
    }

    boolean isHarderThan(Case other) {
      return load > HARDER * other.load || brokerLoad > HARDER * other.brokerLoad;
    }

    boolean isNearLimit() {
      return load > FAR_FROM_LIMIT;
    }
  }

  /**
   * What arithmetic found.
   *
   * @param worst the loss that hurts most with the scenario's own seed
   * @param hardest a notably harder case with another seed, if there is one
   */
  record Forecast(List<Reason> objections, Case worst, Optional<Case> hardest) {}

  private static final Comparator<Case> BY_HARM =
      Comparator.comparingDouble(Case::harm).thenComparingInt(each -> each.target.number());

  private final Loss loss;
  private final List<Goal> goals;

  Arithmetic(Loss loss, List<Goal> goals) {
    this.loss = loss;
    this.goals = goals;
  }

  Forecast of(Design design) {
    Scenario scenario = design.scenario();
    List<Reason> objections = new ArrayList<>();
    Case worst = worstLoss(design, scenario, objections);
    long visits = scenario.partitionCount() * loss.targets(scenario).size();
    List<Case> placements = new ArrayList<>(List.of(worst));
    Supplier<Boolean> tightDisk = Suppliers.memoize(() -> hasTightDisk(scenario));
    while (objections.isEmpty()
        && placements.size() < Math.min(MOST_PLACEMENTS, EFFORT / visits)
        && (!areEnough(placements) || (placements.size() < USUAL_PLACEMENTS && tightDisk.get()))) {
      long seed = new Run(0, placements.size() + 1).seed(scenario.seed());
      placements.add(worstLoss(design, scenario.withSeed(seed), objections));
      objections.replaceAll(reason -> reason.prefixed(UNLUCKY));
    }
    if (objections.isEmpty() && !areEnough(placements) && Loss.isForeseeable(scenario)) {
      objections.addAll(byExtrapolation(placements));
    }
    Case hardest = Collections.max(placements, Comparator.comparingDouble(Case::harm));
    return new Forecast(
        objections, worst, Optional.of(hardest).filter(other -> other.isHarderThan(worst)));
  }

  /** Whether the placements so far show that another would change nothing. */
  private boolean areEnough(List<Case> placements) {
    DoubleSummaryStatistics loads = placements.stream().mapToDouble(Case::load).summaryStatistics();
    double spread = loads.getMax() - loads.getMin();
    boolean alike = spread < (HARDER - 1) * loads.getMax();
    if (placements.size() >= USUAL_PLACEMENTS) {
      return loads.getMax() + spread / 2 < allowedLoad()
          || (alike && loads.getMin() > allowedLoad());
    }
    boolean idleBrokers =
        placements.stream().allMatch(each -> each.brokerLoad < FAR_FROM_LIMIT * allowedLoad());
    return (placements.size() >= 3 && idleBrokers && alike)
        || (placements.size() >= TELLING_PLACEMENTS
            && RARE_PLACEMENT * loads.getMax() + spread < allowedLoad());
  }

  /**
   * A large cluster affords few placements. The highest of some loads grows about as the logarithm
   * of their number, which gives the headroom in the hardest of as many as a small one gets.
   */
  private List<Reason> byExtrapolation(List<Case> placements) {
    DoubleSummaryStatistics loads = placements.stream().mapToDouble(Case::load).summaryStatistics();
    double tried = Math.max(TELLING_PLACEMENTS, placements.size());
    double beyond = StrictMath.log(MOST_PLACEMENTS / tried) / StrictMath.log(tried);
    double headroom = Math.max(0, 1 - loads.getMax() - beyond * (loads.getMax() - loads.getMin()));
    return goals.stream()
        .filter(goal -> goal.path().metric() == Metric.HEADROOM && !goal.isUpperLimit())
        .filter(goal -> !goal.isMet(headroom))
        .map(
            goal ->
                Reason.of(
                    goal,
                    UNLUCKY + "the headroom could be as low as " + Numbers.percent(headroom) + ".",
                    goal.limit() - headroom))
        .toList();
  }

  /** The highest load that the goals on headroom leave. */
  double allowedLoad() {
    return goals.stream()
        .filter(goal -> goal.path().metric() == Metric.HEADROOM && !goal.isUpperLimit())
        .mapToDouble(goal -> 1 - goal.limit())
        .reduce(MOST_LOAD, Math::min);
  }

  private static boolean hasTightDisk(Scenario scenario) {
    return !DiskForecast.of(Layout.initial(scenario)).limitsPassed(FAR_FROM_LIMIT).isEmpty();
  }

  /** Finds the worst loss for one placement, and adds the objections that it raises. */
  private Case worstLoss(Design design, Scenario scenario, List<Reason> objections) {
    Situation healthy = Situation.initial(scenario);
    Map<Case, Capacity> cases = new LinkedHashMap<>();
    for (EventTarget target : suspects(healthy, scenario)) {
      Situation after = healthy.without(loss.down(scenario, target));
      Capacity capacity = Capacity.of(after);
      double refusing = after.unwritable().isEmpty() ? 0 : Double.POSITIVE_INFINITY;
      cases.put(
          new Case(
              scenario.seed(),
              target,
              refusing + capacity.tightest().load(),
              refusing + capacity.load(resource -> !resource.kind().isClients())),
          capacity);
    }
    Case worst = Collections.max(cases.keySet(), BY_HARM);
    List<Notice> notices = new ArrayList<>();
    Map<Metric, Double> figures = new EnumMap<>(Metric.class);
    if (scenario.producers().stream().noneMatch(producer -> producer.rate().isMax())) {
      figures.put(Metric.MONTHLY_COST_USD, design.estimate());
    }
    if (Loss.isForeseeable(scenario)) {
      Situation after = healthy.without(loss.down(scenario, worst.target));
      Capacity capacity = requireNonNull(cases.get(worst));
      notices.addAll(after.unwritable());
      notices.addAll(capacity.risks(MOST_LOAD));
      DiskForecast.of(healthy.layout()).limitsPassed(1).stream()
          .filter(
              notice ->
                  !(notice instanceof Notice.DiskFills disk)
                      || Breakdown.fillsTooSoon(disk.hours(), disk.neededBytes(), goals))
          .forEach(notices::add);
      figures.put(
          Metric.HEADROOM,
          cases.values().stream().mapToDouble(Capacity::headroom).min().orElseThrow());
    }
    objections.addAll(objections(scenario, notices, figures, worst.target));
    return worst;
  }

  /**
   * The first target whose loss stops some writes, since nothing hurts more. Otherwise every
   * target, or in a very large cluster those that lead the most traffic.
   */
  private List<EventTarget> suspects(Situation healthy, Scenario scenario) {
    List<EventTarget> targets = loss.targets(scenario);
    long affordable = Math.max(3, EFFORT / scenario.partitionCount());
    if (targets.size() <= affordable || loss.added() == Loss.Kind.ZONE) {
      return targets.stream()
          .filter(target -> !healthy.without(loss.down(scenario, target)).unwritable().isEmpty())
          .findFirst()
          .map(List::of)
          .orElse(targets);
    }
    Capacity capacity = Capacity.of(healthy);
    Map<EventTarget, Double> loads =
        Maps.toMap(
            targets,
            target -> capacity.load(resource -> resource.process().equals(target.toString())));
    return targets.stream()
        .sorted(Comparator.comparingDouble(target -> -requireNonNull(loads.get(target))))
        .limit(affordable)
        .toList();
  }

  /** The same verdict as a run's, from what is known beforehand. */
  private List<Reason> objections(
      Scenario scenario, List<Notice> notices, Map<Metric, Double> figures, EventTarget lost) {
    List<Remark> remarks = Lists.transform(notices, Remark::of);
    List<GoalCheck> checks = new ArrayList<>();
    List<Reason> floors = new ArrayList<>();
    for (Goal goal : goals) {
      Double figure = figures.get(goal.path().metric());
      // The estimate of cost can only be too low, so it speaks only against an upper limit.
      if (figure != null && (goal.isUpperLimit() || goal.path().metric() == Metric.HEADROOM)) {
        checks.add(new GoalCheck(goal, goal.path(), Estimate.of(figure), List.of()));
      }
      LatencyFloor.rulesOut(goal, scenario).ifPresent(floors::add);
    }
    List<Breakdown> breakdowns =
        Stream.of(Breakdown.values())
            .filter(kind -> remarks.stream().anyMatch(kind::isShownBy))
            .toList();
    if (breakdowns.contains(Breakdown.OVERLOADED)) {
      checks.removeIf(check -> check.goal().path().metric() == Metric.HEADROOM);
    }
    List<Reason> reasons =
        new ArrayList<>(Reason.of(new Verdict("", breakdowns, checks), remarks, scenario));
    if (!lost.equals(EventTarget.CLUSTER)) {
      reasons.replaceAll(
          reason ->
              dependsOnLoss(reason, notices) ? reason.prefixed("Without " + lost + ", ") : reason);
    }
    reasons.addAll(floors);
    return reasons;
  }

  private static boolean dependsOnLoss(Reason reason, List<Notice> notices) {
    return reason.kind() == Breakdown.CANNOT_WRITE
        || (reason.kind() == Breakdown.OVERLOADED
            && notices.stream()
                .noneMatch(
                    notice ->
                        notice instanceof Notice.Overloaded over
                            && over.resource().kind().isClients()));
  }
}
