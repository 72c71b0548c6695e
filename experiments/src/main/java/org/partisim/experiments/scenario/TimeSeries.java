package org.partisim.experiments.scenario;

import static com.google.common.base.Preconditions.checkArgument;
import static org.partisim.core.Time.SECOND;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import java.util.Arrays;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Values at one or more times, which are in nanoseconds and in order. */
public final class TimeSeries {
  /** Adding up series with more values than this in all uses only some of their times. */
  private static final long MOST_SUMMED_VALUES = 50_000_000;

  private final long[] nanos;
  private final double[] values;

  private TimeSeries(long[] nanos, double[] values) {
    checkArgument(nanos.length > 0, "a series needs a value");
    this.nanos = nanos;
    this.values = values;
  }

  public static TimeSeries of(NavigableMap<Long, Double> points) {
    return new TimeSeries(Longs.toArray(points.keySet()), Doubles.toArray(points.values()));
  }

  public int size() {
    return nanos.length;
  }

  public long nanos(int index) {
    return nanos[index];
  }

  public double value(int index) {
    return values[index];
  }

  public double last() {
    return values[size() - 1];
  }

  public long spanNanos() {
    return nanos[size() - 1] - nanos[0];
  }

  public double peak() {
    return Arrays.stream(values).max().orElseThrow();
  }

  /** The mean over time, with the values joined by straight lines. */
  public double mean() {
    return meanBetween(0, size() - 1);
  }

  private double meanBetween(int from, int to) {
    double area = 0;
    for (int i = from; i < to; i++) {
      area += (values[i] + values[i + 1]) / 2 * (double) (nanos[i + 1] - nanos[i]);
    }
    return from == to ? values[from] : area / (double) (nanos[to] - nanos[from]);
  }

  /** The mean over time, with each value held until the next. */
  double meanOfSteps() {
    double area = 0;
    for (int i = 1; i < size(); i++) {
      area += values[i - 1] * (double) (nanos[i] - nanos[i - 1]);
    }
    return size() == 1 ? values[0] : area / (double) spanNanos();
  }

  /** How often a value is lower than the one before. */
  int falls() {
    return (int) IntStream.range(1, size()).filter(i -> values[i] < values[i - 1]).count();
  }

  /**
   * Each value raised to the highest before it. An end offset steps back when its leader changes.
   */
  public TimeSeries withoutDips() {
    double[] highest = values.clone();
    Arrays.parallelPrefix(highest, Math::max);
    return new TimeSeries(nanos, highest);
  }

  public TimeSeries times(double factor) {
    return new TimeSeries(nanos, Arrays.stream(values).map(value -> value * factor).toArray());
  }

  /**
   * The growth per second of this running total, which needs two values or more. A total that falls
   * has been reset, and has counted from 0 since. Each time gets the growth up to the next, and the
   * last time the growth before it.
   */
  public TimeSeries growth() {
    double[] rates = new double[size()];
    for (int i = 1; i < size(); i++) {
      double added = values[i] < values[i - 1] ? values[i] : values[i] - values[i - 1];
      rates[i - 1] = added * SECOND / (double) (nanos[i] - nanos[i - 1]);
    }
    rates[size() - 1] = rates[size() - 2];
    return new TimeSeries(nanos, rates);
  }

  /**
   * Adds up series whose times may differ. A series is joined by straight lines between its values,
   * holds its first and last for less than one of its steps, and is 0 beyond that.
   */
  public static TimeSeries sum(Collection<TimeSeries> all) {
    long[] every =
        all.stream().flatMapToLong(each -> Arrays.stream(each.nanos)).sorted().distinct().toArray();
    long stride = 1 + (long) every.length * all.size() / MOST_SUMMED_VALUES;
    long[] times =
        IntStream.range(0, every.length)
            .filter(i -> i % stride == 0)
            .mapToLong(i -> every[i])
            .toArray();
    double[] sums = new double[times.length];
    all.forEach(each -> each.addTo(times, sums));
    return new TimeSeries(times, sums);
  }

  private void addTo(long[] times, double[] sums) {
    long step = Math.max(1, spanNanos() / Math.max(1, size() - 1));
    int at = 0;
    for (int i = 0; i < times.length && times[i] - step < nanos[size() - 1]; i++) {
      while (at + 1 < size() && nanos[at + 1] <= times[i]) {
        at++;
      }
      if (times[i] > nanos[at] && at + 1 < size()) {
        double share = (double) (times[i] - nanos[at]) / (double) (nanos[at + 1] - nanos[at]);
        sums[i] += values[at] + share * (values[at + 1] - values[at]);
      } else if (times[i] + step > nanos[0]) {
        sums[i] += values[at];
      }
    }
  }

  /**
   * About so many steps, each of which holds the mean of the values that it replaces. The peak has
   * a step of its own, so that the mean and the peak both stay as they are.
   */
  public TimeSeries asSteps(int count) {
    double peak = peak();
    int highest =
        IntStream.range(0, size()).filter(i -> values[i] == peak).findFirst().orElseThrow();
    int width = size() / count + 1;
    int[] starts =
        IntStream.range(0, size())
            .filter(i -> i % width == 0 || i == highest || i == highest + 1 || i == size() - 1)
            .toArray();
    NavigableMap<Long, Double> steps = new TreeMap<>();
    for (int i = 0; i < starts.length; i++) {
      int end = starts[Math.min(i + 1, starts.length - 1)];
      steps.put(nanos[starts[i]], starts[i] == highest ? peak : meanBetween(starts[i], end));
    }
    return of(steps);
  }
}
