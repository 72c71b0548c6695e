package org.partisim.experiments.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;

/**
 * Finds the highest load that a cluster holds within the goals, by scaling every producer's rate.
 *
 * <p>It assumes that a cluster overloaded at one rate is overloaded at any higher one. It assumes
 * no such thing of the goals, since latency can fall as batches fill: it climbs until overload,
 * then looks downwards for the first rate that passes.
 */
final class RateSearch implements Search {
  private static final double PRECISION = 1.03;
  private static final int MOST_DOUBLINGS = 20;
  private static final int MOST_HALVINGS = 10;
  private static final int DIGITS = 4;

  private final Scenario given;
  private final List<Goal> goals;

  /** Without the lower limits on throughput, which a rate misses by being too low. */
  private final List<Goal> ceilingGoals;

  private final NavigableMap<Double, Trial> tried = new TreeMap<>();

  RateSearch(Study study) {
    given = study.point(0).scenario();
    goals = study.goals();
    ceilingGoals = goals.stream().filter(goal -> !asksForThroughput(goal)).toList();
    double offered = offeredPerSecond(1, producer -> 1);
    if (!(offered > 0 && Double.isFinite(offered))) {
      throw new BadInputException(
          "--find rate scales the producers' rates, so the scenario needs a producer, and none with rate: max.");
    }
  }

  private static boolean asksForThroughput(Goal goal) {
    return goal.path().column().name().matches("(steady_)?(offered|produced|consumed)_.*")
        && !goal.isMet(0);
  }

  @Override
  public Finding run(Bench bench) {
    double top = 1;
    while (at(top, bench).works() && top < 1 << MOST_DOUBLINGS) {
      top *= 2;
    }
    double low = top;
    while (!at(low, bench).passes()) {
      low /= 2;
      if (low < 1.0 / (1 << MOST_HALVINGS)) {
        String obstacle =
            Explanation.obstacle(
                bench.trials(),
                ceilingGoals,
                point -> point.values().get(0) + " times the given rate");
        return finding(null, List.of("No rate fits. " + obstacle));
      }
    }
    double high = Math.min(low * 2, top);
    while (high / low > PRECISION) {
      double middle = Numbers.significant(Math.sqrt(low * high), DIGITS);
      if (at(middle, bench).passes()) {
        low = middle;
      } else {
        high = middle;
      }
    }
    Trial best = Trial.of(at(low, bench).point(), at(low, bench).summary(), goals);
    String above =
        high > low
            ? "At " + load(high) + ": " + at(high, bench).reason()
            : "No higher rate was tried.";
    if (!best.passes()) {
      return finding(
          null,
          List.of(
              "No rate fits. The highest that holds, " + load(low) + ", " + best.reason() + ".",
              above));
    }
    List<String> lines =
        new ArrayList<>(
            List.of(
                "Highest rate: "
                    + load(low)
                    + ", which is "
                    + Numbers.whole(low)
                    + " times the scenario's"));
    lines.addAll(Explanation.of(best, goals));
    lines.addAll(List.of("", above));
    return finding(best, lines);
  }

  private static Finding finding(@Nullable Trial choice, List<String> lines) {
    return new Finding(List.of("rate_factor"), choice, null, lines);
  }

  private Trial at(double factor, Bench bench) {
    return tried.computeIfAbsent(
        factor, key -> bench.judge(Csv.format(factor), scaled(factor), ceilingGoals));
  }

  private String load(double factor) {
    return Numbers.whole(offeredPerSecond(factor, producer -> 1))
        + " records/s ("
        + Numbers.whole(
            offeredPerSecond(factor, producer -> producer.recordSize().meanBytes()) / 1e6)
        + " MB/s)";
  }

  private double offeredPerSecond(double factor, ToDoubleFunction<ProducerSpec> perRecord) {
    return factor
        * given.producers().stream()
            .mapToDouble(
                each ->
                    each.rate().meanPerSecond(given.warmupNanos(), given.durationNanos())
                        * perRecord.applyAsDouble(each))
            .sum();
  }

  private Scenario scaled(double factor) {
    return given.withProducers(
        given.producers().stream()
            .map(
                each ->
                    new ProducerSpec(
                        each.name(),
                        each.topic(),
                        each.count(),
                        scaled(each.rate(), factor),
                        each.poisson(),
                        each.recordSize(),
                        each.keys(),
                        each.keyBytes(),
                        each.compressionRatio(),
                        each.client(),
                        each.hardware(),
                        each.roundTripNanos(),
                        each.config()))
            .toArray(ProducerSpec[]::new));
  }

  private static Rate scaled(Rate rate, double factor) {
    if (rate instanceof Rate.Cycle cycle) {
      return new Rate.Cycle(
          cycle.low() * factor, cycle.high() * factor, cycle.periodNanos(), cycle.peakNanos());
    }
    if (rate instanceof Rate.Curve curve) {
      return new Rate.Curve(
          curve.points().stream()
              .map(point -> new Rate.Point(point.nanos(), point.perSecond() * factor))
              .toList(),
          curve.ramp());
    }
    return new Rate.Constant(rate.perSecondAt(0) * factor);
  }
}
