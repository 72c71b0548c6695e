package org.partisim.model.analysis;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.partisim.model.result.Bottleneck;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;

/** Finds the resource that a run has shown to be saturated, if there is one. */
final class Bottlenecks {
  private static final double SATURATED = 0.9;

  /** Enough for a setting to decide the throughput, or for a resource to explain an overload. */
  private static final double OFTEN = 0.5;

  /** With a full queue of requests for this share of the time, most requests wait behind others. */
  private static final double QUEUEING = 0.25;

  private final Cluster cluster;
  private final boolean struggling;

  /** {@code struggling} says whether some backlog grew, or some producer was held back. */
  Bottlenecks(Cluster cluster, boolean struggling) {
    this.cluster = cluster;
    this.struggling = struggling;
  }

  Optional<Bottleneck> find(
      List<ResourceId> resources, Window window, Predicate<ResourceId> suspect) {
    return IntStream.range(0, resources.size())
        .filter(index -> suspect.test(resources.get(index)))
        .mapToObj(
            index ->
                new Bottleneck(
                    resources.get(index),
                    window.utilisation(index),
                    saturation(resources.get(index), window.utilisation(index))))
        .filter(candidate -> candidate.saturation() != Bottleneck.Saturation.NONE)
        .max(
            Comparator.comparingInt(Bottlenecks::rank)
                .thenComparingDouble(Bottleneck::utilisation));
  }

  private Bottleneck.Saturation saturation(ResourceId resource, double utilisation) {
    if (resource.kind() == ResourceKind.PRODUCER_CONNECTION && !struggling) {
      return utilisation >= QUEUEING && sendsAhead(resource.entry())
          ? Bottleneck.Saturation.QUEUEING
          : Bottleneck.Saturation.NONE;
    } else if (utilisation
        >= (resource.kind().layer() == ResourceKind.Layer.SETTING ? OFTEN : SATURATED)) {
      return struggling ? Bottleneck.Saturation.FULL : Bottleneck.Saturation.KEEPING_UP;
    }
    return struggling && utilisation >= OFTEN
        ? Bottleneck.Saturation.AT_TIMES
        : Bottleneck.Saturation.NONE;
  }

  /** With one request in flight a connection is busy, but nothing queues on it. */
  private boolean sendsAhead(String producer) {
    return cluster.workload().producers().stream()
        .anyMatch(
            spec ->
                spec.name().equals(producer) && cluster.workload().config(spec).maxInFlight() > 1);
  }

  /** Saturated resources come first, and among them the deepest. */
  private static int rank(Bottleneck candidate) {
    return switch (candidate.saturation()) {
      case FULL, KEEPING_UP, SMALL_BATCHES -> 1 + candidate.resource().kind().layer().ordinal();
      case AT_TIMES, QUEUEING, NONE -> 0;
    };
  }
}
