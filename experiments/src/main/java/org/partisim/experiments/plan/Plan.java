package org.partisim.experiments.plan;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.RangeSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.partisim.experiments.report.ErrorNotes;
import org.partisim.experiments.report.PointData;
import org.partisim.experiments.results.ResultFile;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.Answer;
import org.partisim.experiments.text.Listing;
import org.partisim.experiments.text.Statement;
import org.partisim.model.result.Metric;

/** What a search came to: its choices, the designs that failed, and all that is said about them. */
public final class Plan {
  /** The answer as {@code --format json} gives it. */
  record Data(
      boolean found,
      List<Statement> answer,
      List<PointData> choices,
      List<SavingData> savings,
      List<List<Integer>> partitionCounts,
      List<RejectionData> rejected) {}

  /** {@code set} are the settings that save, and {@code values} the cluster that goes with them. */
  record SavingData(
      String name, Map<String, String> set, Map<String, String> values, double monthlyCostUsd) {}

  record RejectionData(
      Map<String, String> values, double monthlyCostUsd, boolean simulated, String reason) {}

  private final List<String> paths;
  private final List<Trial> trials;

  /** The best first. */
  final List<Trial> choices;

  private final List<Statement> statements = new ArrayList<>();
  private final List<Savings.Saving> savings = new ArrayList<>();
  private final List<List<Integer>> counts = new ArrayList<>();
  private String rejectedTitle = "";
  private List<Trial> rejected = List.of();
  private int rejectedShown;

  /** {@code paths} are what the trials' values stand for. */
  Plan(List<String> paths, List<Trial> trials, List<Trial> choices) {
    this.paths = paths;
    this.trials = trials;
    this.choices = choices;
  }

  void say(Statement statement) {
    statements.add(statement);
  }

  void describeChoice() {
    statements.addAll(PlanText.of(choices.get(0)));
  }

  void saving(Savings.Saving saving) {
    savings.add(saving);
    say(PlanText.of(saving, choices.get(0)));
  }

  /** The partition counts that pass. */
  void counts(RangeSet<Integer> listed) {
    listed
        .asRanges()
        .forEach(range -> counts.add(List.of(range.lowerEndpoint(), range.upperEndpoint() - 1)));
  }

  /** The failures worth reading, the most telling first, of which the terminal shows a few. */
  void rejected(String title, List<Trial> failed, int shown) {
    rejectedTitle = title;
    rejected = failed;
    rejectedShown = shown;
  }

  public boolean hasChoice() {
    return !choices.isEmpty();
  }

  /** Why simulations failed, if any did. A better answer may lie among their designs. */
  public List<String> errors() {
    return trials.stream()
        .filter(trial -> trial.runs() != null)
        .map(trial -> trial.simulated().verdict().error())
        .filter(error -> !error.isEmpty())
        .distinct()
        .toList();
  }

  public Answer answer() {
    List<Listing> tables = new ArrayList<>();
    if (choices.size() > 1) {
      tables.add(PlanText.choices(choices));
    }
    tables.add(
        PlanText.rejections(
            rejectedTitle, rejected.subList(0, Math.min(rejected.size(), rejectedShown)), true));
    return new Answer(statements, tables);
  }

  Listing allRejections() {
    return PlanText.rejections(rejectedTitle, rejected, false);
  }

  public Object data() {
    return new Data(
        hasChoice(),
        statements,
        Lists.transform(
            choices,
            trial ->
                PointData.of(
                    paths,
                    trial.simulated().summary(),
                    trial.simulated().verdict(),
                    trial.simulated().text().scenario())),
        Lists.transform(
            savings,
            saving ->
                new SavingData(
                    saving.tweak().name(),
                    saving.tweak().values(),
                    saving.trial().design().values(),
                    saving.trial().cost())),
        counts,
        Lists.transform(
            rejected,
            trial ->
                new RejectionData(
                    trial.design().values(), trial.cost(), trial.runs() != null, trial.reason())));
  }

  /** The designs that were simulated in full, as rows of a summary. The choices come first. */
  String table() {
    StringBuilder table = new StringBuilder(ResultFile.SUMMARY.header(paths));
    Set<Supplier<Study>> written = new HashSet<>();
    for (Trial trial : Iterables.concat(choices, trials)) {
      if (trial.runs() != null && written.add(trial.design().study())) {
        table.append(trial.simulated().summary().row());
      }
    }
    return table.toString();
  }

  /** The first choice as a scenario, with the loss that it was tested against. */
  String choiceYaml() {
    Trial.Runs runs = choices.get(0).simulated();
    return runs.study()
        .with(List.of("replications=" + runs.summary().replications()), List.of())
        .toYaml();
  }

  /** How much of the dearest choice's bill a choice costs, as a percentage. */
  long share(Trial choice) {
    return Math.round(
        100
            * choice.cost()
            / Math.max(1, choices.stream().mapToDouble(Trial::cost).max().orElseThrow()));
  }

  Listing errorTable() {
    List<Metric> metrics = new ArrayList<>(List.of(Metric.MONTHLY_COST_USD, Metric.HEADROOM));
    choices.stream()
        .limit(1)
        .forEach(
            choice ->
                choice
                    .simulated()
                    .study()
                    .goals()
                    .forEach(goal -> metrics.add(goal.path().metric())));
    return new ErrorNotes(
            choices.stream().map(choice -> choice.simulated().text().scenario()).limit(1).toList())
        .table(metrics);
  }
}
