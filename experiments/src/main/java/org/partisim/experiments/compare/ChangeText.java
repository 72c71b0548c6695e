package org.partisim.experiments.compare;

import java.util.List;
import org.partisim.experiments.report.GoalText;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.ResultPath;
import org.partisim.experiments.text.Amounts;
import org.partisim.experiments.text.Listing.Cell;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Unit;

/** Puts a change into words. */
final class ChangeText {
  private ChangeText() {}

  /** "p99 produce latency of topic orders, before the first event". */
  static String name(ResultPath path) {
    Column.Phase phase = path.column().phase();
    return GoalText.figure(path) + (phase == Column.Phase.WHOLE ? "" : " " + GoalText.phase(phase));
  }

  private static String amount(Change change, double value) {
    Unit unit = change.metric().unit();
    return unit == Unit.SHARE
        ? Numbers.rough(100 * value) + " points"
        : Amounts.phrase(unit, value);
  }

  private static String both(Change change) {
    Unit unit = change.metric().unit();
    return Amounts.phrase(unit, change.b()) + " against " + Amounts.phrase(unit, change.a());
  }

  /**
   * "B costs 40% less ($600 against $1,000 a month)", or "its headroom is 5 points lower (...)".
   */
  static String clause(Change change) {
    boolean higher = change.difference().mean() > 0;
    if (change.metric() == Metric.MONTHLY_COST_USD && Double.isFinite(change.relative())) {
      return "B costs %s %s (%s a month)"
          .formatted(
              Numbers.percent(Math.abs(change.relative())), higher ? "more" : "less", both(change));
    }
    return "its %s is %s %s (%s)"
        .formatted(
            name(change.path()),
            amount(change, Math.abs(change.difference().mean())),
            higher ? "higher" : "lower",
            both(change));
  }

  static String of(ChangeLimit.Check check) {
    Change change = check.change();
    String name = name(change.path().with(check.limit().path().column()));
    String limit = "the limit is " + check.limit().words();
    if (!change.difference().exists()) {
      return check.isMet()
          ? "No disk of B ever fills."
          : "%s has no figure for the %s, so the limit on it is not met."
              .formatted(
                  change.exists() ? Double.isNaN(change.a()) ? "A" : "B" : "Either design", name);
    }
    String by =
        check.limit().relative() && Double.isFinite(change.relative())
            ? Numbers.rounded(100 * Math.abs(change.relative())) + "%"
            : amount(change, Math.abs(change.difference().mean()));
    return "The %s is %s in B (%s), and %s.%s"
        .formatted(
            name,
            change.worsening() == 0
                ? "the same"
                : by + (change.worsening() > 0 ? " worse" : " better"),
            both(change),
            limit,
            !check.isMet() && change.effect() == Change.Effect.WITHIN_NOISE
                ? " That change is within noise, so more replications may clear it."
                : "");
  }

  static List<Cell> cells(Change change) {
    Unit unit = change.metric().unit();
    double by = change.difference().mean();
    double halfWidth = change.difference().halfWidth();
    String sign = by < 0 ? "-" : "+";
    double relative = change.relative();
    return List.of(
        Cell.of(Words.capitalised(name(change.path()))),
        Cell.of(unit, change.a()),
        Cell.of(unit, change.b()),
        new Cell(
            Double.isFinite(relative)
                ? sign
                    + Numbers.percent(Math.abs(relative))
                    + (change.relativeMargin() > 0
                        ? " ± " + Numbers.percent(change.relativeMargin())
                        : "")
                : "",
            100 * relative),
        new Cell(
            Double.isNaN(by)
                ? ""
                : sign
                    + amount(change, Math.abs(by))
                    + (halfWidth > 0 && change.a() == 0
                        ? " ± " + amount(change, Numbers.significant(halfWidth, 2))
                        : ""),
            unit == Unit.SHARE ? 100 * by : by),
        Cell.of(change.effect().words));
  }
}
