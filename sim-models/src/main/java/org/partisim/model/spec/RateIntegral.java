package org.partisim.model.spec;

import java.util.List;

/** The area under a {@link Rate}, from which its mean over any span follows at once. */
interface RateIntegral {
  /** In records a second times nanoseconds, from some fixed time. */
  double until(long nanos);

  default double meanPerSecond(long fromNanos, long toNanos) {
    return Math.max(0, (until(toNanos) - until(fromNanos)) / (toNanos - fromNanos));
  }

  static RateIntegral of(Rate rate) {
    if (rate instanceof Rate.Curve curve) {
      return ofCurve(curve);
    }
    if (rate instanceof Rate.Sum sum) {
      List<RateIntegral> parts = sum.parts().stream().map(RateIntegral::of).toList();
      return nanos -> sum.factor() * parts.stream().mapToDouble(part -> part.until(nanos)).sum();
    }
    if (rate instanceof Rate.Cycle cycle) {
      double swing = (cycle.high() - cycle.low()) * cycle.periodNanos() / (4 * Math.PI);
      return nanos ->
          (cycle.low() + cycle.high()) / 2 * nanos + swing * StrictMath.sin(cycle.angleAt(nanos));
    }
    return nanos -> rate.perSecondAt(0) * nanos;
  }

  private static RateIntegral ofCurve(Rate.Curve curve) {
    List<Rate.Point> points = curve.points();
    double[] areas = new double[points.size()];
    for (int i = 1; i < areas.length; i++) {
      Rate.Point end = points.get(i);
      areas[i] = areas[i - 1] + area(curve, points.get(i - 1), end.nanos(), end.perSecond());
    }
    return nanos -> {
      int index = Math.max(0, curve.indexAt(nanos));
      return areas[index] + area(curve, points.get(index), nanos, curve.perSecondAt(nanos));
    };
  }

  private static double area(Rate.Curve curve, Rate.Point from, long toNanos, double toRate) {
    return (toNanos - from.nanos())
        * (curve.ramp() ? (from.perSecond() + toRate) / 2 : from.perSecond());
  }
}
