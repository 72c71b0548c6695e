package org.partisim.experiments.report;

import java.util.ArrayList;
import java.util.List;
import org.partisim.experiments.results.GoalCheck;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.ResultPath;
import org.partisim.experiments.scenario.Scope;
import org.partisim.experiments.text.Amounts;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Unit;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Scenario;

/** Puts goals, and how a point stands to them, into words. */
public final class GoalText {
  private static final int MOST_NAMED = 3;
  private static final int MOST_DIGITS = 6;

  private GoalText() {}

  /** "p99 end-to-end latency of group billing". */
  public static String figure(ResultPath path) {
    return path.metric().label() + (path.entry().isEmpty() ? "" : " of " + entry(path));
  }

  /** "Steady produce p99 of orders", for a table. */
  public static String heading(ResultPath path) {
    String heading =
        path.metric().heading() + (path.entry().isEmpty() ? "" : " of " + path.entry());
    Column.Phase phase = path.column().phase();
    return phase == Column.Phase.WHOLE
        ? heading
        : Words.capitalised(Names.of(phase)) + " " + Words.continued(heading);
  }

  private static String entry(ResultPath path) {
    return path.scope().noun() + " " + path.entry();
  }

  /** The span that a phase covers, where the run has events. */
  public static String phase(Column.Phase phase) {
    return switch (phase) {
      case WHOLE -> "over the whole run, events included";
      case STEADY -> "before the first event";
      case SETTLED -> "once the last event has settled";
    };
  }

  /** The span of a scenario that a column covers. It is empty for a figure without phases. */
  private static String phase(Column column, Scenario scenario) {
    if (column.metric().kind() != Metric.Kind.RATE) {
      return "";
    }
    List<EventSpec> events = scenario.events();
    if (events.isEmpty()) {
      return "after warm-up";
    }
    if (column.phase() == Column.Phase.WHOLE
        && events.stream().allMatch(event -> event.atNanos() < scenario.warmupNanos())) {
      return events.size() == 1 ? "after the event" : "after the events";
    }
    return phase(column.phase());
  }

  /** "p99 produce latency of at most 50 ms". */
  public static String of(Goal goal) {
    ResultPath path = goal.path();
    boolean none = goal.isMet(0) && !goal.isMet(Double.MIN_VALUE);
    String whose = path.entry().isEmpty() ? "" : " for " + entry(path);
    if (none && path.metric() == Metric.OVERLOADED) {
      return "no overload" + whose;
    }
    if (none && path.metric().label().startsWith("number of ")) {
      return path.metric().label().replace("number of", "no") + whose;
    }
    Column.Phase phase = path.column().phase();
    String limit = limit(goal);
    return path.metric().label()
        + (limit.matches("(below|above) .*") ? " " : " of ")
        + limit
        + whose
        + (phase == Column.Phase.WHOLE ? "" : " " + phase(phase));
  }

  /** "at most 50 ms". */
  private static String limit(Goal goal) {
    String amount = Amounts.exact(goal.path().metric().unit(), goal.limit());
    return switch (goal.comparison()) {
      case AT_MOST -> goal.limit() == 0 ? amount : "at most " + amount;
      case AT_LEAST -> "at least " + amount;
      case BELOW -> "below " + amount;
      case ABOVE -> "above " + amount;
      case EQUAL -> amount;
    };
  }

  /** The figure that was judged, with whose it is and which phase it covers, beside the goal. */
  public static String of(GoalCheck check, Scenario scenario) {
    Goal goal = check.goal();
    ResultPath path = check.judged().with(goal.path().column());
    if (!check.estimate().exists()) {
      return check.isMet()
          ? "No disk ever fills."
          : "There is no figure for the %s, because %s. The goal is %s."
              .formatted(figure(path), whyAbsent(path.column(), scenario), limit(goal));
    }
    String phase = phase(path.column(), scenario);
    return "The %s is %s%s, and the goal is %s.%s%s"
        .formatted(
            figure(path),
            value(check),
            phase.isEmpty() ? "" : " (" + phase + ")",
            limit(goal),
            others(path, check.alsoMissed()),
            check.isClose() ? " The runs vary by more than that difference." : "");
  }

  /** The figure alone, with enough digits to tell it from the limit. */
  public static String value(GoalCheck check) {
    Unit unit = check.goal().path().metric().unit();
    double mean = check.estimate().mean();
    double limit = check.goal().limit();
    if (!Amounts.phrase(unit, mean).equals(Amounts.phrase(unit, limit))) {
      return Amounts.phrase(unit, mean);
    }
    int digits = 3;
    while (digits < MOST_DIGITS
        && Numbers.significant(mean, digits) == Numbers.significant(limit, digits)) {
      digits++;
    }
    return Amounts.exact(unit, Numbers.significant(mean, digits));
  }

  /** Names only entries of the same kind, since a topic's readers share its figure. */
  private static String others(ResultPath told, List<ResultPath> all) {
    List<ResultPath> missed = all.stream().filter(path -> path.scope() == told.scope()).toList();
    if (missed.isEmpty()) {
      return "";
    }
    List<String> names =
        new ArrayList<>(missed.stream().limit(MOST_NAMED).map(GoalText::entry).toList());
    if (missed.size() > MOST_NAMED) {
      names.add(Numbers.whole(missed.size() - MOST_NAMED) + " more");
    }
    return " "
        + Words.capitalised(Words.list(names))
        + (missed.size() == 1 ? " misses" : " miss")
        + " it too.";
  }

  private static String whyAbsent(Column column, Scenario scenario) {
    if (column.metric().kind() == Metric.Kind.EVENT) {
      return scenario.events().isEmpty()
          ? "the scenario has no event"
          : "no event causes one, or it outlasts the run";
    }
    if (Scope.GROUP.has(column.metric()) && scenario.groups().isEmpty()) {
      return "the scenario has no group";
    }
    if (scenario.events().isEmpty() || column.phase() == Column.Phase.WHOLE) {
      return "the run measured none";
    }
    return column.phase() == Column.Phase.STEADY
        ? "nothing was measured between warm-up and the first event"
        : "the cluster had not settled when the run ended";
  }
}
