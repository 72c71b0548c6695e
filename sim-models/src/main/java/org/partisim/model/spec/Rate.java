package org.partisim.model.spec;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Offered records per second, over simulated time. */
public sealed interface Rate {
  /** As fast as the producer can send. */
  static Rate max() {
    return new Constant(Double.POSITIVE_INFINITY);
  }

  double perSecondAt(long nanos);

  default boolean isMax() {
    return Double.isInfinite(perSecondAt(0));
  }

  /** The mean over days, for disk and cost, when a run covers only this span. */
  default double longRunPerSecond(long fromNanos, long toNanos) {
    return meanPerSecond(fromNanos, toNanos);
  }

  /** A steady rate. */
  record Constant(double perSecond) implements Rate {
    @Override
    public double perSecondAt(long nanos) {
      return perSecond;
    }
  }

  /** A rate at a moment. */
  record Point(long nanos, double perSecond) {}

  /**
   * Points in time order, joined by straight lines or held as steps. The first holds before it and
   * the last after it.
   */
  record Curve(List<Point> points, boolean ramp) implements Rate {
    @Override
    public double perSecondAt(long nanos) {
      int found =
          Collections.binarySearch(
              points, new Point(nanos, 0), Comparator.comparingLong(Point::nanos));
      int index = found >= 0 ? found : -found - 2;
      Point before = points.get(Math.max(index, 0));
      if (!ramp || index < 0 || index == points.size() - 1) {
        return before.perSecond;
      }
      Point after = points.get(index + 1);
      return before.perSecond
          + (after.perSecond - before.perSecond)
              * (nanos - before.nanos)
              / (after.nanos - before.nanos);
    }
  }

  /** A cosine between two rates, highest at {@code peakNanos} in each period. */
  record Cycle(double low, double high, long periodNanos, long peakNanos) implements Rate {
    @Override
    public double longRunPerSecond(long fromNanos, long toNanos) {
      return (low + high) / 2;
    }

    @Override
    public double perSecondAt(long nanos) {
      return low
          + (high - low)
              * (1 + StrictMath.cos(2 * Math.PI * (nanos - peakNanos) / periodNanos))
              / 2;
    }
  }

  /** The mean over a span, by the midpoint rule. */
  default double meanPerSecond(long fromNanos, long toNanos) {
    int steps = 1000;
    double width = (double) (toNanos - fromNanos) / steps;
    return IntStream.range(0, steps)
        .mapToDouble(i -> perSecondAt(fromNanos + (long) ((i + 0.5) * width)))
        .average()
        .orElseThrow();
  }
}
