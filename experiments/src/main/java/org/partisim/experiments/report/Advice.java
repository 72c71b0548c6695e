package org.partisim.experiments.report;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.partisim.experiments.text.Remedy;
import org.partisim.model.result.Metric;

/** Keeps the advice on a point's bottleneck from contradicting the sweep around it. */
record Advice(Results results, PointResult point) implements Predicate<Remedy> {
  /** A neighbour is better or worse only by more than this share. */
  private static final double NOISE = 0.03;

  /** Whether the sweep leaves a remedy open, or shows that it works. */
  @Override
  public boolean test(Remedy remedy) {
    return results.grid().dimensions().stream()
        .filter(dimension -> dimension.hasPath(remedy::isTriedBy))
        .allMatch(dimension -> holdsAlong(dimension, remedy));
  }

  private boolean holdsAlong(Dimension dimension, Remedy remedy) {
    int direction = dimension.isNumeric() ? remedy.direction() : 0;
    List<PointResult> ahead = neighbours(dimension, direction);
    if (!ahead.isEmpty()) {
      return ahead.stream().anyMatch(other -> isBetter(other, point));
    }
    // The point is at the end of the sweep, so the last step towards it has to have helped.
    List<PointResult> behind = neighbours(dimension, -direction);
    return behind.stream()
        .min(Comparator.comparingInt(other -> Math.abs(step(dimension, other))))
        .map(nearest -> isBetter(point, nearest))
        .orElse(true);
  }

  private int step(Dimension dimension, PointResult other) {
    return dimension.levelOf(other) - dimension.levelOf(point);
  }

  /** The points that differ from this one only in one dimension, in a direction or in either. */
  private List<PointResult> neighbours(Dimension along, int direction) {
    return results.where(
        other ->
            !other.verdict().hasError()
                && step(along, other) != 0
                && step(along, other) * direction >= 0
                && results.grid().dimensions().stream()
                    .allMatch(dimension -> dimension.equals(along) || step(dimension, other) == 0));
  }

  /** More gets through, or as much with more room, or with as much room and sooner. */
  private boolean isBetter(PointResult one, PointResult other) {
    for (Metric metric :
        List.of(Metric.PRODUCED_RECORDS_PER_S, Metric.CONSUMED_RECORDS_PER_S, Metric.HEADROOM)) {
      double difference = one.mean(metric) - other.mean(metric);
      if (Math.abs(difference) > NOISE * Math.max(one.mean(metric), other.mean(metric))) {
        return difference > 0;
      }
    }
    return one.mean(Metric.PRODUCE_LATENCY_P50_MS)
        < (1 - NOISE) * other.mean(Metric.PRODUCE_LATENCY_P50_MS);
  }
}
