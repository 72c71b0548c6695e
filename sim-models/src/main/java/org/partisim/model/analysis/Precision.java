package org.partisim.model.analysis;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.partisim.core.LatencyRecorder;
import org.partisim.model.broker.Stalls;
import org.partisim.model.profile.SystemCost;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.Distribution;

/**
 * Tells whether some slices give every flow's rates and latencies precisely enough. Errors are
 * estimated from how the slices differ (the method of batch means), and each tolerance is for two
 * standard errors.
 */
final class Precision {
  private static final double RATE_TOLERANCE = 0.02;
  private static final double MEDIAN_TOLERANCE = 0.04;
  private static final double TAIL_TOLERANCE = 0.12;

  /** An error in a broker's utilisation does not matter below this, however idle the broker. */
  private static final double UTILISATION_TOLERANCE = 0.01;

  /** A 99th percentile means little with fewer records than this. */
  private static final double LEAST_RECORDS = 500;

  /** Tolerances widen by no more than this factor, however many samples share the work. */
  private static final double MOST_SLACK = 3;

  /** Stalls that hold up a smaller share of the records than this cannot move a 99th percentile. */
  private static final double TELLING_SHARE = 0.002;

  /** A stall of one broker holds up the partitions that it follows too, and leaves a queue. */
  private static final double STALL_REACH = 4;

  /** A sample has to be long enough for so many stalls of each kind that matters. */
  private static final double LEAST_STALLS = 6;

  private final Cluster cluster;
  private final Meters meters;
  private final List<Slice> slices;
  private final Window sum;
  private final double slack;

  Precision(Cluster cluster, Meters meters, List<Slice> slices, Window sum, double samples) {
    this.cluster = cluster;
    this.meters = meters;
    this.slices = slices;
    this.sum = sum;
    slack = Math.min(MOST_SLACK, Math.sqrt(samples));
  }

  boolean isEnough() {
    return IntStream.range(0, sum.flows.size()).allMatch(this::knowsFlow)
        && IntStream.range(0, sum.busyNanos.size()).allMatch(this::knowsUtilisation)
        && hasEnoughStalls();
  }

  /** The spread between slices says nothing of a stall that none of them has seen. */
  private boolean hasEnoughStalls() {
    List<List<Stalls>> byBroker = cluster.stalls().toList();
    for (int kind = 0; !byBroker.isEmpty() && kind < byBroker.get(0).size(); kind++) {
      double perNano = 0;
      double share = 0;
      for (List<Stalls> kinds : byBroker) {
        Stalls stalls = kinds.get(kind);
        perNano += stalls.perNano();
        share += STALL_REACH * stalls.perNano() * stalls.nanos() / byBroker.size();
      }
      if (share > TELLING_SHARE && perNano * sum.nanos * slack < LEAST_STALLS) {
        return false;
      }
    }
    return true;
  }

  private boolean knowsFlow(int index) {
    Flow flow = sum.flows.get(index);
    LatencyRecorder all = flow.latency.sinceDue();
    if (all.count() == 0) {
      return true;
    }
    List<Flow> parts = Lists.transform(slices, slice -> slice.window().flows.get(index));
    List<LatencyRecorder> latencies = parts.stream().map(part -> part.latency.sinceDue()).toList();
    return all.count() >= leastRecords(flow.key)
        && knowsPercentile(latencies, all, 50, MEDIAN_TOLERANCE)
        && knowsPercentile(latencies, all, 99, TAIL_TOLERANCE)
        && (flow.key.isGroup()
            || (knowsPerRecord(parts, flow, Flow.Count.VALUE_BYTES)
                && knowsPerRecord(parts, flow, Flow.Count.REQUESTS)));
  }

  /** The more that records differ in size or processing time, the rarer are those that matter. */
  private double leastRecords(Flow.Key flow) {
    Distribution each =
        flow.isGroup()
            ? cluster.scenario().group(flow.client()).processing()
            : requireNonNull(meters.producers.get(flow.client())).spec().recordSize();
    double variation = each.mean() == 0 ? 0 : each.deviation() / each.mean();
    double rarity = 1 + variation * variation;
    return LEAST_RECORDS * rarity * rarity;
  }

  private boolean knowsPerRecord(List<Flow> parts, Flow all, Flow.Count count) {
    return errorOfRatio(parts, part -> part.get(count), part -> part.get(Flow.Count.PRODUCED))
        <= RATE_TOLERANCE * all.get(count) / all.get(Flow.Count.PRODUCED);
  }

  /** Woodruff's interval: the error in the share of records below it, read off as latencies. */
  private boolean knowsPercentile(
      List<LatencyRecorder> parts, LatencyRecorder all, double percent, double tolerance) {
    long nanos = all.percentileNanos(percent);
    double error =
        100 * errorOfRatio(parts, part -> part.countUpTo(nanos), part -> (double) part.count());
    return all.percentileNanos(percent + error) <= nanos * (1 + tolerance)
        && all.percentileNanos(percent - error) >= nanos * (1 - tolerance);
  }

  private boolean knowsUtilisation(int resource) {
    ResourceKind kind = meters.resourceIds.get(resource).kind();
    // Write-back makes a disk's slices differ, but not the total over whole rounds of it.
    double writeBackNanos = cluster.spec().hardware().get(SystemCost.WRITE_BACK_INTERVAL);
    return kind.layer() != ResourceKind.Layer.BROKER_HARDWARE
        || (kind == ResourceKind.BROKER_DISK && sum.nanos % writeBackNanos == 0)
        || errorOfRatio(
                slices,
                slice -> slice.window().utilisation(resource) * slice.window().nanos,
                slice -> slice.window().nanos)
            <= UTILISATION_TOLERANCE + RATE_TOLERANCE * sum.utilisation(resource);
  }

  /** Two standard errors of one total over another, as far as they reach the result. */
  private <T> double errorOfRatio(
      List<T> parts, ToDoubleFunction<T> above, ToDoubleFunction<T> below) {
    double total = parts.stream().mapToDouble(below).sum();
    double ratio = parts.stream().mapToDouble(above).sum() / total;
    double squares = 0;
    for (T part : parts) {
      double residual = above.applyAsDouble(part) - ratio * below.applyAsDouble(part);
      squares += residual * residual;
    }
    return 2 * Math.sqrt(squares * parts.size() / (parts.size() - 1)) / total / slack;
  }
}
