package org.partisim.experiments.report;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.partisim.experiments.text.Listing;
import org.partisim.experiments.text.Words;
import org.partisim.experiments.validation.ErrorSummary;
import org.partisim.experiments.validation.ExpectedError;
import org.partisim.experiments.validation.FigureKind;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Unit;
import org.partisim.model.spec.Scenario;

/** Says how far each figure has been from real clusters, as validation last found it. */
public final class ErrorNotes {
  private final FigureKind outage;

  /** An outage that a timer decides is far easier to predict than that of a shutdown or a move. */
  public ErrorNotes(List<Scenario> scenarios) {
    boolean untimed =
        scenarios.stream().anyMatch(each -> !each.events().isEmpty() && !FigureKind.hasFault(each));
    outage = untimed ? FigureKind.LONGEST_WRITE : FigureKind.LONGEST_WRITE_AFTER_FAULT;
  }

  /** That of the metric, or of the measured kind of figure that it follows from. */
  private Optional<ExpectedError> errorOf(Metric metric) {
    return switch (metric) {
      case HEADROOM, PRODUCED_MB_PER_S -> ExpectedError.of(FigureKind.PEAK_THROUGHPUT);
      case END_TO_END_LATENCY_P99_MS -> ExpectedError.of(FigureKind.P99_LATENCY);
      case END_TO_END_LATENCY_MEAN_MS -> ExpectedError.of(FigureKind.MEAN_LATENCY);
      case UNAVAILABLE_MS -> ExpectedError.of(outage);
      default -> ExpectedError.of(metric);
    };
  }

  private static boolean isArithmetic(Metric metric) {
    return metric.unit() == Unit.DOLLARS || metric.unit() == Unit.GIGABYTES;
  }

  /** A rate is only as uncertain as the peak is where the cluster runs at its peak. */
  private static boolean followsTheLoad(Metric metric, boolean saturated) {
    return !saturated
        && (metric == Metric.PRODUCED_MB_PER_S
            || metric == Metric.PRODUCED_RECORDS_PER_S
            || metric == Metric.CONSUMED_RECORDS_PER_S);
  }

  /** A few words to stand beside a figure. */
  String brief(Metric metric, boolean saturated) {
    if (isArithmetic(metric)) {
      return metric.unit() == Unit.DOLLARS ? "arithmetic on list prices" : "arithmetic";
    }
    if (followsTheLoad(metric, saturated)) {
      return "follows the stated load";
    }
    return errorOf(metric)
        .map(
            error ->
                "model error: typically %s, at worst %s"
                    .formatted(
                        ErrorSummary.size(error.typical().median()),
                        ErrorSummary.size(error.worst())))
        .orElse("model error not measured");
  }

  /** One sentence on the kinds of figure that these metrics are. */
  public Optional<String> sentence(List<Metric> metrics) {
    List<String> parts =
        metrics.stream()
            .filter(metric -> metric != Metric.BROKER_HEAP_MB)
            .flatMap(metric -> errorOf(metric).stream())
            .distinct()
            .limit(3)
            .map(
                error ->
                    "%s on %s (at worst %s)"
                        .formatted(
                            ErrorSummary.size(error.typical().median()),
                            error.kind().phrase(),
                            ErrorSummary.signed(error.worst())))
            .toList();
    return parts.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Against real clusters, the model is typically off by " + Words.list(parts) + ".");
  }

  /** A row for each metric. */
  public Listing table(List<Metric> metrics) {
    Listing table =
        new Listing("The error to expect")
            .textColumn("Figure")
            .textColumn("Judged by")
            .textColumn("Typical error")
            .textColumn("Typical direction")
            .textColumn("Worst case")
            .textColumn("Real cases");
    for (Metric metric : new LinkedHashSet<>(metrics)) {
      String name = Words.capitalised(metric.label());
      errorOf(metric)
          .ifPresentOrElse(
              error ->
                  table.row(
                      name,
                      error.kind().label(),
                      ErrorSummary.size(error.typical().median()),
                      ErrorSummary.signed(error.typical().signedMedian()),
                      ErrorSummary.signed(error.worst()),
                      error.typical().cases()
                          + (error.heldOut() ? ", held out of fits" : ", fitted ones included")),
              () -> table.row(name, Words.capitalised(brief(metric, true)), "", "", "", ""));
    }
    table.note(
        "The error of peak throughput applies to headroom, and to a cluster that is saturated.");
    table.note(
        "The model was built with these cases in view, so expect more error on a cluster unlike them.");
    return table;
  }
}
