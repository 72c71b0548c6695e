package org.partisim.experiments.plan;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.partisim.experiments.report.Caveats;
import org.partisim.experiments.report.GoalText;
import org.partisim.experiments.report.PointText;
import org.partisim.experiments.report.Reason;
import org.partisim.experiments.results.Breakdown;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.results.GoalCheck;
import org.partisim.experiments.text.Amounts;
import org.partisim.experiments.text.Listing;
import org.partisim.experiments.text.Listing.Cell;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Statement;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Unit;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventTarget;

/** What a plan says about its choices, or about why there are none. */
final class PlanText {
  private static final double THIN_HEADROOM = 0.2;

  private PlanText() {}

  /** The figures behind a choice. */
  static List<Statement> of(Trial choice) {
    Trial.Runs runs = choice.simulated();
    PointText text = runs.text();
    List<Statement> statements = new ArrayList<>();
    text.losses().ifPresent(statements::add);
    statements.add(Statement.plain(evidence(choice)));
    statements.addAll(text.goalsMet(runs.verdict()));
    PointText.traffic(text.scenario()).ifPresent(statements::add);
    statements.addAll(text.events());
    boolean thin =
        runs.summary().mean(Metric.HEADROOM) < THIN_HEADROOM
            && runs.study().goals().stream()
                .noneMatch(goal -> goal.path().metric() == Metric.HEADROOM);
    text.limit(remedy -> false)
        .map(
            limit ->
                limit + (thin ? " For more room, add a goal such as headroom: \">= 30%\"." : ""))
        .map(Statement::plain)
        .ifPresent(statements::add);
    text.bill().ifPresent(statements::add);
    statements.addAll(Caveats.ofPoint(runs.summary().remarks(), runs.verdict()));
    return Statement.worstFirst(statements);
  }

  private static String evidence(Trial choice) {
    EventTarget lost = choice.forecast().worst().target();
    Trial.Runs runs = choice.simulated();
    return "It keeps up in %s%s."
        .formatted(
            runs.brief() == 0
                ? "all " + runs.full() + " runs"
                : "a full run and " + runs.brief() + " short ones",
            lost.equals(EventTarget.CLUSTER) ? "" : " without " + lost + ", whose loss hurts most");
  }

  static Statement of(Savings.Saving saving, Trial choice) {
    Trial trial = saving.trial();
    return Statement.plain(
        "%s would cut the bill by %s, to %s a month%s, as a run confirms. %s"
            .formatted(
                saving.tweak().name(),
                Numbers.percent(1 - trial.cost() / choice.cost()),
                Amounts.dollars(trial.cost()),
                trial.design().values().equals(choice.design().values())
                    ? ""
                    : " on " + saving.cluster(),
                saving.tweak().how()));
  }

  /** What kept all of these trials from passing, as a sentence or two. */
  static String obstacle(List<Trial> trials) {
    List<Reason> common = common(trials);
    if (!common.isEmpty()) {
      return common.stream()
          .map(reason -> closest(trials, reason.kind()))
          .collect(Collectors.joining(" "));
    }
    // The designs that came furthest say most: those that work, or else those that were simulated.
    List<Trial> furthest =
        trials.stream()
            .filter(trial -> trial.works() && trial.forecast().objections().isEmpty())
            .toList();
    if (furthest.isEmpty()) {
      furthest = trials.stream().filter(trial -> trial.forecast().objections().isEmpty()).toList();
    }
    List<Trial> pool = furthest.isEmpty() ? trials : furthest;
    Map<Object, Long> counts =
        pool.stream()
            .flatMap(trial -> trial.objections().stream())
            .collect(
                Collectors.groupingBy(Reason::kind, LinkedHashMap::new, Collectors.counting()));
    return closest(pool, Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey());
  }

  private static List<Reason> common(List<Trial> trials) {
    return trials.get(0).objections().stream()
        .filter(
            first -> trials.stream().allMatch(trial -> trial.objection(first.kind()).isPresent()))
        .toList();
  }

  /** Whether they all fail for one reason, whatever else fails some of them. */
  static boolean sharesAReason(List<Trial> trials) {
    return !common(trials).isEmpty();
  }

  private static String closest(List<Trial> trials, Object kind) {
    List<Trial> struck =
        trials.stream().filter(trial -> trial.objection(kind).isPresent()).toList();
    Function<Trial, Reason> reason = trial -> trial.objection(kind).orElseThrow();
    Trial closest =
        Collections.min(
            struck,
            Comparator.comparingDouble((Trial trial) -> Csv.rounded(reason.apply(trial).severity()))
                .thenComparing(trial -> trial.runs() == null));
    boolean alike =
        struck.stream().map(reason).map(Reason::severity).map(Csv::rounded).distinct().count() == 1;
    return alike || kind == Breakdown.CANNOT_WRITE
        ? reason.apply(closest).text()
        : "The closest is %s. %s".formatted(closest.design().label(), reason.apply(closest).text());
  }

  /** What a search for the cheapest cluster chose among. */
  static String searched(SearchSpace space) {
    if (space.isOwn()) {
      return "The search covered the "
          + Numbers.count(space.designs().size(), "point")
          + " of the scenario's sweep.";
    }
    List<ClusterSpec> clusters =
        Lists.transform(space.designs(), design -> design.scenario().cluster());
    List<String> machines =
        clusters.stream().map(cluster -> cluster.hardware().name()).distinct().toList();
    IntSummaryStatistics brokers =
        clusters.stream().mapToInt(ClusterSpec::brokers).summaryStatistics();
    return "The search covered %s: %s%d brokers on %s%s. To search others, give the scenario a sweep."
        .formatted(
            Numbers.count(space.designs().size(), "design"),
            brokers.getMin() == brokers.getMax() ? "" : brokers.getMin() + " to ",
            brokers.getMax(),
            machines.size() == 1 ? machines.get(0) : machines.size() + " machines",
            space.designs().stream()
                        .map(design -> design.scenario().partitionCount())
                        .distinct()
                        .count()
                    > 1
                ? ", with up to four times the busiest topic's partitions"
                : "");
  }

  /** A row for each choice, with the figures that its goals are judged on. */
  static Listing choices(List<Trial> choices) {
    Listing table =
        new Listing("The best choices").textColumn("Cluster").amountColumn("A month", Unit.DOLLARS);
    table.numberColumn("Disk each", "").amountColumn("Headroom", Unit.SHARE);
    Predicate<GoalCheck> shown =
        check ->
            check.estimate().exists() && check.goal().path().metric().kind() == Metric.Kind.RATE;
    List<GoalCheck> first = choices.get(0).simulated().verdict().goals();
    first.stream()
        .filter(shown)
        .map(check -> check.goal().path())
        .forEach(path -> table.amountColumn(GoalText.heading(path), path.metric().unit()));
    for (Trial choice : choices) {
      Trial.Runs runs = choice.simulated();
      List<Cell> cells = new ArrayList<>(List.of(Cell.of(choice.design().label())));
      Stream.of(Metric.MONTHLY_COST_USD, Metric.DISK_SIZE_GB, Metric.HEADROOM)
          .forEach(metric -> cells.add(Cell.of(metric.unit(), runs.summary().mean(metric))));
      for (int goal = 0; goal < first.size(); goal++) {
        if (shown.test(first.get(goal))) {
          cells.add(
              Cell.of(
                  first.get(goal).judged().metric().unit(),
                  runs.verdict().goals().get(goal).estimate().mean()));
        }
      }
      table.row(cells);
    }
    return table;
  }

  /** A row for each of some failed designs. Neighbours that fail alike share one reason. */
  static Listing rejections(String title, List<Trial> failed, boolean brief) {
    Listing table = new Listing(title).textColumn("Design").amountColumn("A month", Unit.DOLLARS);
    table.textColumn("Judged by").textColumn("Why");
    String before = "";
    for (Trial trial : failed) {
      String reason = trial.reason();
      String basis =
          trial.runs() != null
              ? "runs"
              : trial.forecast().objections().isEmpty() ? "a short or related run" : "arithmetic";
      table.row(
          List.of(
              Cell.of(trial.design().label()),
              Cell.of(Unit.DOLLARS, trial.cost()),
              Cell.of(brief ? "" : basis),
              Cell.of(brief && reason.equals(before) ? "The same." : reason)));
      before = reason;
    }
    return table;
  }
}
