package org.partisim.experiments.validation;

import com.google.common.math.Quantiles;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.TextTable;

/** Predicted against measured, as tables. */
public final class ValidationTables {
  private ValidationTables() {}

  /** For a terminal: each group's cases, then the summary. */
  public static List<String> text(List<GroupScore> scores) {
    List<String> lines = new ArrayList<>();
    for (GroupScore score : scores) {
      lines.add("Group " + score.group());
      lines.addAll(cases(score).lines());
      lines.add("");
    }
    lines.addAll(summary(scores).lines());
    lines.add("");
    lines.add(headline(scores));
    return lines;
  }

  /** For a page: the summary, then each group's cases. */
  public static List<String> markdown(List<GroupScore> scores) {
    List<String> lines = new ArrayList<>(List.of(headline(scores), ""));
    lines.addAll(summary(scores).markdown());
    for (GroupScore score : scores) {
      lines.addAll(List.of("", "### " + score.group(), ""));
      lines.addAll(cases(score).markdown());
    }
    return lines;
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
                "error",
                "holds",
                "fitted",
                "source"))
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
          .number(each.error());
      csv.texts(List.of(yesOrNo(each.holds()), yesOrNo(reference.fitted()), reference.source()))
          .endRow();
    }
    return csv.toString();
  }

  private static TextTable cases(GroupScore score) {
    TextTable table =
        new TextTable(
            List.of("metric", ">predicted", ">measured", ">error", "fitted", "holds", "case"));
    for (Prediction each : score.predictions()) {
      ReferenceCase reference = each.reference();
      table.add(
          List.of(
              reference.metric(),
              Double.isNaN(each.value()) ? "none" : Numbers.whole(each.value()),
              reference.isMeasured() ? Numbers.whole(reference.measured()) : bounds(reference),
              reference.isMeasured() ? percent(each.error()) : "",
              yesOrNo(reference.fitted()),
              each.holds() ? "yes" : "MISS",
              describe(reference) + (each.failure().isEmpty() ? "" : " (" + each.failure() + ")")));
    }
    return table;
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
            List.of(
                "group",
                "passes",
                "metric",
                ">cases",
                ">fitted",
                ">missed",
                ">median error",
                ">limit"));
    for (GroupScore score : scores) {
      List<String> lead = List.of(score.group(), score.passes() ? "yes" : "NO");
      for (GroupScore.MetricScore metric : score.metrics()) {
        table.add(
            summaryRow(
                lead,
                metric.metric(),
                metric.predictions(),
                percent(metric.medianError()),
                percent(metric.limit())));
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
    long fitted = cases.stream().filter(each -> each.reference().fitted()).count();
    return List.of(
        lead.get(0),
        lead.get(1),
        metric,
        String.valueOf(cases.size()),
        String.valueOf(fitted),
        String.valueOf(GroupScore.missed(cases)),
        median,
        limit);
  }

  private static String headline(List<GroupScore> scores) {
    List<Prediction> all = scores.stream().flatMap(score -> score.predictions().stream()).toList();
    StringBuilder text = new StringBuilder();
    for (boolean fitted : List.of(false, true)) {
      List<Double> errors =
          GroupScore.measured(all).stream()
              .filter(each -> each.reference().fitted() == fitted)
              .map(Prediction::error)
              .toList();
      if (!errors.isEmpty()) {
        text.append("The median error is ").append(percent(Quantiles.median().compute(errors)));
        text.append(" over ")
            .append(errors.size())
            .append(
                fitted ? " measurements used in fitting. " : " measurements not used in fitting. ");
      }
    }
    return text + "Missed: " + GroupScore.missed(all) + " of " + all.size() + " cases.";
  }

  private static String percent(double fraction) {
    return Double.isFinite(fraction) ? Math.round(fraction * 100) + "%" : "infinite";
  }

  private static String yesOrNo(boolean value) {
    return value ? "yes" : "no";
  }
}
