package org.partisim.model.spec;

import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Finds the stretch of time in which some producers together offer the most bytes. */
public final class BusiestStretch {
  /** How many evenly spaced starts are tried, beside those around each peak and corner. */
  private static final int GRID = 1440;

  /** A later stretch has to be busier by more than rounding explains. */
  private static final double MARGIN = 1 + 1e-7;

  private BusiestStretch() {}

  /**
   * The scenario with each shape that is longer than the run moved in time, so that the measured
   * part of the run is their busiest stretch. They all move by the same amount.
   */
  public static Scenario atBusiest(Scenario scenario) {
    Predicate<ProducerSpec> isLong = producer -> producer.rate().outlasts(scenario.durationNanos());
    List<ProducerSpec> shaped = scenario.producers().stream().filter(isLong).toList();
    if (shaped.isEmpty()) {
      return scenario;
    }
    long horizon = 0;
    for (ProducerSpec producer : shaped) {
      horizon = Math.max(horizon, lengthNanos(producer.rate()));
    }
    long warmup = scenario.warmupNanos();
    long start = start(shaped, scenario.durationNanos() - warmup, warmup, 0, horizon);
    return moved(scenario, isLong, start - warmup);
  }

  /**
   * Whether no other stretch of its long shapes is notably busier than the one that it measures.
   */
  public static boolean isAtBusiest(Scenario scenario) {
    ToDoubleFunction<Rate> measured =
        rate -> rate.meanPerSecond(scenario.warmupNanos(), scenario.durationNanos());
    return scenario.offeredBytes(measured) >= 0.99 * atBusiest(scenario).offeredBytes(measured);
  }

  /** When the busiest stretch of some length starts, in the whole shape of one producer. */
  public static long start(ProducerSpec producer, long lengthNanos) {
    long first = Math.min(0, corners(producer.rate()).min().orElse(0));
    return start(
        List.of(producer), lengthNanos, first, Math.max(first, lengthNanos(producer.rate())));
  }

  /** The scenario for a run whose time 0 lies this far into every shape. */
  public static Scenario startingAt(Scenario scenario, long nanos) {
    return moved(scenario, producer -> true, nanos);
  }

  private static Scenario moved(Scenario scenario, Predicate<ProducerSpec> moves, long nanos) {
    return scenario.withProducers(
        scenario.producers().stream()
            .map(
                producer ->
                    nanos != 0 && moves.test(producer)
                        ? producer.withRate(producer.rate().startingAt(nanos))
                        : producer)
            .toList());
  }

  private static long lengthNanos(Rate rate) {
    return rate instanceof Rate.Cycle cycle ? cycle.periodNanos() : corners(rate).max().orElse(0);
  }

  /** When the busiest stretch of some length starts, of those that start between two times. */
  public static long start(
      List<ProducerSpec> producers, long lengthNanos, long earliest, long latest) {
    return start(producers, lengthNanos, earliest, earliest, latest);
  }

  /** Of equally busy stretches it takes the preferred one, and else the earliest. */
  private static long start(
      List<ProducerSpec> all, long length, long preferred, long earliest, long latest) {
    List<ProducerSpec> producers =
        all.stream().filter(producer -> !(producer.rate() instanceof Rate.Constant)).toList();
    if (producers.isEmpty()) {
      return preferred;
    }
    List<RateIntegral> integrals =
        producers.stream().map(producer -> RateIntegral.of(producer.rate())).toList();
    LongToDoubleFunction bytes =
        start ->
            IntStream.range(0, producers.size())
                .mapToDouble(
                    i ->
                        integrals.get(i).meanPerSecond(start, start + length)
                            * Math.max(1, producers.get(i).recordSize().mean()))
                .sum();
    long[] starts =
        LongStream.concat(
                producers.stream()
                    .flatMapToLong(producer -> corners(producer.rate()))
                    .flatMap(at -> LongStream.of(at, at - length / 2, at - length)),
                LongStream.rangeClosed(0, GRID).map(i -> earliest + (latest - earliest) / GRID * i))
            .filter(start -> start >= earliest && start <= latest)
            .sorted()
            .distinct()
            .toArray();
    long best = preferred;
    double most = bytes.applyAsDouble(preferred);
    for (long start : starts) {
      double offered = bytes.applyAsDouble(start);
      if (offered > most * MARGIN) {
        best = start;
        most = offered;
      }
    }
    return best;
  }

  /** The times at which a shape can be at its highest. */
  private static LongStream corners(Rate rate) {
    if (rate instanceof Rate.Cycle cycle) {
      long peak = Math.floorMod(cycle.peakNanos(), cycle.periodNanos());
      return LongStream.of(peak, peak + cycle.periodNanos());
    }
    return rate instanceof Rate.Curve curve
        ? curve.points().stream().mapToLong(Rate.Point::nanos)
        : LongStream.empty();
  }
}
