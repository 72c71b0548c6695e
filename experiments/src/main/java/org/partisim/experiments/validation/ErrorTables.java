package org.partisim.experiments.validation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.TextTable;
import org.partisim.experiments.validation.FigureKind.Family;

/** The error by kind of figure, with the fitted and the held-out cases apart. */
final class ErrorTables {
  private static final List<String> HEADINGS =
      List.of(
          "Figure",
          "Cases",
          ">Median error",
          ">Signed median",
          ">Too optimistic",
          ">Worst",
          ">Missed");

  private ErrorTables() {}

  /** For the README: only the kinds that are hard to predict, and the misses of all cases. */
  static List<String> headline(List<Prediction> predictions) {
    List<String> headings = new ArrayList<>(HEADINGS);
    headings.add(">Median error when held out");
    TextTable table = new TextTable(headings);
    Prediction.byKind(predictions)
        .forEach(
            (kind, cases) -> {
              if (kind.family == Family.DATA_PATH || kind.family == Family.OPERATIONS) {
                List<Prediction> heldOut = side(cases, false);
                List<String> cells = new ArrayList<>(row(kind.label(), cases, ""));
                cells.add(
                    heldOut.isEmpty()
                        ? "none held out"
                        : "%s, in %s"
                            .formatted(
                                ErrorSummary.size(ErrorSummary.of(heldOut).median()),
                                Numbers.count(heldOut.size(), "case")));
                table.add(cells);
              }
            });
    List<String> lines = new ArrayList<>(table.markdown());
    lines.addAll(List.of("", totals(predictions)));
    return lines;
  }

  static String totals(List<Prediction> predictions) {
    List<Prediction> measured = GroupScore.measured(predictions);
    long missed = GroupScore.missed(measured);
    String counts =
        "Missed: %s of %s, fitted ones included, and %s of %s."
            .formatted(
                missed,
                Numbers.count(measured.size(), "measurement"),
                GroupScore.missed(predictions) - missed,
                Numbers.count(predictions.size() - measured.size(), "known answer"));
    return counts
        + measured.stream()
            .max(Comparator.comparingDouble(Prediction::error))
            .map(
                worst ->
                    " The worst of all is %s, in %s."
                        .formatted(
                            ErrorSummary.signed(worst.signedError()),
                            FigureKind.of(worst.reference()).phrase()))
            .orElse("");
  }

  /** A heading and a table for each family that has cases. */
  static List<String> byKind(List<Prediction> predictions, boolean markdown) {
    Map<FigureKind, List<Prediction>> kinds = Prediction.byKind(predictions);
    List<String> lines = new ArrayList<>();
    for (Family family : kinds.keySet().stream().map(kind -> kind.family).distinct().toList()) {
      TextTable table = new TextTable(HEADINGS);
      kinds.forEach(
          (kind, cases) -> {
            if (kind.family == family) {
              addSides(table, kind, cases);
            }
          });
      lines.addAll(markdown ? List.of("### " + family.label, "") : List.of(family.label));
      lines.addAll(markdown ? table.markdown() : table.lines());
      lines.add("");
    }
    return lines;
  }

  private static void addSides(TextTable table, FigureKind kind, List<Prediction> cases) {
    String label = kind.label();
    for (List<Prediction> side : List.of(side(cases, false), side(cases, true))) {
      if (!side.isEmpty()) {
        table.add(row(label, side, side.get(0).isFitted() ? " fitted" : " held out"));
        label = "";
      }
    }
  }

  private static List<Prediction> side(List<Prediction> cases, boolean fitted) {
    return cases.stream().filter(each -> each.isFitted() == fitted).toList();
  }

  private static List<String> row(String label, List<Prediction> side, String role) {
    ErrorSummary summary = ErrorSummary.of(side);
    return List.of(
        label,
        summary.cases() + role,
        ErrorSummary.size(summary.median()),
        ErrorSummary.signed(summary.signedMedian()),
        String.valueOf(summary.optimistic()),
        ErrorSummary.signed(summary.worst()),
        String.valueOf(summary.missed()));
  }
}
