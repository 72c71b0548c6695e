package org.partisim.model.capacity;

import static org.partisim.core.Time.SECOND;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.partisim.core.Time;
import org.partisim.model.result.Notice;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.workload.Load;
import org.partisim.model.workload.Workload;

/**
 * How a scenario's load stands to what a cluster can do, by arithmetic on each resource.
 *
 * <p>Utilisation is no guide to that. A lightly loaded client sends many small batches and keeps
 * its threads busy, yet would carry far more in full ones. So demand is worked out at full batches.
 * It is then proportional to the load, and headroom can only fall as the load rises. {@link
 * SmallBatches} has the exceptions to full batches.
 */
public final class Capacity {
  /** Headroom is what is left in the busiest stretch of this length. */
  private static final long PEAK_NANOS = 10 * SECOND;

  /** Demand has to stay above capacity for this long to be overload, and not just a burst. */
  private static final long SUSTAINED_NANOS = 60 * SECOND;

  private static final Comparator<Demand> BY_LOAD = Comparator.comparingDouble(Demand::load);

  private final Situation situation;
  private final List<Demand> peak;
  private final List<Demand> sustained;
  private final List<List<Load>> sustainedLoads;

  /** For a situation that lasts from one time of the run to another. */
  public Capacity(Situation situation, long fromNanos, long toNanos) {
    this.situation = situation;
    Scenario scenario = situation.scenario();
    // A rate that the run ends on is taken to go on.
    boolean last = toNanos >= scenario.durationNanos();
    List<List<Load>> peakLoads =
        Peaks.of(scenario, fromNanos, toNanos + (last ? PEAK_NANOS : 0), PEAK_NANOS);
    sustainedLoads =
        Peaks.of(scenario, fromNanos, toNanos + (last ? SUSTAINED_NANOS : 0), SUSTAINED_NANOS);
    peak = demands(peakLoads);
    sustained = sustainedLoads.equals(peakLoads) ? peak : demands(sustainedLoads);
  }

  /** For a situation that lasts all through the measured part of the run. */
  public static Capacity of(Situation situation) {
    Scenario scenario = situation.scenario();
    return new Capacity(situation, scenario.warmupNanos(), scenario.durationNanos());
  }

  private List<Demand> demands(List<List<Load>> moments) {
    return moments.stream()
        .flatMap(loads -> SmallBatches.demands(situation, loads).stream())
        .toList();
  }

  /** The resource that would give out first. */
  public Demand tightest() {
    return Collections.max(peak, BY_LOAD);
  }

  /** The highest load on the resources that pass a test, or 0 if there are none. */
  public double load(Predicate<ResourceId> resources) {
    return peak.stream()
        .filter(demand -> resources.test(demand.resource()))
        .mapToDouble(Demand::load)
        .max()
        .orElse(0);
  }

  /** The share of its capacity that the cluster has to spare, from 0 to 1. */
  public double headroom() {
    boolean flatOut =
        situation.scenario().producers().stream().anyMatch(producer -> producer.rate().isMax());
    return flatOut ? 0 : Math.max(0, 1 - tightest().load());
  }

  /** Says what is asked for more than it can do for certain, and for a group what could help. */
  public List<Notice> overloads() {
    return above(1, Demand::least);
  }

  /**
   * The same for a share of each resource's capacity, and for someone who is buying. A producer
   * without keys may steer round a full link or disk, but that is nothing to count on.
   */
  public List<Notice> risks(double share) {
    return above(
        share,
        demand ->
            demand.least() > 0
                    && demand.resource().kind().layer() == ResourceKind.Layer.BROKER_HARDWARE
                ? demand.load()
                : demand.least());
  }

  /** Names the worst for each producer entry and group, and for the brokers. */
  private List<Notice> above(double share, ToDoubleFunction<Demand> load) {
    Map<String, Demand> worst = new LinkedHashMap<>();
    for (Demand demand : sustained) {
      ResourceId resource = demand.resource();
      if (load.applyAsDouble(demand) > share) {
        worst.merge(
            resource.kind().isConsumers() + resource.entry(),
            demand,
            BinaryOperator.maxBy(Comparator.comparingDouble(load)));
      }
    }
    List<Notice> notices = new ArrayList<>();
    for (Demand demand : worst.values()) {
      notices.add(new Notice.Overloaded(demand.resource(), load.applyAsDouble(demand)));
      if (demand.resource().kind() == ResourceKind.POLL_THREAD) {
        notices.addAll(consumersNeeded(demand.resource().entry()));
      }
    }
    return notices;
  }

  /** What no assignment of partitions can get round. */
  private List<Notice> consumersNeeded(String name) {
    GroupSpec group = situation.scenario().group(name);
    double seconds = Time.toSeconds(group.processingNanos());
    double work = 0;
    double oneKey = 0;
    for (List<Load> loads : sustainedLoads) {
      double records = 0;
      for (Load load : loads) {
        if (load.readers().contains(group)) {
          records += load.recordsPerSecond();
          Workload workload = situation.layout().workload();
          if (!group.isShare() && workload.config(load.producer()).hashesKeys()) {
            double share = workload.keys(load.producer()).hottestShare() / load.topic().count();
            oneKey = Math.max(oneKey, load.recordsPerSecond() * share * seconds);
          }
        }
      }
      work = Math.max(work, records * seconds);
    }
    if (oneKey > 1) {
      return List.of(new Notice.KeyOverloadsConsumer(name, oneKey));
    }
    return work >= situation.consumers().getOrDefault(name, List.of()).size()
        ? List.of(new Notice.TooFewConsumers(name, work))
        : List.of();
  }
}
