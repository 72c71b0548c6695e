package org.partisim.experiments.plan;

import com.google.common.collect.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.partisim.experiments.report.Reason;
import org.partisim.experiments.results.Breakdown;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.ResultPath;
import org.partisim.experiments.scenario.Scope;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.Amounts;
import org.partisim.experiments.text.Statement;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.GroupSpec;

/**
 * Finds the cheapest designs that pass.
 *
 * <p>Cost is known before simulating, so designs are tried from the cheapest up and the first to
 * pass is the answer. That assumes nothing about which of two clusters performs better: more
 * brokers or partitions can mean smaller batches and worse results.
 */
final class CheapestSearch implements Search {
  private static final int CHOICES = 3;

  /** The designs that may be simulated for the sake of the second and third choice. */
  private static final int RUNNER_UP_TRIALS = 8;

  /** How often more consumers may be tried to no avail. */
  private static final int VAIN_CONSUMER_STEPS = 3;

  /** They have helped if they leave no more than this share of a miss. */
  private static final double EASED = 0.85;

  private static final int REJECTIONS_SHOWN = 5;

  private final Study given;
  private final Predicate<String> fixed;
  private ConsumerSizing sizing;
  private SearchSpace space;
  private int vainStepsLeft = VAIN_CONSUMER_STEPS;
  private boolean surveyed;

  /** {@code fixed} tells the paths that the user has set, which are not searched. */
  CheapestSearch(Study given, Predicate<String> fixed, double allowedLoad) {
    this.given = given;
    this.fixed = fixed;
    sizing = new ConsumerSizing(given.point(0).scenario(), fixed);
    if (given.sweptPaths().isEmpty()) {
      sizing = sizing.limitedTo(allowedLoad);
    }
    space = spaceOf(given, sizing);
  }

  private SearchSpace spaceOf(Study study, ConsumerSizing sized) {
    return given.sweptPaths().isEmpty()
        ? SearchSpace.around(study, fixed, sized.values())
        : SearchSpace.own(study);
  }

  @Override
  public Plan run(Judge judge) {
    Optional<List<Trial>> found = Optional.empty();
    while (found.isEmpty()) {
      found = choices(judge);
    }
    List<Trial> choices = found.get();
    List<Trial> trials = space.among(judge.trials());
    List<Trial> failed =
        trials.stream()
            .filter(trial -> !trial.passes())
            .sorted(Comparator.comparingDouble(Trial::cost))
            .toList();
    Plan plan = new Plan(space.paths(), trials, choices);
    if (choices.isEmpty()) {
      plan.say(Statement.fail("Nothing fits. " + PlanText.obstacle(failed)));
      if (surveyed) {
        plan.say(
            Statement.plain(
                "The largest machines miss that by far, with few brokers and with many, so the sizes between were not simulated"));
      }
      plan.rejected(
          "Why each design fails, from the cheapest",
          oneOfEach(failed),
          PlanText.sharesAReason(failed) ? 0 : REJECTIONS_SHOWN);
    } else {
      Trial choice = choices.get(0);
      plan.say(
          Statement.pass(
              "The cheapest choice is %s, at %s a month"
                  .formatted(choice.design().label(), Amounts.dollars(choice.cost()))));
      plan.describeChoice();
      if (choices.stream().anyMatch(other -> other.simulated().isShort())) {
        plan.say(
            Statement.note(
                "A choice after the first that has room to spare is judged by a short run, so it has no figures for the outage"));
      }
      if (choice.cost() > 0) {
        new Savings(judge, given, study -> spaceOf(study, sizing), fixed)
            .find(choices, failed)
            .forEach(plan::saving);
      }
      plan.rejected(
          "Why the next cheaper ones fail",
          Lists.reverse(
              oneOfEach(
                  failed.stream()
                      .filter(trial -> trial.design().estimate() <= choice.design().estimate())
                      .toList())),
          REJECTIONS_SHOWN);
    }
    plan.say(Statement.note(PlanText.searched(space)));
    return plan;
  }

  /** Of the variants of one cluster, the one that came furthest. */
  private List<Trial> oneOfEach(List<Trial> failed) {
    Map<Object, Trial> furthest = new LinkedHashMap<>();
    Comparator<Trial> order =
        Comparator.comparing((Trial trial) -> !trial.works())
            .thenComparing(trial -> trial.runs() == null)
            .thenComparingDouble(trial -> trial.objections().get(0).severity());
    failed.forEach(
        trial ->
            furthest.merge(space.purchase(trial.design()), trial, BinaryOperator.minBy(order)));
    return List.copyOf(furthest.values());
  }

  /**
   * The best choices, the first of them confirmed. It is empty if the space has changed instead.
   */
  private Optional<List<Trial>> choices(Judge judge) {
    SizeProbes probes = new SizeProbes(judge, space);
    Deque<Design> waiting = new ArrayDeque<>(space.designs());
    List<Trial> choices = new ArrayList<>();
    int tried = 0;
    int spare = RUNNER_UP_TRIALS;
    while (!waiting.isEmpty()
        && ((choices.size() < CHOICES && spare > 0) || isCheaper(waiting.element(), choices))) {
      // Waves use several cores, and their size is fixed so that the designs tried are too.
      List<Trial> wave =
          nextWave(
              waiting,
              choices,
              Math.max(CHOICES - choices.size(), choices.isEmpty() ? tried / 3 : 1),
              judge);
      tried += wave.size();
      spare -= choices.isEmpty() ? 0 : wave.size();
      probes.ruleOut(wave);
      for (Trial trial :
          judge.screen(wave).stream().sorted(Comparator.comparingDouble(Trial::cost)).toList()) {
        Trial judged =
            choices.stream().allMatch(choice -> trial.cost() < choice.cost())
                ? judge.confirm(trial)
                : choices.size() < CHOICES ? judge.confirmIfClose(trial) : null;
        if (judged != null && judged.passes()) {
          choices.add(judged);
        } else if (judged != null && choices.isEmpty() && moreConsumersHelp(judged, judge)) {
          return Optional.empty();
        }
      }
      if (choices.isEmpty() && probes.showThatNothingFits()) {
        surveyed = true;
        break;
      }
    }
    return Optional.of(cheapestConfirmed(choices, judge));
  }

  private static boolean isCheaper(Design design, List<Trial> choices) {
    return choices.stream().allMatch(choice -> design.estimate() < choice.design().estimate());
  }

  /** A variant of a cluster waits until the one before it has failed. */
  private List<Trial> nextWave(Deque<Design> waiting, List<Trial> choices, int size, Judge judge) {
    Set<Object> bought =
        choices.stream().map(trial -> space.purchase(trial.design())).collect(Collectors.toSet());
    Set<Object> inWave = new HashSet<>();
    List<Trial> wave = new ArrayList<>();
    for (Iterator<Design> next = waiting.iterator(); next.hasNext() && wave.size() < size; ) {
      Design design = next.next();
      if (!inWave.contains(space.purchase(design))) {
        next.remove();
        Trial trial = bought.contains(space.purchase(design)) ? null : judge.forecast(design);
        if (trial != null && trial.passes()) {
          wave.add(trial);
          inWave.add(space.purchase(design));
        }
      }
    }
    return wave;
  }

  /**
   * A run prices its own batches, which can change the order of designs that cost about the same.
   */
  private static List<Trial> cheapestConfirmed(List<Trial> passed, Judge judge) {
    List<Trial> choices = new ArrayList<>(passed);
    choices.sort(Comparator.comparingDouble(Trial::cost));
    while (!choices.isEmpty()) {
      choices.set(0, judge.confirm(choices.get(0)));
      if (choices.get(0).passes()) {
        break;
      }
      choices.remove(0);
    }
    return choices.subList(0, Math.min(CHOICES, choices.size()));
  }

  /** Gives a failed design more consumers for as long as that helps, and goes on with those. */
  private boolean moreConsumersHelp(Trial failed, Judge judge) {
    boolean helped = false;
    for (Trial last = failed;
        !last.passes() && !space.isOwn() && vainStepsLeft > 0;
        helped = true) {
      Optional<ConsumerSizing> more = sizing.relieving(slowGroups(last));
      if (more.isEmpty()) {
        break;
      }
      SearchSpace larger = spaceOf(given, more.get());
      Object purchase = space.purchase(failed.design());
      Design same =
          larger.designs().stream()
              .filter(design -> space.purchase(design).equals(purchase))
              .findFirst()
              .orElseThrow();
      // The failure may have come only with other seeds, which a first run says nothing of.
      Trial retried = judge.confirm(judge.screen(same));
      if (last.objections().stream().noneMatch(before -> isEased(before, retried))) {
        vainStepsLeft--;
        break;
      }
      sizing = more.get();
      space = larger;
      last = retried;
    }
    return helped;
  }

  private static boolean isEased(Reason before, Trial retried) {
    return retried
        .objection(before.kind())
        .map(after -> after.severity() < EASED * before.severity())
        .orElse(true);
  }

  /** The groups that a design's objections point to. */
  private static Set<String> slowGroups(Trial failed) {
    Set<String> groups = new HashSet<>();
    List<GroupSpec> all = failed.design().scenario().groups();
    for (Reason reason : failed.objections()) {
      for (GroupSpec group : all) {
        boolean overloaded =
            reason.kind() == Breakdown.OVERLOADED
                && failed.runs() != null
                && failed
                        .simulated()
                        .summary()
                        .estimate(
                            new ResultPath(Scope.GROUP, group.name(), Column.of(Metric.OVERLOADED)))
                        .mean()
                    > 0;
        // Where something else breaks down, that is what makes records late.
        if (overloaded
            || (failed.works()
                && reason.kind() instanceof Goal goal
                && isSlow(group, goal, failed))) {
          groups.add(group.name());
        }
      }
    }
    return groups;
  }

  private static boolean isSlow(GroupSpec group, Goal goal, Trial failed) {
    ResultPath path = goal.path();
    if (!Scope.GROUP.has(path.metric()) || !goal.isUpperLimit()) {
      return false;
    }
    return switch (path.scope()) {
      case GROUP -> path.entry().equals(group.name());
      case TOPIC -> group.topics().contains(path.entry());
      case CLUSTER ->
          failed.runs() == null
              || !goal.isMet(
                  1.25
                      * failed
                          .simulated()
                          .summary()
                          .estimate(new ResultPath(Scope.GROUP, group.name(), path.column()))
                          .mean());
    };
  }
}
