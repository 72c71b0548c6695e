package org.partisim.experiments.report;

import java.util.List;
import org.partisim.experiments.text.Numbers;

/**
 * The values of a measure over some points.
 *
 * @param noise the widest half-width of their 95% intervals
 */
record Span(double low, double mean, double high, double noise) {
  /** Smaller differences are within the model's error, and aren't worth a sentence. */
  static final double NOTABLE = 0.1;

  /** The points' span; NaN throughout if the measure applies to none. */
  static Span of(List<PointResult> points, Measure measure) {
    double low = Double.POSITIVE_INFINITY;
    double high = Double.NEGATIVE_INFINITY;
    double sum = 0;
    double noise = 0;
    int count = 0;
    for (PointResult point : points) {
      if (point.has(measure)) {
        low = Math.min(low, point.mean(measure));
        high = Math.max(high, point.mean(measure));
        noise = Math.max(noise, point.halfWidth(measure));
        sum += point.mean(measure);
        count++;
      }
    }
    return count == 0
        ? new Span(Double.NaN, Double.NaN, Double.NaN, Double.NaN)
        : new Span(low, sum / count, high, noise);
  }

  double width() {
    return high - low;
  }

  /** The width as a share of the highest value. */
  double relativeWidth() {
    return high > 0 ? width() / high : 0;
  }

  /** Whether this mean is notably higher than the other. */
  boolean exceeds(Span other) {
    return mean - other.mean > NOTABLE * mean;
  }

  /** Whether it is also higher by more than the runs' own variation explains. */
  boolean clearlyExceeds(Span other) {
    return exceeds(other) && mean - other.mean > Math.hypot(noise, other.noise);
  }

  /** "12 MB/s", or "12-19 MB/s" where the points differ notably. */
  String phrase(Measure measure) {
    String from = measure.phrase(low);
    String to = measure.phrase(high);
    if (from.equals(to)) {
      return to;
    }
    if (relativeWidth() < NOTABLE) {
      return (relativeWidth() < NOTABLE / 3 ? "" : "about ") + measure.phrase(mean);
    }
    int space = to.indexOf(' ');
    if (space < 0) {
      return from + "-" + to;
    }
    // Both ends are given in the unit of the upper one: "0.35-1.2 s".
    double upper = Double.parseDouble(to.substring(0, space).replace(",", ""));
    boolean sameUnit = from.endsWith(to.substring(space));
    return (sameUnit ? from.substring(0, from.indexOf(' ')) : Numbers.rough(upper * low / high))
        + "-"
        + to;
  }
}
