package org.partisim.experiments.validation;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.result.Metric;

/**
 * The error to expect in a kind of figure, as {@code partisim validate --publish} last found it.
 * Reading it runs no case.
 *
 * @param heldOut whether {@code typical} covers only the cases that are held out of fits. It covers
 *     all of them where that gives the larger error, so that it never flatters.
 * @param worst the largest error of any case, fitted or not, with its sign
 */
public record ExpectedError(FigureKind kind, boolean heldOut, ErrorSummary typical, double worst) {
  static final String FILE = "expected-errors.csv";

  private static final String HEADER =
      "kind,held_out,cases,median,signed_median,optimistic,worst,missed,worst_of_all\n";
  private static final Supplier<List<ExpectedError>> BUNDLED =
      Suppliers.memoize(() -> parse(ReferenceCase.resource(FILE)));

  /**
   * The error to expect in a metric, or nothing if it has not been measured. For a rate it is the
   * error of a peak, which doesn't apply to a run that keeps up with its load. A metric that a
   * timer may or may not decide gets the error of the cases without one.
   */
  public static Optional<ExpectedError> of(Metric metric) {
    return FigureKind.ofColumn(metric.column()).stream()
        .flatMap(kind -> of(kind).stream())
        .findFirst();
  }

  public static Optional<ExpectedError> of(FigureKind kind) {
    return BUNDLED.get().stream().filter(each -> each.kind == kind).findFirst();
  }

  /** One for each kind that has a measured case. */
  static List<ExpectedError> from(List<Prediction> predictions) {
    List<ExpectedError> errors = new ArrayList<>();
    Prediction.byKind(predictions)
        .forEach(
            (kind, all) -> {
              List<Prediction> unseen = all.stream().filter(each -> !each.isFitted()).toList();
              ErrorSummary ofAll = ErrorSummary.of(all);
              boolean worse =
                  !unseen.isEmpty() && ErrorSummary.of(unseen).median() >= ofAll.median();
              errors.add(
                  new ExpectedError(
                      kind, worse, worse ? ErrorSummary.of(unseen) : ofAll, ofAll.worst()));
            });
    return errors;
  }

  static String format(List<ExpectedError> errors) {
    return errors.stream().map(ExpectedError::line).collect(Collectors.joining("", HEADER, ""));
  }

  private String line() {
    return Stream.of(
            kind,
            heldOut,
            typical.cases(),
            cell(typical.median()),
            cell(typical.signedMedian()),
            typical.optimistic(),
            cell(typical.worst()),
            typical.missed(),
            cell(worst))
        .map(String::valueOf)
        .collect(Collectors.joining(",", "", "\n"));
  }

  private static String cell(double error) {
    return Double.isFinite(error) ? Numbers.plain(error, 3) : String.valueOf(error);
  }

  /** No cell holds a comma, so a report need not load a CSV parser. */
  static List<ExpectedError> parse(String text) {
    return text.lines()
        .skip(1)
        .map(Splitter.on(',')::splitToList)
        .map(ExpectedError::read)
        .toList();
  }

  private static ExpectedError read(List<String> cells) {
    return new ExpectedError(
        FigureKind.valueOf(cells.get(0)),
        Boolean.parseBoolean(cells.get(1)),
        new ErrorSummary(
            Integer.parseInt(cells.get(2)),
            Double.parseDouble(cells.get(3)),
            Double.parseDouble(cells.get(4)),
            Integer.parseInt(cells.get(5)),
            Double.parseDouble(cells.get(6)),
            Integer.parseInt(cells.get(7))),
        Double.parseDouble(cells.get(8)));
  }
}
