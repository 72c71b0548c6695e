package org.partisim.experiments.plan;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.SECOND;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import java.util.ArrayList;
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
import org.partisim.core.Time;
import org.partisim.experiments.report.GoalText;
import org.partisim.experiments.report.Reason;
import org.partisim.experiments.results.Breakdown;
import org.partisim.experiments.results.GoalCheck;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.results.Verdict;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.Amounts;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Rate;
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

  private static final long SHORT_NANOS = 5 * SECOND;

  /** A short run rules a design out only if it misses a latency goal by this factor. */
  private static final double CLEAR_MISS = 1.3;

  /** With fewer records than this, the full run is quick enough. */
  private static final double WORTH_A_SHORT_RUN = 1e6;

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
    List<Trial> open =
        forecasts.stream().filter(trial -> !trials.containsKey(trial.design().study())).toList();
    List<Trial> news = open;
    // The first designs usually pass, and for those a short run is only a delay.
    if (trials.values().stream().anyMatch(trial -> trial.runs() != null && !trial.passes())) {
      open = afterShortRuns(open);
    }
    List<Study> studies =
        open.stream()
            .map(
                trial ->
                    loss.applyTo(trial.design().study().get(), trial.forecast().worst().target()))
            .toList();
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
    return new Trial.Runs(study, summary, Verdict.of(summary, study.goals()));
  }

  private List<Reason> objections(Trial.Runs runs) {
    List<Reason> reasons =
        new ArrayList<>(
            Reason.of(runs.verdict(), runs.summary().remarks(), runs.text().scenario()));
    reasons.removeIf(reason -> reason.kind() instanceof Goal goal && !counts.test(goal));
    return reasons;
  }

  /** Drops the designs that clearly fail in their first seconds, before anything has been lost. */
  private List<Trial> afterShortRuns(List<Trial> open) {
    List<Trial> heavy =
        open.stream().filter(trial -> suitsAShortRun(trial.design().scenario())).toList();
    List<Evaluator.Job> jobs =
        heavy.stream().map(trial -> job(trial, shortened(trial.design()), 1)).toList();
    List<PointSummary> summaries = evaluator.simulate(jobs);
    for (int i = 0; i < heavy.size(); i++) {
      Trial.Runs brief = runs(jobs.get(i).study(), summaries.get(i));
      List<Reason> clear =
          objections(brief).stream().filter(reason -> isClear(reason, brief.verdict())).toList();
      if (!clear.isEmpty()) {
        reject(
            heavy.get(i),
            Lists.transform(clear, reason -> reason.prefixed("Even with every broker up, ")));
      }
    }
    return open.stream().filter(trial -> !trials.containsKey(trial.design().study())).toList();
  }

  private static boolean suitsAShortRun(Scenario scenario) {
    long duration = scenario.durationNanos();
    double records =
        scenario.producers().stream()
                .mapToDouble(each -> each.rate().meanPerSecond(0, duration))
                .sum()
            * Time.toSeconds(duration);
    return Loss.isForeseeable(scenario)
        && duration > 4 * SHORT_NANOS
        && records > WORTH_A_SHORT_RUN
        && scenario.producers().stream().allMatch(each -> each.rate() instanceof Rate.Constant);
  }

  private static Study shortened(Design design) {
    List<String> sets = new ArrayList<>();
    design.scenario().events().forEach(event -> sets.add("events." + event.name() + "=null"));
    long warmup = Math.min(design.scenario().warmupNanos(), SHORT_NANOS);
    sets.addAll(
        List.of("warmup=" + Loss.time(warmup), "duration=" + Loss.time(warmup + SHORT_NANOS)));
    return design.study().get().with(sets, List.of());
  }

  private static boolean isClear(Reason reason, Verdict verdict) {
    return reason.kind() instanceof Breakdown
        || verdict.missed().stream()
            .filter(check -> check.goal().equals(reason.kind()) && check.goal().isUpperLimit())
            .anyMatch(
                check ->
                    check.judged().column().isLatency()
                        && check.estimate().mean() > CLEAR_MISS * check.goal().limit());
  }

  /** Confirms a trial unless its one run has left no doubt. */
  Trial confirmIfClose(Trial trial) {
    boolean clear =
        trial.passes()
            && trial.forecast().hardest().isEmpty()
            && trial.forecast().worst().load() < 1
            && narrow(trial.simulated(), CLEAR_MARGIN).isEmpty();
    return clear ? trial : confirm(trial);
  }

  /**
   * Judges a trial that has passed again: on more seeds, with a margin, and in its hardest case.
   */
  Trial confirm(Trial trial) {
    if (!trial.passes() || confirmed.contains(trial)) {
      return trial;
    }
    Study study = trial.simulated().study();
    int replications = Math.max(study.replications(), CONFIRMING_REPLICATIONS);
    Optional<Evaluator.Job> hardest =
        trial
            .forecast()
            .hardest()
            .map(
                hard ->
                    loss.applyTo(
                        trial
                            .design()
                            .study()
                            .get()
                            .with(List.of("seed=" + hard.seed()), List.of()),
                        hard.target()))
            .map(other -> job(trial, other, 1));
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
                  reason -> reason.prefixed("With an unlucky placement of the partitions, ")));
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
    confirmed.add(keep(judged));
    tell(judged, "is confirmed");
    return judged;
  }

  /**
   * The goals that are met by less than their interval and, for a latency, a share of the limit.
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
      if (counts.test(check.goal()) && room < 0) {
        reasons.add(
            Reason.of(
                check.goal(),
                GoalText.of(check, runs.text().scenario()) + " That is too close to rely on.",
                0));
      }
    }
    return reasons;
  }
}
