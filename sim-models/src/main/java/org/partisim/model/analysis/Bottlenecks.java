package org.partisim.model.analysis;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.partisim.model.result.Bottleneck;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;

/** Finds the resource that limits a run, or that would first. */
final class Bottlenecks {
  private static final double SATURATED = 0.9;

  /** Enough for a setting to decide the throughput, or for a resource to explain an overload. */
  private static final double OFTEN = 0.5;

  private Bottlenecks() {}

  static Bottleneck find(List<ResourceId> resources, Window window, Findings findings) {
    boolean heldBack = findings.producersHeldBack();
    boolean struggling = heldBack || findings.isOverloaded();
    return IntStream.range(0, resources.size())
        .filter(index -> !(heldBack && resources.get(index).kind().isConsumers()))
        .mapToObj(index -> describe(resources.get(index), window.utilisation(index), struggling))
        .max(
            Comparator.comparingInt((Bottleneck candidate) -> rank(candidate, struggling))
                .thenComparingDouble(Bottleneck::utilisation))
        .orElseThrow();
  }

  private static Bottleneck describe(ResourceId resource, double utilisation, boolean struggling) {
    Bottleneck.Saturation saturation;
    if (utilisation
        >= (resource.kind().layer() == ResourceKind.Layer.SETTING ? OFTEN : SATURATED)) {
      saturation = struggling ? Bottleneck.Saturation.FULL : Bottleneck.Saturation.KEEPING_UP;
    } else {
      saturation =
          struggling && utilisation >= OFTEN
              ? Bottleneck.Saturation.AT_TIMES
              : Bottleneck.Saturation.NONE;
    }
    return new Bottleneck(resource, utilisation, saturation);
  }

  /** Saturated resources come first, and among them the deepest. */
  private static int rank(Bottleneck candidate, boolean struggling) {
    ResourceKind.Layer layer = candidate.resource().kind().layer();
    return switch (candidate.saturation()) {
      case FULL, KEEPING_UP -> 2 + layer.ordinal();
      case AT_TIMES, NONE -> layer == ResourceKind.Layer.WAITING && !struggling ? 0 : 1;
    };
  }
}
