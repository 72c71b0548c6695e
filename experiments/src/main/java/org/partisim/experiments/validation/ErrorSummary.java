package org.partisim.experiments.validation;

import com.google.common.math.Quantiles;
import java.util.Comparator;
import java.util.List;
import org.partisim.experiments.text.Numbers;

/**
 * How far the predictions for some measured cases are off. Errors are fractions, as {@link
 * ReferenceCase#error} defines them. A signed one is positive where the prediction is too high.
 *
 * @param optimistic the cases that err on the side that makes users buy too little
 * @param worst the largest error, with its sign; infinite if a run gave no figure
 * @param missed the cases that are more than twice outside the real trials
 */
public record ErrorSummary(
    int cases, double median, double signedMedian, int optimistic, double worst, int missed) {

  /** Sums up at least one prediction. */
  static ErrorSummary of(List<Prediction> measured) {
    List<Double> signed = measured.stream().map(Prediction::signedError).toList();
    return new ErrorSummary(
        measured.size(),
        Quantiles.median().compute(measured.stream().map(Prediction::error).toList()),
        Quantiles.median().compute(signed),
        (int) measured.stream().filter(Prediction::isOptimistic).count(),
        signed.stream().max(Comparator.comparingDouble(Math::abs)).orElseThrow(),
        (int) GroupScore.missed(measured));
  }

  /** An error as "14%", or as "3.2 times" once a percentage would be hard to read. */
  public static String size(double error) {
    if (!Double.isFinite(error)) {
      return "infinite";
    }
    double size = Math.abs(error);
    return size < 1 ? Math.round(size * 100) + "%" : Numbers.rough(size + 1) + " times";
  }

  /** A signed error as "14% high" or "3.2 times low". */
  public static String signed(double error) {
    String size = size(error);
    return size.equals("0%") || !Double.isFinite(error)
        ? size
        : size + (error > 0 ? " high" : " low");
  }
}
