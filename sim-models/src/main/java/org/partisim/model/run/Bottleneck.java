package org.partisim.model.run;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.partisim.model.measure.Findings;
import org.partisim.model.measure.Gauge;

/**
 * The resource that limits a run, or that would first.
 *
 * <p>A saturated resource makes everything in front of it look busy too, so the saturated ones are
 * asked in order of depth: an exhausted setting, hardware, threads, and last what merely waits.
 *
 * @param struggling whether the run is overloaded or its producers are held back
 */
record Bottleneck(Gauge gauge, double utilisation, boolean struggling) {
  private static final double SATURATED = 0.9;

  /** Enough for a cause to decide the throughput, or for a resource to explain an overload. */
  private static final double OFTEN = 0.5;

  static Bottleneck find(List<Gauge> gauges, IntToDoubleFunction utilisation, Findings findings) {
    boolean heldBack = findings.producersHeldBack();
    boolean struggling = heldBack || !findings.overloads().isEmpty();
    return IntStream.range(0, gauges.size())
        .mapToObj(
            index ->
                new Bottleneck(gauges.get(index), utilisation.applyAsDouble(index), struggling))
        .filter(candidate -> !(heldBack && candidate.isConsumers()))
        .max(Comparator.comparingInt(Bottleneck::rank).thenComparingDouble(Bottleneck::utilisation))
        .orElseThrow();
  }

  private boolean isConsumers() {
    return gauge.kind() == Gauge.Kind.CONSUMER || gauge.kind() == Gauge.Kind.CONSUMER_FETCH;
  }

  private boolean isSaturated() {
    return utilisation >= (gauge.kind() == Gauge.Kind.CAUSE ? OFTEN : SATURATED);
  }

  private int rank() {
    if (!isSaturated()) {
      return gauge.kind() == Gauge.Kind.WAITING && !struggling ? 0 : 1;
    }
    return switch (gauge.kind()) {
      case WAITING -> 2;
      case FOLLOWER, CONSUMER_FETCH -> 3;
      case OTHER, CONSUMER, CONTROLLER -> 4;
      case BROKER_CPU, BROKER_NETWORK, BROKER_DISK -> 5;
      case CAUSE -> 6;
    };
  }

  String describe() {
    String what = " (" + Math.round(100 * utilisation) + "%): " + gauge.name() + ".";
    String remedy = " Lift it with " + gauge.remedy() + ".";
    if (isSaturated()) {
      return (struggling ? "Saturated" : "Saturated, but keeping up") + what + remedy;
    }
    return struggling && utilisation >= OFTEN
        ? "Saturated at times" + what + remedy
        : "Nothing is saturated. Busiest" + what;
  }
}
