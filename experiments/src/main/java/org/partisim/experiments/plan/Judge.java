package org.partisim.experiments.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.partisim.experiments.report.GoalText;
import org.partisim.experiments.report.Reason;
import org.partisim.experiments.results.GoalCheck;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.results.Verdict;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.Amounts;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Metric;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.Scenario;

/**
 * Decides whether designs pass: by arithmetic, then a short run, a full one, and at last several.
 */
final class Judge {
  /** A choice passes only after this many replications, or the scenario's own number if higher. */
  private static final int CONFIRMING_REPLICATIONS = 3;

  /** As many as are run when a limit lies within the interval of fewer. */
  private static final int DECIDING_REPLICATIONS = 8;

  /** A chosen latency stays this far inside its limit, since a longer run sees rarer delays. */
  private static final double LATENCY_MARGIN = 0.05;

  /** One run settles a goal if its figure is this far inside the limit. */
  private static final double CLEAR_MARGIN = 0.25;

  /** A short run sees fewer rare delays, so its figure has to be this far inside. */
  private static final double SHORT_RUN_MARGIN = 0.5;

  /** Above this load, only a full run shows whether an outage's backlog is ever worked off. */
  private static final double SHORT_RUN_LOAD = 0.8;

  private static final ImmutableSet<ResourceKind> CARRY_BYTES =
      Sets.immutableEnumSet(
          ResourceKind.BROKER_NETWORK_IN,
          ResourceKind.BROKER_NETWORK_OUT,
          ResourceKind.BROKER_DISK);

  private final Evaluator evaluator;
  private final Loss loss;
  private final Predicate<Goal> counts;
  private final Consumer<String> log;

  /** Each design's latest trial, in the order in which they were first tried. */
  private final Map<Supplier<Study>, Trial> trials = new LinkedHashMap<>();

  private final Set<Trial> confirmed = Sets.newIdentityHashSet();
  private final Arithmetic arithmetic;

  /**
   * Sets a judge up.
   *
   * @param counts which of the goals it holds designs to
   * @param log takes a line for each design that has been simulated
   */
  Judge(
      Evaluator evaluator,
      Loss loss,
      List<Goal> goals,
      Predicate<Goal> counts,
      Consumer<String> log) {
    this.evaluator = evaluator;
    this.loss = loss;
    this.counts = counts;
    this.log = log;
    arithmetic = new Arithmetic(loss, goals.stream().filter(counts).toList());
  }

  Arithmetic arithmetic() {
    return arithmetic;
  }

  List<Trial> trials() {
    return List.copyOf(trials.values());
  }

  private Trial keep(Trial trial) {
    trials.put(trial.design().study(), trial);
    return trial;
  }

  /** Holds a design against arithmetic alone. */
  Trial forecast(Design design) {
    Trial known = trials.get(design.study());
    if (known != null) {
      return known;
    }
    Arithmetic.Forecast forecast = arithmetic.of(design);
    Trial trial = new Trial(design, forecast, forecast.objections(), null);
    return trial.passes() ? trial : keep(trial);
  }

  /** Rules a design out for what is known of another. */
  void reject(Trial trial, List<Reason> objections) {
    keep(trial.with(objections));
  }

  /** Gives each trial that arithmetic has let through the verdict that {@code run} would. */
  List<Trial> screen(List<Trial> forecasts) {
    List<Trial> news = forecasts.stream().filter(this::isOpen).toList();
    tryShortRuns(news);
    List<Trial> open = news.stream().filter(this::isOpen).toList();
    List<Study> studies = open.stream().map(this::withLoss).toList();
    List<Trial> first = simulate(open, studies, study -> 1);
    List<Trial> again =
        first.stream()
            .filter(trial -> trial.works() && trial.simulated().study().replications() > 1)
            .toList();
    simulate(
        again, Lists.transform(again, trial -> trial.simulated().study()), Study::replications);
    List<Trial> judged =
        forecasts.stream()
            .map(trial -> requireNonNull(trials.get(trial.design().study())))
            .toList();
    news.forEach(trial -> tell(forecast(trial.design()), "passes a first run"));
    return judged;
  }

  private boolean isOpen(Trial trial) {
    return !trials.containsKey(trial.design().study());
  }

  private Study withLoss(Trial trial) {
    return loss.applyTo(trial.design().study().get(), trial.forecast().worst().target());
  }

  /** With the placement and the loss that arithmetic finds hardest, if that is another. */
  private Optional<Study> inHardestCase(Trial trial) {
    Study study = trial.design().study().get();
    return trial
        .forecast()
        .hardest()
        .map(
            hard ->
                loss.applyTo(study.with(List.of("seed=" + hard.seed()), List.of()), hard.target()));
  }

  Trial screen(Design design) {
    return screen(List.of(forecast(design))).get(0);
  }

  private void tell(Trial trial, String passing) {
    log.accept(
        "%s, at %s a month, %s."
            .formatted(
                Words.capitalised(trial.design().label()),
                Amounts.dollars(trial.cost()),
                trial.passes() ? passing : trial.objections().get(0).one()));
  }

  private List<Trial> simulate(
      List<Trial> some, List<Study> studies, ToIntFunction<Study> replications) {
    List<PointSummary> summaries =
        evaluator.simulate(
            Streams.zip(
                    some.stream(),
                    studies.stream(),
                    (trial, study) -> job(trial, study, replications.applyAsInt(study)))
                .toList());
    List<Trial> judged = new ArrayList<>();
    for (int i = 0; i < some.size(); i++) {
      Trial.Runs runs = runs(studies.get(i), summaries.get(i));
      judged.add(
          keep(new Trial(some.get(i).design(), some.get(i).forecast(), objections(runs), runs)));
    }
    return judged;
  }

  private static Evaluator.Job job(Trial trial, Study study, int replications) {
    return new Evaluator.Job(study, List.copyOf(trial.design().values().values()), replications);
  }

  private static Trial.Runs runs(Study study, PointSummary summary) {
    return new Trial.Runs(
        study, summary, Verdict.of(summary, study.goals()), summary.replications(), 0);
  }

  private List<Reason> objections(Trial.Runs runs) {
    List<Reason> reasons =
        new ArrayList<>(
            Reason.of(runs.verdict(), runs.summary().remarks(), runs.text().scenario()));
    reasons.removeIf(reason -> reason.kind() instanceof Goal goal && !counts.test(goal));
    if (reasons.isEmpty()) {
      nearlyFull(runs).ifPresent(reasons::add);
    }
    return reasons;
  }

  /** A link or disk that is as good as full may fall behind too slowly for one run to show it. */
  private static Optional<Reason> nearlyFull(Trial.Runs runs) {
    Scenario scenario = runs.text().scenario();
    // Copying for a move, and a producer without a rate, take all that there is by design.
    if (!Loss.isForeseeable(scenario)
        || scenario.producers().stream().anyMatch(producer -> producer.rate().isMax())) {
      return Optional.empty();
    }
    return runs.summary()
        .bottleneck()
        .filter(limit -> CARRY_BYTES.contains(limit.resource().kind()))
        .filter(limit -> limit.utilisation() > Arithmetic.MOST_LOAD)
        .map(Reason::tooBusy);
  }

  /** Settles those of some designs whose first seconds leave no doubt. */
  private void tryShortRuns(List<Trial> open) {
    // The first designs usually pass, and for those a run that can only reject is a delay.
    boolean wary =
        trials.values().stream()
            .anyMatch(trial -> trial.forecast().objections().isEmpty() && !trial.passes());
    List<Map.Entry<Trial, ShortRun>> heavy = new ArrayList<>();
    for (Trial trial : open) {
      ShortRun.of(withLoss(trial))
          .filter(brief -> wary || mayStandIn(brief, trial))
          .ifPresent(brief -> heavy.add(Map.entry(trial, brief)));
    }
    List<PointSummary> summaries =
        evaluator.simulate(
            heavy.stream().map(each -> job(each.getKey(), each.getValue().study(), 1)).toList());
    Streams.forEachPair(
        heavy.stream(),
        summaries.stream(),
        (each, summary) -> judgeShortRun(each.getKey(), each.getValue(), summary));
  }

  private static boolean mayStandIn(ShortRun brief, Trial trial) {
    Arithmetic.Forecast forecast = trial.forecast();
    return brief.canStandIn()
        && Math.max(forecast.worst().load(), forecast.hardest().orElse(forecast.worst()).load())
            < SHORT_RUN_LOAD;
  }

  private void judgeShortRun(Trial trial, ShortRun brief, PointSummary summary) {
    Trial.Runs runs = runs(brief.study(), summary);
    List<Reason> sure =
        objections(runs).stream()
            .filter(reason -> brief.isSureOf(reason, runs.verdict()))
            .map(reason -> reason.prefixed("In a short run, "))
            .toList();
    if (!sure.isEmpty()) {
      reject(trial, sure);
    } else if (mayStandIn(brief, trial) && isClear(runs, SHORT_RUN_MARGIN)) {
      keep(
          trial.passedIn(
              new Trial.Runs(brief.study(), summary.only(brief::tells), runs.verdict(), 0, 1)));
    }
  }

  private boolean isClear(Trial.Runs runs, double margin) {
    return objections(runs).isEmpty() && narrow(runs, margin).isEmpty();
  }

  /** Confirms a trial unless its one run has left no doubt. */
  Trial confirmIfClose(Trial trial) {
    boolean clear =
        trial.passes()
            && (trial.simulated().isShort()
                || (trial.forecast().hardest().filter(Arithmetic.Case::isNearLimit).isEmpty()
                    && trial.forecast().worst().load() < 1
                    && isClear(trial.simulated(), CLEAR_MARGIN)));
    return clear ? trial : confirm(trial);
  }

  /**
   * Judges a trial that has passed again: on more seeds, with a margin, and in its hardest case.
   */
  Trial confirm(Trial trial) {
    if (!trial.passes() || confirmed.contains(trial)) {
      return trial;
    }
    Trial judged =
        trial.simulated().isShort()
            ? confirmByOneFullRun(trial)
            : confirmByFullRuns(trial, trial.simulated().study());
    confirmed.add(keep(judged));
    tell(judged, "is confirmed");
    return judged;
  }

  /** A design with room to spare meets its real outage once, and its other seeds in short runs. */
  private Trial confirmByOneFullRun(Trial trial) {
    Study full = withLoss(trial);
    List<Evaluator.Job> jobs = new ArrayList<>();
    jobs.add(job(trial, full, 1));
    jobs.add(job(trial, trial.simulated().study(), CONFIRMING_REPLICATIONS));
    inHardestCase(trial)
        .flatMap(ShortRun::of)
        .ifPresent(brief -> jobs.add(job(trial, brief.study(), 1)));
    List<Trial.Runs> all =
        Streams.zip(
                jobs.stream().map(Evaluator.Job::study),
                evaluator.simulate(jobs).stream(),
                Judge::runs)
            .toList();
    Trial judged = trial.passedIn(all.get(0));
    List<Reason> found = objections(all.get(0));
    if (!found.isEmpty()) {
      return judged.with(found);
    }
    int brief = jobs.stream().skip(1).mapToInt(Evaluator.Job::replications).sum();
    return all.stream().allMatch(runs -> isClear(runs, CLEAR_MARGIN))
        ? trial.passedIn(all.get(0).and(0, brief))
        : confirmByFullRuns(judged, full);
  }

  private Trial confirmByFullRuns(Trial trial, Study study) {
    int replications = Math.max(study.replications(), CONFIRMING_REPLICATIONS);
    Optional<Evaluator.Job> hardest = inHardestCase(trial).map(other -> job(trial, other, 1));
    List<PointSummary> all =
        evaluator.simulate(
            Stream.concat(Stream.of(job(trial, study, replications)), hardest.stream()).toList());
    Trial judged = simulate(List.of(trial), List.of(study), same -> replications).get(0);
    if (judged.passes() && hardest.isPresent()) {
      Trial.Runs other = runs(hardest.get().study(), all.get(1));
      List<Reason> found = objections(other);
      judged =
          judged.with(
              Lists.transform(
                  found.isEmpty() ? narrow(other, LATENCY_MARGIN) : found,
                  reason -> reason.prefixed(Arithmetic.UNLUCKY)));
    }
    if (judged.passes() && !narrow(judged.simulated(), LATENCY_MARGIN).isEmpty()) {
      judged =
          simulate(
                  List.of(trial),
                  List.of(study),
                  same -> Math.max(replications, DECIDING_REPLICATIONS))
              .get(0);
      judged = judged.passes() ? judged.with(narrow(judged.simulated(), LATENCY_MARGIN)) : judged;
    }
    return judged.passes() && hardest.isPresent()
        ? judged.passedIn(judged.simulated().and(1, 0))
        : judged;
  }

  /**
   * The goals that are met by less than the runs' spread and, for a latency, a share of the limit.
   */
  private List<Reason> narrow(Trial.Runs runs, double margin) {
    List<Reason> reasons = new ArrayList<>();
    for (GoalCheck check : runs.verdict().goals()) {
      Metric metric = check.judged().metric();
      boolean random =
          metric.kind() == Metric.Kind.EVENT
              || metric == Metric.MAX_LAG_RECORDS
              || check.judged().column().isLatency();
      double halfWidth =
          Double.isNaN(check.estimate().halfWidth()) || metric == Metric.HEADROOM
              ? 0
              : check.estimate().halfWidth();
      double room =
          check.distance()
              - halfWidth
              - (random && check.goal().isUpperLimit() ? margin * check.goal().limit() : 0);
      // Rare stalls can give a long run the percentile of the worst short one, and not their mean.
      // A run that is still to come may be as much worse again.
      double worst =
          Arrays.stream(runs.summary().values(check.judged()))
              .filter(Double::isFinite)
              .max()
              .orElse(0);
      boolean erratic =
          random
              && check.goal().isUpperLimit()
              && 2 * worst - check.estimate().mean() > check.goal().limit();
      if (counts.test(check.goal()) && (room < 0 || erratic)) {
        reasons.add(
            Reason.of(
                check.goal(),
                GoalText.of(check, runs.text().scenario())
                    + (room < 0
                        ? " That is too close to rely on."
                        : " That is a mean, and single runs vary too much to rely on it."),
                0));
      }
    }
    return reasons;
  }
}
