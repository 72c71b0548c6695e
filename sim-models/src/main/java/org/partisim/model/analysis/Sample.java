package org.partisim.model.analysis;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Time;
import org.partisim.model.broker.LogGrowth;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;

/** A stretch that is simulated in full and measured in slices, so that it can stand for more. */
final class Sample {
  private static final long FIRST_SLICE_NANOS = 250 * MILLISECOND;

  /** Fewer slices than this say too little about their spread. */
  private static final int LEAST_SLICES = 10;

  /** At this many, neighbours are merged, so that memory does not grow with time. */
  private static final int MOST_SLICES = 40;

  /**
   * A sample lasts at least the geometric mean of this and the skip. A longer skip magnifies a
   * smaller drift, which takes longer to show: an hour needs 13 s, and a day 66 s.
   */
  private static final double DRIFT_NANOS = 50 * MILLISECOND;

  /** The same for a move, since its throttle lets data through in bursts of seconds. */
  private static final double MOVE_DRIFT_NANOS = SECOND;

  private final Cluster cluster;
  private final Meters meters;
  private final long beganAt;
  private final long simulatedBefore;
  private final LogGrowth logs;
  private final Copies copies;
  private final Window whole;
  private List<Slice> slices = new ArrayList<>();
  private long sliceNanos = FIRST_SLICE_NANOS;
  private long sliceBeganAt;
  private Window slice;

  Sample(Cluster cluster, Meters meters) {
    this.cluster = cluster;
    this.meters = meters;
    meters.cut(cluster);
    beganAt = cluster.scenarioTime();
    simulatedBefore = sliceBeganAt = cluster.now();
    logs = new LogGrowth(cluster.brokers());
    copies = new Copies(cluster);
    whole = meters.openForSimulated();
    slice = meters.openForSimulated();
  }

  /** When it began, on the scenario's clock. */
  long beganAt() {
    return beganAt;
  }

  /** How much has been simulated since. */
  long nanos() {
    return cluster.now() - simulatedBefore;
  }

  /** How long the next slice is to be. */
  long sliceNanos() {
    return sliceNanos;
  }

  Copies copies() {
    return copies;
  }

  void endSlice() {
    meters.cut(cluster);
    meters.close(slice);
    meters.audit.sample(cluster);
    copies.read();
    slices.add(new Slice(sliceBeganAt, slice, meters.audit.unreplicatedRecords()));
    sliceBeganAt = cluster.now();
    slice = meters.openForSimulated();
    if (slices.size() == MOST_SLICES) {
      slices =
          new ArrayList<>(
              Lists.transform(
                  Lists.partition(slices, 2), pair -> pair.get(0).followedBy(pair.get(1))));
      sliceNanos *= 2;
    }
  }

  void close() {
    meters.close(slice);
    meters.close(whole);
  }

  /**
   * What was measured in a part of it that can stand for a skip, or null if no part can. If all of
   * it is not steady, its later half may be.
   *
   * @param samples among how many like it the skipped time is shared
   */
  @Nullable Window typical(long skipNanos, double samples) {
    double leastNanos = Math.sqrt(skipNanos * (copies.isEmpty() ? DRIFT_NANOS : MOVE_DRIFT_NANOS));
    for (int from : new int[] {0, slices.size() / 2}) {
      List<Slice> part = slices.subList(from, slices.size());
      if (part.size() >= LEAST_SLICES && part.size() * sliceNanos >= leastNanos) {
        Window sum = Slice.sum(part);
        if (new Steadiness(cluster, meters, part, sum).holdsFor(skipNanos)
            && new Precision(cluster, meters, part, sum, samples).isEnough()) {
          return sum;
        }
      }
    }
    return null;
  }

  /** Whether it can go on after a skip that ends now, and stand for another. */
  boolean outlastsSkip() {
    return copies.isEmpty() && cluster.hasConstantLoad(beganAt, cluster.scenarioTime());
  }

  /** Lets logs, page caches and new replicas take in what is written from now until a time. */
  void advanceData(long until) {
    long now = cluster.scenarioTime();
    Map<String, Double> due = recordsByTopic(now, until);
    logs.repeat(until - now, topic -> times(due.getOrDefault(topic, 0.0), whole.producedTo(topic)));
    copies.advance(until - now);
  }

  /**
   * What a span of skipped time would have measured. Chance has given the sample a few records more
   * or fewer than its rates call for, so each flow is scaled to the records that are due.
   */
  Window scaled(Window typical, long from, long to) {
    Scenario scenario = cluster.scenario();
    double load = scenario.offeredBytes(rate -> rate.meanPerSecond(from, to));
    double sampled = scenario.offeredBytes(rate -> rate.meanPerSecond(beganAt, beganAt + nanos()));
    Window span = new Window();
    span.add(typical, (sampled == 0 ? 1 : load / sampled) * (to - from) / typical.nanos);
    span.nanos = (double) (to - from);
    Map<String, Double> dueByTopic = recordsByTopic(from, to);
    for (Flow flow : span.flows) {
      if (flow.key.isGroup()) {
        flow.scaleTo(Flow.Count.CONSUMED, dueByTopic.getOrDefault(flow.key.topic(), 0.0));
      } else {
        double due =
            records(requireNonNull(meters.producers.get(flow.key.client())).spec(), from, to);
        flow.scaleTo(Flow.Count.PRODUCED, due);
        flow.count(Flow.Count.OFFERED, due - flow.get(Flow.Count.OFFERED));
      }
    }
    return span;
  }

  private Map<String, Double> recordsByTopic(long from, long to) {
    Map<String, Double> byTopic = new HashMap<>();
    for (ProducerSpec producer : cluster.workload().producers()) {
      byTopic.merge(producer.topic(), records(producer, from, to), Double::sum);
    }
    return byTopic;
  }

  private static double records(ProducerSpec producer, long from, long to) {
    return producer.rate().meanPerSecond(from, to) * Time.toSeconds(to - from);
  }

  private static double times(double due, double sampled) {
    return sampled == 0 ? 0 : due / sampled;
  }
}
