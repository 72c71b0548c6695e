package org.partisim.experiments.validation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.TextTable;

/** Predicted against measured, as tables. */
public final class ValidationTables {
  private ValidationTables() {}

  /** For a terminal: each group's cases, the error by kind of figure, and the groups' verdicts. */
  public static List<String> text(List<GroupScore> scores) {
    List<String> lines = new ArrayList<>();
    for (GroupScore score : scores) {
      lines.add("Group " + score.group());
      lines.addAll(cases(score.predictions()).lines());
      lines.add("");
    }
    lines.addAll(ErrorTables.byKind(predictions(scores), false));
    lines.addAll(summary(scores).lines());
    lines.addAll(List.of("", ErrorTables.totals(predictions(scores))));
    return lines;
  }

  /** For a page: the error by kind of figure and by group, then the cases that are missed. */
  public static List<String> markdown(List<GroupScore> scores) {
    List<Prediction> all = predictions(scores);
    List<String> lines = new ArrayList<>(List.of(ErrorTables.totals(all), ""));
    lines.addAll(ErrorTables.byKind(all, true));
    lines.addAll(List.of("### By group", ""));
    lines.addAll(worstMetrics(scores).markdown());
    List<Prediction> missed = all.stream().filter(each -> !each.holds()).toList();
    if (!missed.isEmpty()) {
      lines.addAll(List.of("", "### The misses", ""));
      lines.addAll(misses(missed).markdown());
    }
    return lines;
  }

  private static TextTable misses(List<Prediction> missed) {
    Map<List<String>, String> reasons = Misses.reasons();
    TextTable table =
        new TextTable(List.of("Case", "Metric", ">Predicted", ">Measured", ">Error", "Why"));
    for (Prediction each : missed) {
      List<String> cells = new ArrayList<>(List.of(describe(each)));
      cells.addAll(figures(each));
      cells.add(reasons.getOrDefault(Misses.key(each.reference()), "Not looked into yet."));
      table.add(cells);
    }
    return table;
  }

  private static List<Prediction> predictions(List<GroupScore> scores) {
    return scores.stream().flatMap(score -> score.predictions().stream()).toList();
  }

  public static String csv(List<Prediction> predictions) {
    Csv csv = new Csv();
    csv.texts(
            List.of(
                "group",
                "scenario",
                "set",
                "metric",
                "predicted",
                "measured",
                "low",
                "high",
                "signed_error",
                "holds",
                "role",
                "source",
                "failure"))
        .endRow();
    for (Prediction each : predictions) {
      ReferenceCase reference = each.reference();
      csv.texts(
          List.of(
              reference.group(),
              reference.scenario(),
              String.join(";", reference.sets()),
              reference.metric()));
      csv.number(each.value())
          .number(reference.measured())
          .number(reference.low())
          .number(reference.high())
          .number(reference.isMeasured() ? each.signedError() : Double.NaN);
      csv.texts(
              List.of(
                  each.holds() ? "yes" : "no",
                  reference.role().key(),
                  reference.source(),
                  each.failure()))
          .endRow();
    }
    return csv.toString();
  }

  private static TextTable cases(List<Prediction> predictions) {
    TextTable table =
        new TextTable(
            List.of("Metric", ">Predicted", ">Measured", ">Error", "Role", "Holds", "Case"));
    for (Prediction each : predictions) {
      List<String> cells = new ArrayList<>(figures(each));
      cells.addAll(
          List.of(each.reference().role().key(), each.holds() ? "yes" : "MISS", describe(each)));
      table.add(cells);
    }
    return table;
  }

  /** The metric, the prediction, the measurement and the error. */
  private static List<String> figures(Prediction each) {
    ReferenceCase reference = each.reference();
    return List.of(
        reference.metric(),
        Double.isNaN(each.value()) ? "none" : Numbers.whole(each.value()),
        reference.isMeasured() ? Numbers.whole(reference.measured()) : bounds(reference),
        reference.isMeasured() ? ErrorSummary.signed(each.signedError()) : "");
  }

  private static String describe(Prediction each) {
    return describe(each.reference())
        + (each.failure().isEmpty() ? "" : " (" + each.failure() + ")");
  }

  /** The scenario and its changes, without the part of each path that only says where it sits. */
  private static String describe(ReferenceCase reference) {
    return Stream.concat(
            Stream.of(reference.scenario()),
            reference.sets().stream()
                .map(
                    set ->
                        set.replaceFirst(
                            "^(cluster|(topics|producers|groups|events)\\.\\w+)\\.(config\\.)?",
                            "")))
        .collect(Collectors.joining(" "));
  }

  private static String bounds(ReferenceCase known) {
    if (known.low() == known.high()) {
      return Numbers.whole(known.low());
    }
    return Numbers.whole(known.low())
        + (Double.isInfinite(known.high()) ? " or more" : " to " + Numbers.whole(known.high()));
  }

  private static TextTable summary(List<GroupScore> scores) {
    TextTable table =
        new TextTable(
            List.of("Group", "Passes", "Metric", ">Cases", ">Missed", ">Median error", ">Limit"));
    for (GroupScore score : scores) {
      List<String> lead = List.of(score.group(), score.passes() ? "yes" : "NO");
      for (GroupScore.MetricScore metric : score.metrics()) {
        table.add(
            summaryRow(
                lead,
                metric.metric(),
                metric.predictions(),
                ErrorSummary.size(metric.medianError()),
                ErrorSummary.size(metric.limit())));
        lead = List.of("", "");
      }
      List<Prediction> known =
          score.predictions().stream().filter(each -> !each.reference().isMeasured()).toList();
      if (!known.isEmpty()) {
        table.add(summaryRow(lead, "known answers", known, "", ""));
      }
    }
    return table;
  }

  private static List<String> summaryRow(
      List<String> lead, String metric, List<Prediction> cases, String median, String limit) {
    return List.of(
        lead.get(0),
        lead.get(1),
        metric,
        String.valueOf(cases.size()),
        String.valueOf(GroupScore.missed(cases)),
        median,
        limit);
  }

  private static TextTable worstMetrics(List<GroupScore> scores) {
    TextTable table =
        new TextTable(List.of("Group", ">Cases", ">Missed", "Worst metric", ">Its median error"));
    for (GroupScore score : scores) {
      Optional<GroupScore.MetricScore> worst =
          score.metrics().stream()
              .max(Comparator.comparingDouble(GroupScore.MetricScore::medianError));
      table.add(
          List.of(
              score.group(),
              String.valueOf(score.predictions().size()),
              String.valueOf(GroupScore.missed(score.predictions())),
              worst.map(GroupScore.MetricScore::metric).orElse("known answers only"),
              worst.map(metric -> ErrorSummary.size(metric.medianError())).orElse("")));
    }
    return table;
  }
}
