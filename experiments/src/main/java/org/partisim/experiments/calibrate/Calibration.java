package org.partisim.experiments.calibrate;

import com.google.common.math.Quantiles;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.partisim.experiments.text.Numbers;

/**
 * What a fit found, and how well it does.
 *
 * @param settled whether it stopped because another round wouldn't help
 */
public record Calibration(List<Estimate> estimates, List<Comparison> comparisons, boolean settled) {
  /** A figure less sure than this factor counts as undetermined. */
  private static final double WIDEST_SPREAD = 1.5;

  private static final double POOR_ERROR = 0.3;

  /**
   * A profile is worse than none with a median error above this, or with one figure off by this
   * factor.
   */
  private static final double BAD_ERROR = 0.5;

  private static final double BAD_FACTOR = 3;

  /**
   * One figure after the fit.
   *
   * @param hasSay whether the predictions change when it does
   * @param spread one standard deviation, as a factor
   * @param rivals figures whose change would make up for a change in this one
   */
  public record Estimate(
      Unknown unknown, double value, boolean hasSay, double spread, List<Unknown> rivals) {
    public boolean isDetermined() {
      return hasSay && spread <= WIDEST_SPREAD;
    }

    boolean isKept() {
      return !isDetermined() && value == unknown.start();
    }

    /** Its line in a profile file. */
    String line() {
      String origin =
          isKept()
              ? "kept: the measurements don't determine it"
              : isDetermined()
                  ? String.format(Locale.ROOT, "fitted, to within a factor of %.2f", spread)
                  : "fitted, but the measurements don't determine it";
      return ProfileText.line(unknown.figure(), value, origin);
    }

    private String warning() {
      String reason =
          rivals.isEmpty()
              ? "they depend on it too little, or are too far from the model"
              : "a change in "
                  + rivals.stream().map(Unknown::toString).collect(Collectors.joining(" or "))
                  + " would explain them as well";
      return "the measurements don't determine " + unknown + ": " + reason;
    }
  }

  /** A measurement with its prediction before and after the fit. */
  public record Comparison(Measurement measurement, double before, double after) {}

  /**
   * Errors are the larger of predicted and measured over the smaller, less 1. NaN if there is none.
   */
  static double medianError(DoubleStream logErrors) {
    double[] errors = logErrors.map(error -> Math.expm1(Math.abs(error))).toArray();
    return errors.length == 0 ? Double.NaN : Quantiles.median().compute(errors);
  }

  /** The median error of one of the predictions, over the held-out or the fitted measurements. */
  public double medianError(boolean heldOut, ToDoubleFunction<Comparison> prediction) {
    return medianError(
        those(heldOut)
            .mapToDouble(
                row -> Fit.logError(prediction.applyAsDouble(row), row.measurement.value())));
  }

  private Stream<Comparison> those(boolean heldOut) {
    return comparisons.stream().filter(row -> row.measurement.heldOut() == heldOut);
  }

  /** A sentence on the fitted measurements, and one on those held out. */
  public List<String> summary() {
    return Stream.of(false, true)
        .filter(heldOut -> those(heldOut).findAny().isPresent())
        .map(
            heldOut ->
                String.format(
                    Locale.ROOT,
                    "Median error on the measurements %s (%d): %.0f%%; before the fit, %.0f%%.",
                    heldOut ? "held out" : "fitted",
                    those(heldOut).count(),
                    100 * medianError(heldOut, Comparison::after),
                    100 * medianError(heldOut, Comparison::before)))
        .toList();
  }

  /** Why the profile should not be used, if the fit is bad. */
  public Optional<String> flaw() {
    for (boolean heldOut : List.of(false, true)) {
      // The tail of a real cluster has causes that no figure of a profile stands for.
      List<Comparison> judged =
          those(heldOut).filter(row -> !Measurement.isTail(row.measurement.metric())).toList();
      List<Comparison> rows = judged.isEmpty() && !heldOut ? those(false).toList() : judged;
      for (Comparison row : rows) {
        double error = Math.abs(Fit.logError(row.after, row.measurement.value()));
        if (error > Math.log(BAD_FACTOR)) {
          return Optional.of(
              "%s of %s is predicted as %s, and was measured as %s"
                  .formatted(
                      row.measurement.metric().column(),
                      row.measurement.label(),
                      rounded(row.after),
                      rounded(row.measurement.value())));
        }
      }
      double median =
          medianError(
              rows.stream().mapToDouble(row -> Fit.logError(row.after, row.measurement.value())));
      if (median > BAD_ERROR && (!heldOut || rows.size() > 2)) {
        return Optional.of(
            "the median error on the measurements %s is %s%%"
                .formatted(heldOut ? "held out" : "fitted", Numbers.whole(100 * median)));
      }
    }
    return Optional.empty();
  }

  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    String idle =
        estimates.stream()
            .filter(estimate -> !estimate.hasSay)
            .map(estimate -> estimate.unknown.toString())
            .collect(Collectors.joining(", "));
    if (!idle.isEmpty()) {
      warnings.add(
          "the measurements don't determine "
              + idle
              + ": a small change makes no difference to the predictions. If such a figure limits the real cluster, others have taken the blame");
    }
    estimates.stream()
        .filter(estimate -> estimate.hasSay && !estimate.isDetermined())
        .map(Estimate::warning)
        .forEach(warnings::add);
    if (those(true).findAny().isEmpty()) {
      warnings.add("no measurement was held out, so nothing shows that the profile predicts");
    }
    if (medianError(false, Comparison::after) > POOR_ERROR
        || medianError(true, Comparison::after) > POOR_ERROR) {
      warnings.add("the error is large; check that the scenario says what was measured");
    }
    if (!settled) {
      warnings.add("the fit was still improving; raise --iterations");
    }
    return warnings;
  }

  /** Every measurement against its prediction. */
  public void printTable(PrintWriter out) {
    String row = "%-8s  %-28s %10s %10s %10s %7s  %s%n";
    out.printf(row, "", "metric", "measured", "before", "after", "error", "from");
    for (Comparison comparison : comparisons) {
      Measurement measurement = comparison.measurement;
      out.printf(
          row,
          measurement.heldOut() ? "held out" : "fitted",
          measurement.metric().column(),
          rounded(measurement.value()),
          rounded(comparison.before),
          rounded(comparison.after),
          Double.isNaN(comparison.after)
              ? "-"
              : String.format(
                  Locale.ROOT, "%+.0f%%", 100 * (comparison.after / measurement.value() - 1)),
          measurement.label());
    }
  }

  private static String rounded(double value) {
    return Double.isFinite(value) ? Numbers.plain(value, 4) : "-";
  }
}
