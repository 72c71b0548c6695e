package org.partisim.experiments.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Metric;

/** The answer in a few sentences, which open both the terminal's output and the page. */
final class Findings {
  private static final int MAX_TRENDS = 4;
  private static final int MAX_TRENDS_BESIDE_GOALS = 2;

  /**
   * One or two sentences.
   *
   * @param warning whether it tells of something wrong
   */
  record Finding(String text, boolean warning) {}

  private final Results results;
  private final Grid grid;
  private final List<Finding> findings = new ArrayList<>();

  private Findings(Results results) {
    this.results = results;
    grid = results.grid();
  }

  static List<Finding> of(Results results) {
    Findings found = new Findings(results);
    found.failures();
    found.goals();
    if (results.grid().isSweep()) {
      found.trends();
    } else {
      found.onePoint();
    }
    found.trouble();
    found.bottleneck();
    return found.findings;
  }

  private void say(String text) {
    findings.add(new Finding(Words.sentence(text), false));
  }

  private void warn(String text) {
    findings.add(new Finding(Words.sentence(text), true));
  }

  private void failures() {
    List<Outcome> failed = results.where(Outcome::failed);
    if (!failed.isEmpty()) {
      warn(
          "The simulation failed"
              + where(failed)
              + (failed.size() > 1 ? ". The first error: " : ": ")
              + failed.get(0).error());
    }
  }

  private void goals() {
    List<Goal> goals = results.goals();
    if (goals.isEmpty() || results.where(Outcome::failed).size() == results.outcomes().size()) {
      return;
    }
    String all =
        (goals.size() == 1 ? "The goal (" : "The goals (")
            + goals.stream().map(Measure::goal).collect(Collectors.joining("; "))
            + (goals.size() == 1 ? ") is" : ") are all");
    List<Outcome> passing = results.passing();
    List<Outcome> meeting = results.where(outcome -> outcome.meetsAll(goals));
    if (!passing.isEmpty()) {
      Measure cost = Measure.of(Metric.MONTHLY_COST_USD);
      Outcome cheapest = results.featured();
      String choice =
          Span.of(passing, cost).width() > 0
              ? ". The cheapest of those is "
                  + grid.name(cheapest)
                  + ", at "
                  + cost.phrase(cheapest.mean(cost))
                  + " a month"
              : "";
      say(
          all
              + " met"
              + (meeting.size() > passing.size() ? ", by a cluster that holds its load," : "")
              + where(passing)
              + choice);
    } else if (!meeting.isEmpty()) {
      warn(all + " met only by a cluster that is overloaded or past a limit");
    } else if (goals.stream()
        .allMatch(goal -> !results.where(outcome -> outcome.meets(goal)).isEmpty())) {
      warn(all.replace(") are all", ") are each") + " met somewhere, but no point meets them all");
    }
    for (Goal goal : goals) {
      List<Outcome> missing = results.where(outcome -> !outcome.meets(goal));
      if (missing.size() == results.outcomes().size()) {
        warn(
            "The goal ("
                + Measure.goal(goal)
                + ") is missed"
                + where(missing)
                + ": "
                + closest(goal));
      }
    }
  }

  private String closest(Goal goal) {
    Measure measure = Measure.named(goal.column());
    return results.where(outcome -> outcome.has(measure)).stream()
        .min(Comparator.comparingDouble(outcome -> Math.abs(outcome.mean(measure) - goal.limit())))
        .map(
            outcome ->
                grid.isSweep()
                    ? "the closest is "
                        + measure.phrase(outcome.mean(measure))
                        + " with "
                        + grid.name(outcome)
                    : "it is " + measure.phrase(outcome.mean(measure)))
        .orElse("the run gave no such figure");
  }

  private void trends() {
    boolean asked = !results.study().charts().isEmpty();
    int most = asked || results.goals().isEmpty() ? MAX_TRENDS : MAX_TRENDS_BESIDE_GOALS;
    List<Measure> told = new ArrayList<>();
    for (Measure measure : results.headlines()) {
      if (told.size() < most && (asked || isNews(measure, told))) {
        new Trend(results, measure)
            .sentence()
            .ifPresent(
                sentence -> {
                  List<Outcome> lacking =
                      results.where(outcome -> !outcome.failed() && !outcome.has(measure));
                  say(
                      sentence
                          + (lacking.isEmpty() ? "" : " There is no such figure" + where(lacking)));
                  told.add(measure);
                });
      }
    }
  }

  /** A figure is worth a sentence if it comes first, changes, or is what an event cost. */
  private boolean isNews(Measure measure, List<Measure> told) {
    if (told.stream()
        .anyMatch(
            other ->
                other.metric() == measure.metric() || (other.isLatency() && measure.isLatency()))) {
      return false;
    }
    return told.isEmpty()
        || measure.metric() == Metric.UNAVAILABLE_MS
        || measure.metric() == Metric.REBALANCE_MS
        || Span.of(results.outcomes(), measure).relativeWidth() >= Span.NOTABLE;
  }

  private void onePoint() {
    Outcome outcome = results.featured();
    Measure megabytes = results.steadyIfEvents(Measure.of(Metric.PRODUCED_MB_PER_S));
    Measure records = results.steadyIfEvents(Measure.of(Metric.PRODUCED_RECORDS_PER_S));
    Measure latency = results.steadyIfEvents(Measure.of(Metric.PRODUCE_LATENCY_P99_MS));
    if (outcome.mean(megabytes) > 0) {
      say(
          (megabytes.steady() ? "Before the first event, the" : "The")
              + " cluster takes "
              + megabytes.phrase(outcome.mean(megabytes))
              + " ("
              + records.phrase(outcome.mean(records))
              + ")"
              + (outcome.has(latency) && !outcome.overloaded()
                  ? ", and acknowledges 99% of records within "
                      + latency.phrase(outcome.mean(latency))
                  : ""));
    }
    List<String> effects =
        phrases(
            outcome,
            Metric.UNAVAILABLE_MS,
            Metric.FAILOVER_MS,
            Metric.REBALANCE_MS,
            Metric.UNOWNED_PARTITION_S);
    if (!effects.isEmpty()) {
      say(
          (results.scenarios().get(0).events().size() > 1 ? "At worst, " : "After the event, ")
              + Words.list(effects));
    }
    double actions = outcome.mean(Metric.SCALING_ACTIONS);
    if (actions > 0) {
      say(
          "Autoscaling makes "
              + Numbers.whole(actions)
              + (actions == 1 ? " change, " : " changes, ")
              + Numbers.whole(outcome.mean(Metric.SCALING_REVERSALS))
              + " of them reversing the one before");
    }
    List<String> rest =
        phrases(outcome, Metric.MAX_LAG_RECORDS, Metric.BROKER_HEAP_MB, Metric.MONTHLY_COST_USD);
    if (!rest.isEmpty()) {
      say(Words.capitalised(Words.list(rest)));
    }
  }

  private static List<String> phrases(Outcome outcome, Metric... metrics) {
    return Arrays.stream(metrics)
        .map(Measure::of)
        .filter(measure -> outcome.mean(measure) > 0)
        .map(measure -> "the " + measure.name() + " is " + measure.phrase(outcome.mean(measure)))
        .toList();
  }

  private void trouble() {
    List<Outcome> overloaded = results.where(Outcome::overloaded);
    if (isFlatOut()) {
      say("Producers send as fast as they can, so throughput is a ceiling");
    }
    if (!overloaded.isEmpty()) {
      boolean consumers = overloaded.stream().allMatch(Outcome::onlyConsumersLag);
      warn(
          (consumers ? "Consumers are overloaded" : "The cluster is overloaded")
              + where(overloaded)
              + (consumers ? ". Their lag" : ". A backlog")
              + " is still growing when the run ends, so the latency is not a steady figure");
    }
    List<Outcome> pastLimit = results.where(Outcome::pastLimit);
    if (!pastLimit.isEmpty()) {
      warn(
          "A broker is past its memory, open files or memory maps, and would fail"
              + where(pastLimit));
    }
    Measure lost = Measure.of(Metric.LOST_RECORDS);
    List<Outcome> losing = results.where(outcome -> outcome.mean(lost) > 0);
    if (!losing.isEmpty()) {
      warn(
          "Acknowledged records are lost ("
              + Span.of(losing, lost).phrase(lost)
              + ")"
              + where(losing));
    }
  }

  /** Explains the choice among goals, the onset of overload, or a ceiling's peak and collapse. */
  private void bottleneck() {
    Set<Outcome> points = new LinkedHashSet<>();
    if (!results.goals().isEmpty()) {
      points.add(results.featured());
    } else if (isFlatOut()) {
      points.addAll(peakAndCollapse());
    }
    if (!isFlatOut()) {
      results.where(Outcome::overloaded).stream().findFirst().ifPresent(points::add);
    }
    if (points.isEmpty()) {
      points.add(results.featured());
    }
    for (Outcome outcome : points) {
      if (!outcome.bottleneck().isEmpty()) {
        say(
            "Bottleneck"
                + (grid.isSweep() ? " with " + grid.name(outcome) : "")
                + " - "
                + outcome.bottleneck());
      }
    }
  }

  /**
   * The point of highest throughput, and the first further along the axis with under half of it.
   */
  private List<Outcome> peakAndCollapse() {
    Measure throughput = results.steadyIfEvents(Measure.of(Metric.PRODUCED_MB_PER_S));
    List<Outcome> measured = results.where(outcome -> outcome.has(throughput));
    if (measured.isEmpty() || !grid.isSweep()) {
      return List.of();
    }
    Dimension axis = grid.axis();
    Outcome peak =
        Collections.max(measured, Comparator.comparingDouble(outcome -> outcome.mean(throughput)));
    Optional<Outcome> collapse =
        measured.stream()
            .filter(
                outcome ->
                    axis.levelOf(outcome) > axis.levelOf(peak)
                        && outcome.mean(throughput) < peak.mean(throughput) / 2)
            .min(Comparator.comparingInt(axis::levelOf));
    return Stream.concat(Stream.of(peak), collapse.stream()).toList();
  }

  /** Whether every point has a producer with no limit on its rate. */
  private boolean isFlatOut() {
    return results.scenarios().stream()
        .allMatch(
            scenario ->
                scenario.producers().stream()
                    .anyMatch(producer -> Double.isInfinite(producer.rate().perSecondAt(0))));
  }

  private String where(List<Outcome> some) {
    return Region.where(results, some);
  }
}
