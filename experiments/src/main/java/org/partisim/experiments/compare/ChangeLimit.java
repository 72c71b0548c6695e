package org.partisim.experiments.compare;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.results.GoalCheck;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.ResultPath;
import org.partisim.experiments.scenario.Scope;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.experiments.text.Amounts;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Unit;

/**
 * How much worse a figure may be in B than in A.
 *
 * @param amount a share of A's figure if {@code relative}, and else in the column's unit
 */
public record ChangeLimit(ResultPath path, double amount, boolean relative) {
  private static final Pattern FORM = Pattern.compile("(.+?)\\s*<?=\\s*\\+?([^=]+)");

  /**
   * Reads {@code COLUMN=10%} or {@code COLUMN=5ms}.
   *
   * @throws BadInputException if it is neither
   */
  public static ChangeLimit parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    try {
      checkArgument(parts.matches(), "expected COLUMN=AMOUNT, such as produce_latency_p99_ms=10%");
      ResultPath path = ResultPath.parse(parts.group(1));
      boolean relative = parts.group(2).endsWith("%");
      Optional<Double> amount =
          relative ? Types.share(parts.group(2)) : path.amount(parts.group(2));
      checkArgument(
          amount.isPresent() && amount.get() >= 0,
          "expected how much worse it may be, such as 10% or 5ms");
      return new ChangeLimit(path, amount.get(), relative);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("--limit " + Field.quote(text) + ": " + e.getMessage(), e);
    }
  }

  /** The limit held against a pair of points. */
  record Check(ChangeLimit limit, Change change) {
    /** A figure that is missing meets no limit, except for a disk that never fills. */
    boolean isMet() {
      if (change.metric() == Metric.DISK_FULL_HOURS && Double.isNaN(change.b())) {
        return true;
      }
      return excess() <= 0;
    }

    /** How far beyond the limit the change is, as a share of the figure. */
    private double excess() {
      double allowed = limit.relative ? limit.amount * Math.abs(change.a()) : limit.amount;
      double beyond = Csv.rounded(change.worsening()) - Csv.rounded(allowed);
      return beyond == 0 ? 0 : beyond / Math.max(Math.abs(change.a()), Math.abs(change.b()));
    }
  }

  /**
   * As with goals, a limit on a plain latency holds for each topic and group, on the whole wait.
   */
  Check check(PointSummary a, PointSummary b) {
    ResultPath whole =
        GoalCheck.wholeWait(path, a).equals(path) ? path : GoalCheck.wholeWait(path, b);
    List<ResultPath> paths = new ArrayList<>(List.of(whole));
    if (path.scope() == Scope.CLUSTER && path.column().isLatency()) {
      GoalCheck.eachEntry(whole, a).stream()
          .filter(each -> b.estimate(each).exists())
          .forEach(paths::add);
    }
    return Collections.max(
        Lists.transform(paths, each -> new Check(this, Change.of(each, a, b))),
        Comparator.comparingDouble(Check::excess));
  }

  /** "10% worse". */
  String words() {
    return amount == 0
        ? "no worse"
        : "at most "
            + (relative
                ? Amounts.exact(Unit.SHARE, amount)
                : Amounts.exact(path.metric().unit(), amount))
            + " worse";
  }
}
