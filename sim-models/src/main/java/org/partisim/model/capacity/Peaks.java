package org.partisim.model.capacity;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.partisim.model.spec.BusiestStretch;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.workload.Load;

/** Finds the moments at which a scenario's traffic presses hardest on some part of the cluster. */
final class Peaks {
  /** The producers with the most traffic get their own peaks looked at. */
  private static final int MOST_OWN_PEAKS = 8;

  private Peaks() {}

  /**
   * The loads in the busiest stretch of all producers together, and in that of each alone, since a
   * topic's consumers may be busiest while the brokers are not. A producer that sends as fast as it
   * can has no such load.
   */
  static List<List<Load>> of(Scenario scenario, long fromNanos, long toNanos, long lengthNanos) {
    long latest = Math.max(fromNanos, toNanos - lengthNanos);
    Set<Long> starts = new LinkedHashSet<>();
    starts.add(BusiestStretch.start(scenario.producers(), lengthNanos, fromNanos, latest));
    List<ProducerSpec> shaped =
        scenario.producers().stream()
            .filter(producer -> !(producer.rate() instanceof Rate.Constant))
            .sorted(Comparator.comparingDouble(producer -> -producer.rate().peakPerSecond()))
            .limit(MOST_OWN_PEAKS)
            .toList();
    if (shaped.size() > 1) {
      // A user who has chosen another stretch than the busiest asks about that one alone.
      boolean wholeShapes = BusiestStretch.isAtBusiest(scenario);
      for (ProducerSpec producer : shaped) {
        starts.add(
            wholeShapes && producer.rate().outlasts(scenario.durationNanos())
                ? BusiestStretch.start(producer, lengthNanos)
                : BusiestStretch.start(List.of(producer), lengthNanos, fromNanos, latest));
      }
    }
    return starts.stream()
        .map(
            start ->
                Load.of(
                    scenario,
                    producer ->
                        producer.rate().isMax()
                            ? 0
                            : producer.rate().meanPerSecond(start, start + lengthNanos)))
        .toList();
  }
}
