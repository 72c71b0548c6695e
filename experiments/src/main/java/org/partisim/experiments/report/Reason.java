package org.partisim.experiments.report;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.partisim.experiments.results.Breakdown;
import org.partisim.experiments.results.GoalCheck;
import org.partisim.experiments.results.Remark;
import org.partisim.experiments.results.Verdict;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Bottleneck;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.Scenario;

/**
 * One reason why a point fails, in words.
 *
 * @param kind the same for the same reason at another point: a {@link Breakdown}, a {@link Goal},
 *     or text for a failed simulation
 * @param one what one such point does, such as "is overloaded"
 * @param several what several do
 * @param sentences where it happens, and by how much
 * @param severity higher at a point that it strikes harder
 */
public record Reason(
    Object kind, String one, String several, List<String> sentences, double severity) {
  private static final int MOST_SENTENCES = 3;

  /** The goals that only repeat a breakdown. */
  private static final ImmutableMap<Metric, Breakdown> REPEATS =
      ImmutableMap.of(
          Metric.OVERLOADED,
          Breakdown.OVERLOADED,
          Metric.NEAR_CLIFF,
          Breakdown.NEAR_CLIFF,
          Metric.LIMIT_EXCEEDED,
          Breakdown.PAST_LIMIT,
          Metric.UNWRITABLE_PARTITIONS,
          Breakdown.CANNOT_WRITE,
          Metric.DISK_FULL_HOURS,
          Breakdown.DISK_FILLS);

  /** Everything that fails a point, breakdowns before goals. */
  public static List<Reason> of(Verdict verdict, List<Remark> remarks, Scenario scenario) {
    if (verdict.hasError()) {
      String sentence = Words.sentence("The simulation failed: " + verdict.error());
      return List.of(
          new Reason(
              "error", "could not be simulated", "could not be simulated", List.of(sentence), 0));
    }
    List<Reason> reasons = new ArrayList<>();
    verdict.breakdowns().forEach(breakdown -> reasons.add(of(breakdown, remarks)));
    for (GoalCheck check : told(verdict)) {
      reasons.add(of(check.goal(), GoalText.of(check, scenario), check.distance()));
    }
    return reasons;
  }

  /** A goal that is missed by some distance. */
  public static Reason of(Goal goal, String sentence, double distance) {
    String words = " the goal of " + GoalText.of(goal);
    return new Reason(goal, "misses" + words, "miss" + words, List.of(sentence), distance);
  }

  /** A resource that a run has shown to be nearly full. */
  public static Reason tooBusy(Bottleneck limit) {
    Notice notice = new Notice.Overloaded(limit.resource(), Math.min(limit.utilisation(), 1));
    return new Reason(
        Breakdown.OVERLOADED,
        "is too close to overload",
        "are too close to overload",
        List.of(Remark.of(notice).text()),
        limit.utilisation());
  }

  /** With the circumstances in front, such as "Without zone-1, ". */
  public Reason prefixed(String circumstances) {
    return new Reason(
        kind, one, several, List.of(circumstances + Words.continued(text())), severity);
  }

  /** The missed goals that say more than the verdict's breakdowns do. */
  static List<GoalCheck> told(Verdict verdict) {
    return verdict.missed().stream()
        .filter(
            check ->
                verdict.breakdowns().stream()
                    .noneMatch(kind -> kind == REPEATS.get(check.goal().path().metric())))
        .toList();
  }

  private static Reason of(Breakdown breakdown, List<Remark> remarks) {
    List<String> verbs =
        switch (breakdown) {
          case CANNOT_WRITE -> List.of("cannot take some writes", "cannot take some writes");
          case OVERLOADED -> List.of("is overloaded", "are overloaded");
          case NEAR_CLIFF ->
              List.of("would collapse after a stall", "would collapse after a stall");
          case PAST_LIMIT -> List.of("is past a broker's limit", "are past a broker's limit");
          case DISK_FILLS -> List.of("fills a disk", "fill a disk");
        };
    List<Remark> evidence =
        remarks.stream()
            .filter(breakdown::isShownBy)
            .sorted(Comparator.comparingDouble(remark -> -severityOf(remark)))
            .toList();
    List<String> texts = evidence.stream().map(Remark::text).distinct().toList();
    List<String> sentences = new ArrayList<>(texts.stream().limit(MOST_SENTENCES).toList());
    if (evidence.isEmpty()) {
      sentences.add("The cluster " + verbs.get(0) + ".");
    } else if (texts.size() > MOST_SENTENCES) {
      sentences.add(
          Numbers.whole(texts.size() - MOST_SENTENCES) + " more like these are in summary.csv.");
    }
    return new Reason(
        breakdown,
        verbs.get(0),
        verbs.get(1),
        sentences,
        evidence.isEmpty() ? 0 : severityOf(evidence.get(0)));
  }

  private static double severityOf(Remark remark) {
    Notice notice = remark.notice();
    if (notice instanceof Notice.DiskFills disk) {
      return -disk.hours();
    } else if (notice instanceof Notice.Overloaded overloaded) {
      return overloaded.load();
    } else if (notice instanceof Notice.BacklogGrows backlog) {
      return 1 / backlog.share();
    } else if (notice instanceof Notice.LimitExceeded limit) {
      return limit.needed() / limit.allowed();
    }
    return notice instanceof Notice.CannotWrite topic ? topic.partitions() : 0;
  }

  /** A verdict in a word or two, for a table. It is empty for a sound point without goals. */
  public static String status(Verdict verdict) {
    if (verdict.hasError()) {
      return "not simulated";
    }
    List<String> words = new ArrayList<>();
    for (Breakdown breakdown : verdict.breakdowns()) {
      words.add(
          switch (breakdown) {
            case CANNOT_WRITE -> "writes fail";
            case OVERLOADED -> "overloaded";
            case NEAR_CLIFF -> "near the cliff";
            case PAST_LIMIT -> "past a limit";
            case DISK_FILLS -> "disk fills";
          });
    }
    int missed = told(verdict).size();
    if (missed > 0) {
      words.add("misses " + Numbers.count(missed, "goal"));
    }
    return words.isEmpty() && !verdict.goals().isEmpty() ? "passes" : String.join(", ", words);
  }

  public String text() {
    return String.join(" ", sentences);
  }
}
