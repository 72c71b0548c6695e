package org.partisim.experiments.calibrate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.profile.Machine;
import org.partisim.model.spec.Scenario;

/**
 * Scales figures until the simulator agrees with the measurements.
 *
 * <p>Each round moves every figure in turn to see how the errors respond, solves that {@link
 * LinearModel}, and goes as far toward its solution as really helps. Seeds stay fixed and the moves
 * are wide, so that {@link Jitter} stays small beside their effect. A point holds each figure's
 * logarithm relative to its start.
 */
public final class Fit {
  private static final double PROBE = Math.log(1.3);

  /** A change too small to matter. */
  private static final double NUDGE = 0.01;

  private static final double LONGEST_STEP = Math.log(4);

  /** The error charged when a run gives no value, or one absurdly far off. */
  private static final double WORST_ERROR = Math.log(1000);

  /** A figure that moves the errors by less than this share of its own move has no say. */
  private static final double LEAST_SLOPE = 0.1;

  private final List<Measurement> measurements;
  private final List<Measurement> fitted;
  private final List<Unknown> unknowns;
  private final Predictor predictor;
  private final Jitter jitter;
  private final Consumer<String> progress;

  /** For each unknown, the measurements whose runs never use it, and so need no probing again. */
  private final List<BitSet> unused;

  public Fit(
      List<Measurement> measurements,
      List<Unknown> unknowns,
      Predictor predictor,
      Consumer<String> progress) {
    this.measurements = measurements;
    this.fitted = measurements.stream().filter(measurement -> !measurement.heldOut()).toList();
    this.unknowns = unknowns;
    this.predictor = predictor;
    this.jitter = new Jitter(fitted.stream().map(Measurement::metric).toList());
    this.progress = progress;
    this.unused = unknowns.stream().map(unknown -> new BitSet()).toList();
  }

  /** Stops after this many rounds, or earlier when one no longer helps. */
  public Calibration run(int rounds) {
    RealVector start = new ArrayRealVector(unknowns.size());
    progress.accept(
        "Fitting %s to %s, with %d more held out"
            .formatted(
                Numbers.count(unknowns.size(), "figure"),
                Numbers.count(fitted.size(), "measurement"),
                measurements.size() - fitted.size()));
    report("start", start);
    RealVector point = start;
    RealMatrix slopes = slopes(point);
    boolean settled = false;
    for (int round = 1; round <= rounds && !settled; round++) {
      if (round > 1) {
        slopes = slopes(point);
      }
      RealVector next = improve(new LinearModel(point, errors(point), slopes));
      settled =
          cost(next) >= 0.97 * cost(point) - fitted.size() * NUDGE * NUDGE
              || next.getLInfDistance(point) < 0.02;
      point = next;
      report("round " + round, point);
    }
    slopes = weakerSide(slopes, point);
    point = withoutIdleMoves(point, slopes);
    return new Calibration(
        estimates(new LinearModel(point, errors(point), slopes)),
        comparisons(start, point),
        settled);
  }

  private void report(String stage, RealVector point) {
    double error = Calibration.medianError(Arrays.stream(errors(point).toArray()));
    progress.accept(
        String.format(
            Locale.ROOT,
            "%s: median error %.0f%% after %d runs; %s",
            stage,
            100 * error,
            predictor.runCount(),
            IntStream.range(0, unknowns.size())
                .mapToObj(
                    i ->
                        unknowns.get(i)
                            + "="
                            + unknowns
                                .get(i)
                                .figure()
                                .quantity()
                                .format(unknowns.get(i).value(point.getEntry(i))))
                .collect(Collectors.joining(" "))));
  }

  private RealVector improve(LinearModel model) {
    RealVector step =
        model
            .best()
            .subtract(model.point())
            .map(move -> Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, move)));
    return DoubleStream.of(1, 0.5, 0.2)
        .mapToObj(share -> model.point().add(step.mapMultiply(share)))
        .filter(next -> cost(next) < cost(model.point()))
        .findFirst()
        .orElse(model.point());
  }

  /** Probes toward slower machines, where a resource with a little to spare shows itself. */
  private RealMatrix slopes(RealVector point) {
    RealVector nudged =
        point.add(
            new ArrayRealVector(
                IntStream.range(0, unknowns.size())
                    .mapToDouble(i -> i % 2 == 0 ? NUDGE : -NUDGE)
                    .toArray()));
    Supplier<RealVector> noise = changes(point, nudged, new BitSet());
    List<Supplier<RealVector>> probes =
        IntStream.range(0, unknowns.size())
            .mapToObj(i -> probe(point, i, unknowns.get(i).slower()))
            .toList();
    jitter.add(noise.get());
    RealMatrix slopes = MatrixUtils.createRealMatrix(fitted.size(), unknowns.size());
    RealVector errors = errors(point);
    for (int i = 0; i < unknowns.size(); i++) {
      RealVector changes = probes.get(i).get();
      slopes.setColumnVector(i, slope(changes, unknowns.get(i).slower()));
      for (int row = 0; row < fitted.size() && !isLimit(i); row++) {
        unused
            .get(i)
            .set(row, changes.getEntry(row) == 0 && Math.abs(errors.getEntry(row)) < WORST_ERROR);
      }
    }
    return slopes;
  }

  private RealVector slope(RealVector changes, int direction) {
    return changes.mapMultiply(jitter.isExceededBy(changes) ? direction / PROBE : 0);
  }

  /** A machine's figure may have no effect until it binds, unlike a cost, which is paid or not. */
  private boolean isLimit(int unknown) {
    return unknowns.get(unknown).figure() instanceof Machine;
  }

  /** A limit that only matters when lowered is bounded by the data, not determined. */
  private RealMatrix weakerSide(RealMatrix slopes, RealVector point) {
    Map<Integer, Supplier<RealVector>> faster = new TreeMap<>();
    IntStream.range(0, unknowns.size())
        .filter(i -> isLimit(i) && hasSay(slopes, i))
        .forEach(i -> faster.put(i, probe(point, i, -unknowns.get(i).slower())));
    RealMatrix weaker = slopes.copy();
    faster.forEach(
        (i, probed) -> {
          RealVector column = slope(probed.get(), -unknowns.get(i).slower());
          if (column.getNorm() < slopes.getColumnVector(i).getNorm()) {
            weaker.setColumnVector(i, column);
          }
        });
    return weaker;
  }

  private static boolean hasSay(RealMatrix slopes, int unknown) {
    return slopes.getColumnVector(unknown).getNorm() >= LEAST_SLOPE;
  }

  private Supplier<RealVector> probe(RealVector point, int unknown, int direction) {
    RealVector moved = point.copy();
    moved.addToEntry(unknown, direction * PROBE);
    return changes(point, moved, unused.get(unknown));
  }

  /**
   * Starts the runs for how the errors change between two points. A run without a value says
   * nothing.
   */
  private Supplier<RealVector> changes(RealVector from, RealVector to, BitSet unchanged) {
    List<DoubleSupplier> errors =
        IntStream.range(0, fitted.size())
            .mapToObj(row -> error(fitted.get(row), unchanged.get(row) ? from : to))
            .toList();
    return () -> {
      double[] before = errors(from).toArray();
      double[] after = await(errors).toArray();
      return new ArrayRealVector(
          IntStream.range(0, fitted.size())
              .mapToDouble(
                  row ->
                      Math.max(Math.abs(before[row]), Math.abs(after[row])) < WORST_ERROR
                          ? after[row] - before[row]
                          : 0)
              .toArray());
    };
  }

  /** Puts figures that have no say back at their start, unless the measurements rule that out. */
  private RealVector withoutIdleMoves(RealVector point, RealMatrix slopes) {
    RealVector reset = point.copy();
    IntStream.range(0, unknowns.size())
        .filter(i -> !hasSay(slopes, i))
        .forEach(i -> reset.setEntry(i, 0));
    return cost(reset) <= 1.1 * cost(point) + 0.001 ? reset : point;
  }

  private List<Calibration.Estimate> estimates(LinearModel model) {
    RealMatrix covariance = model.covariance();
    return IntStream.range(0, unknowns.size())
        .mapToObj(
            i -> {
              List<Unknown> rivals =
                  IntStream.range(0, unknowns.size())
                      .filter(
                          j ->
                              j != i
                                  && Math.abs(covariance.getEntry(i, j))
                                      > 0.5
                                          * Math.sqrt(
                                              covariance.getEntry(i, i)
                                                  * covariance.getEntry(j, j)))
                      .mapToObj(unknowns::get)
                      .toList();
              return new Calibration.Estimate(
                  unknowns.get(i),
                  unknowns.get(i).value(model.point().getEntry(i)),
                  hasSay(model.slopes(), i),
                  Math.exp(Math.sqrt(covariance.getEntry(i, i))),
                  rivals);
            })
        .toList();
  }

  private List<Calibration.Comparison> comparisons(RealVector start, RealVector point) {
    List<DoubleSupplier> before =
        measurements.stream().map(measurement -> predict(measurement, start)).toList();
    List<DoubleSupplier> after =
        measurements.stream().map(measurement -> predict(measurement, point)).toList();
    return IntStream.range(0, measurements.size())
        .mapToObj(
            i ->
                new Calibration.Comparison(
                    measurements.get(i), before.get(i).getAsDouble(), after.get(i).getAsDouble()))
        .toList();
  }

  private double cost(RealVector point) {
    return LinearModel.cost(point, errors(point));
  }

  private RealVector errors(RealVector point) {
    return await(fitted.stream().map(measurement -> error(measurement, point)).toList());
  }

  private static RealVector await(List<DoubleSupplier> values) {
    return new ArrayRealVector(values.stream().mapToDouble(DoubleSupplier::getAsDouble).toArray());
  }

  private DoubleSupplier error(Measurement measurement, RealVector point) {
    DoubleSupplier predicted = predict(measurement, point);
    return () -> logError(predicted.getAsDouble(), measurement.value());
  }

  static double logError(double predicted, double measured) {
    return Double.isNaN(predicted)
        ? WORST_ERROR
        : Math.max(-WORST_ERROR, Math.min(WORST_ERROR, Math.log(predicted / measured)));
  }

  private DoubleSupplier predict(Measurement measurement, RealVector point) {
    List<Scenario> runs = new ArrayList<>(measurement.runs());
    for (int i = 0; i < unknowns.size(); i++) {
      Unknown unknown = unknowns.get(i);
      double value = unknown.value(point.getEntry(i));
      runs.replaceAll(run -> unknown.applyTo(run, value));
    }
    return predictor.predict(runs, measurement.metric());
  }
}
