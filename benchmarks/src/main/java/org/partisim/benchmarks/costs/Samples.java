package org.partisim.benchmarks.costs;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.QRDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/** The timed steps of one iteration, and the costs that explain them best. */
final class Samples {
  /** A kind of step that was seen less often than this counts for less in the fit. */
  private static final int ENOUGH_STEPS = 10;

  private final Map<Work, Total> totals = new LinkedHashMap<>();

  /**
   * The time and the allocation of each cost.
   *
   * @param misfit the typical relative distance of a kind of step from the fitted line
   */
  record Fit(Map<Cost, Double> nanos, Map<Cost, Double> bytes, double misfit) {}

  private record Total(Usage usage, int steps) {
    Total plus(Total other) {
      return new Total(usage.plus(other.usage), steps + other.steps);
    }

    double nanos() {
      return (double) usage.nanos() / steps;
    }

    double bytes() {
      return (double) usage.bytes() / steps;
    }

    /** Dividing by the time makes the fit minimise relative errors, so that small steps count. */
    double weight() {
      return Math.sqrt(Math.min(1, (double) steps / ENOUGH_STEPS)) / Math.max(1, nanos());
    }
  }

  void add(Work work, Usage usage) {
    totals.merge(work, new Total(usage, 1), Total::plus);
  }

  void time(Work work, Usage.Step step) throws Exception {
    add(work, Usage.of(step));
  }

  void clear() {
    totals.clear();
  }

  double bytesPerCpuSecond() {
    Total all = totals.values().stream().reduce(Total::plus).orElseThrow();
    return 1e9 * all.bytes() / all.nanos();
  }

  /** Fits by least squares, and throws if the steps can't tell two costs apart. */
  Fit fit() {
    List<Cost> costs =
        totals.keySet().stream()
            .flatMap(work -> work.counts().keySet().stream())
            .distinct()
            .toList();
    List<double[]> rows = new ArrayList<>();
    totals.forEach(
        (work, total) ->
            rows.add(
                costs.stream()
                    .mapToDouble(cost -> work.counts().getOrDefault(cost, 0.0) * total.weight())
                    .toArray()));
    RealMatrix counts = MatrixUtils.createRealMatrix(rows.toArray(double[][]::new));
    var solver = new QRDecomposition(counts, 1e-14).getSolver();
    RealVector times = weighted(Total::nanos);
    RealVector nanos = solver.solve(times);
    return new Fit(
        byCost(costs, nanos),
        byCost(costs, solver.solve(weighted(Total::bytes))),
        counts.operate(nanos).getDistance(times) / times.getNorm());
  }

  private RealVector weighted(ToDoubleFunction<Total> value) {
    return new ArrayRealVector(
        totals.values().stream()
            .mapToDouble(total -> value.applyAsDouble(total) * total.weight())
            .toArray());
  }

  private static Map<Cost, Double> byCost(List<Cost> costs, RealVector values) {
    Map<Cost, Double> named = new EnumMap<>(Cost.class);
    for (int i = 0; i < costs.size(); i++) {
      named.put(costs.get(i), values.getEntry(i));
    }
    return named;
  }
}
