package org.partisim.experiments.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.results.Remark;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.Point;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Words;
import org.partisim.model.capacity.Bill;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Scenario;

/** What a plan says about the point it chose, or about why there is none. */
final class Explanation {
  private static final double THIN_HEADROOM = 0.2;

  private Explanation() {}

  /** The figures behind a choice, indented. */
  static List<String> of(Trial choice, List<Goal> goals) {
    PointSummary summary = choice.summary();
    List<String> lines = new ArrayList<>();
    lines.addAll(entry("Cost", cost(choice.point().scenario())));
    double headroom = summary.mean(Metric.HEADROOM);
    if (!Double.isNaN(headroom)) {
      String advice =
          headroom < THIN_HEADROOM ? "; for more, add a goal such as headroom: \">= 0.3\"" : "";
      lines.addAll(entry("Headroom", Math.round(headroom * 100) + "%" + advice));
    }
    lines.addAll(entry("Bottleneck", summary.bottleneckText()));
    double hoursToFill = summary.mean(Metric.DISK_FULL_HOURS);
    if (hoursToFill >= 0) {
      lines.addAll(entry("Warning", diskWarning(hoursToFill, summary.mean(Metric.DISK_NEEDED_GB))));
    }
    double outage = summary.mean(Metric.UNAVAILABLE_MS);
    if (outage > 0) {
      lines.addAll(
          entry(
              "Outage", "some writes wait " + Numbers.whole(outage / 1000) + " s after the fault"));
    }
    double offline = summary.mean(Metric.OFFLINE_PARTITIONS);
    if (offline > 0) {
      lines.addAll(
          entry(
              "Warning",
              "partitions left without a leader: "
                  + Numbers.whole(offline)
                  + "; more replicas would prevent that"));
    } else if (summary.mean(Metric.LEADERS_MOVED) == 0 && summary.mean(Metric.DETECTION_MS) >= 0) {
      lines.addAll(
          entry(
              "Warning",
              "the fault moved no leader, so it was milder than another broker's would be"));
    }
    goals.forEach(
        goal ->
            lines.addAll(
                entry("Goal met", goal + " with " + choice.figure(goal) + doubt(choice, goal))));
    lines.addAll(
        entry("Confirmed", "on " + summary.replications() + " replications, none overloaded"));
    // That a lost broker's replicas stay missing is no news, and the disk has its warning above.
    summary.remarks().stream()
        .map(Remark::text)
        .filter(notice -> !notice.startsWith(Metric.UNDER_REPLICATED_MS.column()))
        .filter(notice -> !notice.contains(Metric.DISK_FULL_HOURS.column()))
        .forEach(notice -> lines.addAll(entry("Note", notice)));
    return lines;
  }

  private static String diskWarning(double hoursToFill, double neededGb) {
    return "a disk is full after "
        + Numbers.duration(hoursToFill * 3_600_000)
        + (neededGb > 0
            ? ", as retention needs " + Numbers.whole(neededGb) + " GB on the fullest broker"
            : "")
        + ". The cost leaves that space out: set retention.ms or cluster.hardware.disk-size.";
  }

  /** Traffic often costs more than machines, and no choice of machine changes it. */
  private static String cost(Scenario scenario) {
    double total = Bill.estimate(scenario).total();
    double traffic =
        Bill.estimate(scenario).items().entrySet().stream()
            .filter(item -> item.getKey().name().startsWith("CROSS_ZONE"))
            .mapToDouble(Map.Entry::getValue)
            .sum();
    return "$"
        + Numbers.whole(total)
        + " a month"
        + (traffic >= 1
            ? ", of which $" + Numbers.whole(traffic) + " is traffic between zones"
            : "");
  }

  private static String doubt(Trial choice, Goal goal) {
    double halfWidth = choice.summary().estimate(goal.path()).halfWidth();
    return halfWidth > Math.abs(choice.value(goal) - goal.limit())
        ? "; the limit is within that interval, so raise replications to be sure"
        : "";
  }

  private static List<String> entry(String heading, String text) {
    return Words.paragraph(String.format(Locale.ROOT, "  %-11s ", heading), text);
  }

  /** What kept all of these trials from passing, as a sentence or two. */
  static String obstacle(List<Trial> trials, List<Goal> goals, Function<Point, String> label) {
    List<Trial> working = trials.stream().filter(Trial::works).toList();
    List<Trial> pool =
        working.isEmpty() ? trials.stream().filter(trial -> !trial.hasError()).toList() : working;
    List<String> sentences = new ArrayList<>();
    if (working.isEmpty()) {
      sentences.add(
          trials.isEmpty()
              ? "Every point fails on arithmetic alone."
              : pool.isEmpty() ? "Every simulation failed." : "No point carries the load.");
    }
    for (Goal goal : goals) {
      if (!pool.isEmpty() && pool.stream().allMatch(trial -> trial.missed().contains(goal))) {
        Trial closest =
            Collections.min(
                pool,
                Comparator.comparingDouble(trial -> Math.abs(trial.value(goal) - goal.limit())));
        sentences.add(
            "The goal "
                + goal
                + " is in the way: "
                + (Double.isNaN(closest.value(goal))
                    ? "no run has a value for it, because it doesn't apply or its event outlasts the run."
                    : "the closest is "
                        + closest.figure(goal)
                        + ", at "
                        + label.apply(closest.point())
                        + "."));
      }
    }
    if (sentences.isEmpty()) {
      Trial closest =
          Collections.min(working, Comparator.comparingInt(trial -> trial.missed().size()));
      sentences.add(
          "Each goal is met somewhere, but never all at once: "
              + label.apply(closest.point())
              + " "
              + closest.reason()
              + ".");
    }
    return String.join(" ", sentences);
  }
}
