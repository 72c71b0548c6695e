package org.partisim.model.spec;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.partisim.core.Time;

/** Offered records per second, over simulated time. */
public sealed interface Rate {
  /** As fast as the producer can send. */
  static Rate max() {
    return new Constant(Double.POSITIVE_INFINITY);
  }

  /** Several rates together, times a factor. */
  static Rate sum(List<Rate> parts, double factor) {
    Sum sum = new Sum(List.copyOf(parts), factor);
    return sum.isMax() || parts.stream().allMatch(Constant.class::isInstance)
        ? new Constant(sum.perSecondAt(0))
        : sum;
  }

  double perSecondAt(long nanos);

  default boolean isMax() {
    return Double.isInfinite(perSecondAt(0));
  }

  /** The highest rate of the whole shape. */
  double peakPerSecond();

  /** Whether a run of this length covers only a part of the shape. */
  boolean outlasts(long durationNanos);

  /** The same shape, for a run whose time 0 lies this far into it. */
  Rate startingAt(long nanos);

  /** The mean over days, for disk and cost, when a run measures only this span. */
  double longRunPerSecond(long fromNanos, long toNanos);

  /** The first time from {@code from} on when it may lie outside a range, or {@link Time#NEVER}. */
  long leaves(long from, double lowest, double highest);

  /** A steady rate. */
  record Constant(double perSecond) implements Rate {
    @Override
    public double perSecondAt(long nanos) {
      return perSecond;
    }

    @Override
    public double peakPerSecond() {
      return perSecond;
    }

    @Override
    public long leaves(long from, double lowest, double highest) {
      return RateRange.leaves(this, from, List.of(), lowest, highest);
    }

    @Override
    public boolean outlasts(long durationNanos) {
      return false;
    }

    @Override
    public Rate startingAt(long nanos) {
      return this;
    }

    @Override
    public double longRunPerSecond(long fromNanos, long toNanos) {
      return perSecond;
    }

    @Override
    public double meanPerSecond(long fromNanos, long toNanos) {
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
    /** The last point at or before a time, or -1 if there is none. */
    int indexAt(long nanos) {
      int found =
          Collections.binarySearch(
              points, new Point(nanos, 0), Comparator.comparingLong(Point::nanos));
      return found >= 0 ? found : -found - 2;
    }

    @Override
    public double perSecondAt(long nanos) {
      int index = indexAt(nanos);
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

    @Override
    public double peakPerSecond() {
      return points.stream().mapToDouble(Point::perSecond).max().orElseThrow();
    }

    @Override
    public long leaves(long from, double lowest, double highest) {
      List<Point> later = points.subList(indexAt(from) + 1, points.size());
      return RateRange.leaves(this, from, Lists.transform(later, Point::nanos), lowest, highest);
    }

    @Override
    public boolean outlasts(long durationNanos) {
      return points.get(0).nanos < 0 || points.get(points.size() - 1).nanos > durationNanos;
    }

    @Override
    public Rate startingAt(long nanos) {
      List<Point> moved = new ArrayList<>(points.size() + 1);
      if (points.get(0).nanos > 0) {
        moved.add(new Point(-nanos, points.get(0).perSecond));
      }
      points.forEach(point -> moved.add(new Point(point.nanos - nanos, point.perSecond)));
      return new Curve(List.copyOf(moved), ramp);
    }

    /** The last step of a shape is taken to be as long as the one before it. */
    @Override
    public double longRunPerSecond(long fromNanos, long toNanos) {
      if (!outlasts(toNanos) || points.size() == 1) {
        return meanPerSecond(fromNanos, toNanos);
      }
      long last = points.get(points.size() - 1).nanos;
      long lastStep = ramp ? 0 : last - points.get(points.size() - 2).nanos;
      return meanPerSecond(Math.min(0, points.get(0).nanos), last + lastStep);
    }
  }

  /** A cosine between two rates, highest at {@code peakNanos} in each period. */
  record Cycle(double low, double high, long periodNanos, long peakNanos) implements Rate {
    @Override
    public double perSecondAt(long nanos) {
      return low + (high - low) * (1 + StrictMath.cos(angleAt(nanos))) / 2;
    }

    double angleAt(long nanos) {
      return 2 * Math.PI * (nanos - peakNanos) / periodNanos;
    }

    @Override
    public double peakPerSecond() {
      return high;
    }

    @Override
    public long leaves(long from, double lowest, double highest) {
      long peak = from + 1 + Math.floorMod(peakNanos - from - 1, periodNanos);
      long trough = peak - periodNanos / 2;
      List<Long> turns =
          trough > from ? List.of(trough, peak) : List.of(peak, trough + periodNanos);
      return RateRange.leaves(this, from, turns, lowest, highest);
    }

    @Override
    public boolean outlasts(long durationNanos) {
      return periodNanos > durationNanos;
    }

    @Override
    public Rate startingAt(long nanos) {
      return new Cycle(low, high, periodNanos, Math.floorMod(peakNanos - nanos, periodNanos));
    }

    @Override
    public double longRunPerSecond(long fromNanos, long toNanos) {
      return (low + high) / 2;
    }
  }

  /** What a pipeline's stage writes, for inputs whose rates change. */
  record Sum(List<Rate> parts, double factor) implements Rate {
    double of(ToDoubleFunction<Rate> figure) {
      return factor * parts.stream().mapToDouble(figure).sum();
    }

    @Override
    public double perSecondAt(long nanos) {
      return of(part -> part.perSecondAt(nanos));
    }

    /** Its turns are not known, so it may leave at once. */
    @Override
    public long leaves(long from, double lowest, double highest) {
      return from;
    }

    /** It takes the parts to peak together. */
    @Override
    public double peakPerSecond() {
      return of(Rate::peakPerSecond);
    }

    @Override
    public boolean outlasts(long durationNanos) {
      return parts.stream().anyMatch(part -> part.outlasts(durationNanos));
    }

    @Override
    public Rate startingAt(long nanos) {
      return sum(Lists.transform(parts, part -> part.startingAt(nanos)), factor);
    }

    @Override
    public double longRunPerSecond(long fromNanos, long toNanos) {
      return of(part -> part.longRunPerSecond(fromNanos, toNanos));
    }
  }

  /** The mean over a span. */
  default double meanPerSecond(long fromNanos, long toNanos) {
    return RateIntegral.of(this).meanPerSecond(fromNanos, toNanos);
  }
}
