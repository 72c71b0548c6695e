package org.partisim.experiments.calibrate;

import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.RealVector;
import org.partisim.model.result.Metric;

/**
 * How far predictions move when the figures barely do. Any change of timing reorders a run's
 * events, even on a fixed seed, and a fit that took that for an effect would chase it.
 */
final class Jitter {
  private static final double LEAST = 0.002;

  /** Jitter alone hardly ever reaches these multiples of itself: in one result, or over all. */
  private static final double CLEAR_IN_ONE = 4;

  private static final double CLEAR_IN_ALL = 2;

  private final List<Metric> metrics;
  private final Map<Metric, DoubleSummaryStatistics> squares = new EnumMap<>(Metric.class);

  /** For vectors that have an entry for each of these. */
  Jitter(List<Metric> metrics) {
    this.metrics = metrics;
  }

  /** Learns from the changes that a negligible move caused. */
  void add(RealVector changes) {
    for (int row = 0; row < metrics.size(); row++) {
      squaresOf(row).accept(Math.pow(changes.getEntry(row), 2));
    }
  }

  /** Whether these changes are more than jitter. */
  boolean isExceededBy(RealVector changes) {
    DoubleSummaryStatistics ratios =
        IntStream.range(0, metrics.size())
            .filter(row -> changes.getEntry(row) != 0)
            .mapToDouble(
                row ->
                    Math.pow(changes.getEntry(row), 2)
                        / Math.max(LEAST * LEAST, squaresOf(row).getAverage()))
            .summaryStatistics();
    return ratios.getMax() > CLEAR_IN_ONE * CLEAR_IN_ONE
        || ratios.getAverage() > CLEAR_IN_ALL * CLEAR_IN_ALL;
  }

  private DoubleSummaryStatistics squaresOf(int row) {
    return squares.computeIfAbsent(metrics.get(row), unused -> new DoubleSummaryStatistics());
  }
}
