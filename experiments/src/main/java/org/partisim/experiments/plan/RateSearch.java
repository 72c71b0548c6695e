package org.partisim.experiments.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.partisim.experiments.report.GoalText;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.experiments.text.Amounts;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Statement;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;

/**
 * Finds the highest load that a cluster holds within the goals, by scaling every producer's rate.
 *
 * <p>It assumes that a cluster overloaded at one rate is overloaded at any higher one. It assumes
 * no such thing of the goals, since latency can fall as batches fill. It starts where arithmetic
 * puts the limit, climbs until the cluster breaks down, and then looks downwards for a rate that
 * passes.
 */
final class RateSearch implements Search {
  private static final String FACTOR = "rate_factor";
  private static final double PRECISION = 1.03;
  private static final double FIRST_STEP = 1.2;
  private static final double MOST_FACTOR = 1e6;

  /** Of the scenario's own rate, or of the first guess if that is lower. */
  private static final double LEAST_SHARE = 1.0 / 1024;

  private static final int DIGITS = 4;

  private final Study study;
  private final Scenario given;
  private final Map<String, String> inputs;
  private final NavigableMap<Double, Trial> tried = new TreeMap<>();

  RateSearch(Study study) {
    this.study = study;
    given = study.point(0).scenario();
    inputs = study.inputs(0);
    if (given.producers().stream().anyMatch(producer -> producer.rate().isMax())
        || !(given.offeredBytes(Rate::peakPerSecond) > 0)) {
      throw new BadInputException(
          "--find rate scales the producers' rates, so the scenario needs a producer, and none with rate: max.");
    }
  }

  /** A lower limit on throughput is missed by too low a rate, so it says nothing of the ceiling. */
  @Override
  public boolean counts(Goal goal) {
    return !goal.path().metric().name().matches("(OFFERED|PRODUCED|CONSUMED)_.*") || goal.isMet(0);
  }

  @Override
  public Plan run(Judge judge) {
    double load = judge.arithmetic().of(design(1)).worst().load();
    double guess = Double.isFinite(load) ? Math.min(MOST_FACTOR, 1 / load) : 1;
    double top = rounded(guess);
    for (double step = FIRST_STEP;
        at(top, judge).works() && top < MOST_FACTOR;
        step = Math.min(2, step * step)) {
      top = rounded(Math.min(MOST_FACTOR, top * step));
    }
    double least = LEAST_SHARE * Math.min(1, guess);
    double low = top;
    for (double step = FIRST_STEP;
        !at(low, judge).passes() && low >= least;
        step = Math.min(2, step * step)) {
      Double lower = tried.lowerKey(low);
      low = lower != null ? lower : rounded(low / step);
    }
    for (Double high = tried.higherKey(low);
        at(low, judge).passes() && high != null && high / low > PRECISION;
        high = tried.higherKey(low)) {
      double middle = rounded(Math.sqrt(low * high));
      low = at(middle, judge).passes() ? middle : low;
    }
    for (double step = PRECISION;
        low >= least && !confirmed(low, judge);
        step = Math.min(2, step * PRECISION)) {
      low = rounded(low / step);
    }
    return plan(low);
  }

  private Plan plan(double factor) {
    List<Trial> trials = List.copyOf(tried.values());
    Trial best = tried.get(factor);
    boolean holds = best != null && best.passes();
    boolean found = holds && requireNonNull(best).simulated().verdict().passes();
    Plan plan =
        new Plan(List.of(FACTOR), trials, found ? List.of(requireNonNull(best)) : List.of());
    if (found) {
      plan.say(
          Statement.pass(
              "The highest rate is %s, which is %s times the scenario's"
                  .formatted(load(factor), Numbers.rounded(factor))));
      plan.describeChoice();
    } else if (holds) {
      Trial.Runs runs = requireNonNull(best).simulated();
      plan.say(
          Statement.fail(
              "No rate fits. The highest that holds is %s. %s"
                  .formatted(
                      load(factor),
                      GoalText.of(runs.verdict().missed().get(0), runs.text().scenario()))));
    } else {
      plan.say(Statement.fail("No rate fits. " + PlanText.obstacle(trials)));
    }
    plan.rejected(
        "Why higher rates fail", List.copyOf(tried.tailMap(holds ? factor : 0, false).values()), 2);
    return plan;
  }

  private static double rounded(double factor) {
    return Numbers.significant(factor, DIGITS);
  }

  private Trial at(double factor, Judge judge) {
    return tried.computeIfAbsent(factor, key -> judge.screen(design(factor)));
  }

  private boolean confirmed(double factor, Judge judge) {
    Trial trial = judge.confirm(at(factor, judge));
    tried.put(factor, trial);
    return trial.passes();
  }

  private Design design(double factor) {
    List<String> sets = new ArrayList<>();
    for (ProducerSpec producer : given.producers()) {
      String path = "producers." + producer.name() + ".rate.scale";
      double stated = Types.decimal(inputs.getOrDefault(path, "1")).orElseThrow().doubleValue();
      sets.add(path + "=" + Numbers.plain(Math.min(MOST_FACTOR, stated * factor), 2 * DIGITS));
    }
    return Design.of(load(factor), Map.of(FACTOR, Csv.format(factor)), study.with(sets, List.of()));
  }

  private String load(double factor) {
    ToDoubleFunction<Rate> measured =
        rate -> factor * rate.meanPerSecond(given.warmupNanos(), given.durationNanos());
    return "%s records/s (%s/s)"
        .formatted(
            Numbers.rounded(
                given.producers().stream().map(ProducerSpec::rate).mapToDouble(measured).sum()),
            Amounts.bytes(given.offeredBytes(measured)));
  }
}
