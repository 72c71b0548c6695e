package org.partisim.experiments.calibrate;

import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.fitting.leastsquares.LevenbergMarquardtOptimizer;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.util.Pair;

/**
 * The simulator's errors near one point, as a linear function of the figures. Errors and figures
 * are both logarithms of ratios. The optimiser works on this, since it costs nothing to evaluate.
 *
 * @param slopes a row for each error, a column for each figure
 */
record LinearModel(RealVector point, RealVector errors, RealMatrix slopes) {
  /**
   * Errors well past this count in proportion and not squared, so one wild case can't steer the
   * fit.
   */
  private static final double OUTLIER = 0.3;

  /**
   * Moving a figure costs as much as an error this share of the move: enough to hold a figure that
   * nothing else does.
   */
  private static final double PULL = 0.04;

  /** Repeats of a real benchmark rarely agree better than this. */
  private static final double LEAST_NOISE = 0.1;

  /** What the fit minimises. */
  static double cost(RealVector point, RealVector errors) {
    RealVector terms = terms(point, errors);
    return terms.dotProduct(terms);
  }

  private static RealVector terms(RealVector point, RealVector errors) {
    return errors
        .map(error -> error * Math.sqrt(2 / (1 + stretch(error))))
        .append(point.mapMultiply(PULL));
  }

  private static double stretch(double error) {
    return Math.hypot(1, error / OUTLIER);
  }

  /** The point of least cost, were the errors linear. */
  RealVector best() {
    int rows = errors.getDimension();
    int columns = point.getDimension();
    return new LevenbergMarquardtOptimizer()
        .optimize(
            new LeastSquaresBuilder()
                .start(point)
                .target(new ArrayRealVector(rows + columns))
                .model(
                    at -> {
                      RealVector predicted = errors.add(slopes.operate(at.subtract(point)));
                      RealMatrix jacobian = MatrixUtils.createRealMatrix(rows + columns, columns);
                      for (int row = 0; row < rows; row++) {
                        double stretch = stretch(predicted.getEntry(row));
                        jacobian.setRowVector(
                            row,
                            slopes
                                .getRowVector(row)
                                .mapMultiply(Math.sqrt((1 + stretch) / 2) / stretch));
                      }
                      jacobian.setSubMatrix(identity().scalarMultiply(PULL).getData(), rows, 0);
                      return Pair.create(terms(at, predicted), jacobian);
                    })
                .checker((iteration, previous, current) -> iteration >= 100)
                .maxIterations(Integer.MAX_VALUE)
                .maxEvaluations(Integer.MAX_VALUE)
                .build())
        .getPoint();
  }

  private RealMatrix identity() {
    return MatrixUtils.createRealIdentityMatrix(point.getDimension());
  }

  /** The figures' covariance, if the errors are noise. */
  RealMatrix covariance() {
    double noise =
        Math.max(
            LEAST_NOISE,
            terms(point.mapMultiply(0), errors).getNorm() / Math.sqrt(errors.getDimension()));
    return MatrixUtils.inverse(
            slopes.transpose().multiply(slopes).add(identity().scalarMultiply(PULL * PULL)))
        .scalarMultiply(noise * noise);
  }
}
