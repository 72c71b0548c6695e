package org.partisim.model.autoscale;

import com.google.common.primitives.Ints;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** The Kubernetes Horizontal Pod Autoscaler, with an AverageValue target. */
final class Hpa {
  /** A number of replicas, or a change in it, at a time. */
  record Sample(long atNanos, int replicas) {}

  private final HpaRules up;
  private final HpaRules down;
  private final boolean hasBehavior;
  private final int min;
  private final int max;
  private boolean capped;
  private final ArrayDeque<Sample> recommendations = new ArrayDeque<>();
  private final List<Sample> changes = new ArrayList<>();

  Hpa(Options options) {
    up = new HpaRules(options, HpaRules.UP);
    down = new HpaRules(options, HpaRules.DOWN);
    hasBehavior = options.has("behavior");
    min = Math.max(1, options.count("minReplicaCount"));
    max = options.count("maxReplicaCount");
  }

  /** The new replica count, given how many would bring the metric exactly to its target. */
  int decide(long now, int replicas, double needed) {
    if (recommendations.isEmpty()) {
      recommendations.add(new Sample(now, replicas));
    }
    double ratio = needed / replicas;
    boolean tolerated = ratio >= 1 - down.tolerance() && ratio <= 1 + up.tolerance();
    int wanted = tolerated ? replicas : (int) Math.ceil(needed);
    int lowest = wanted;
    int highest = wanted;
    recommendations.removeIf(
        past -> now - past.atNanos() > Math.max(up.windowNanos(), down.windowNanos()));
    for (Sample past : recommendations) {
      if (now - past.atNanos() < up.windowNanos()) {
        lowest = Math.min(lowest, past.replicas());
      }
      if (now - past.atNanos() < down.windowNanos()) {
        highest = Math.max(highest, past.replicas());
      }
    }
    recommendations.add(new Sample(now, wanted));
    int limited;
    if (hasBehavior) {
      int stable = Ints.constrainToRange(replicas, lowest, highest);
      limited =
          Ints.constrainToRange(
              stable, down.limit(now, replicas, changes), up.limit(now, replicas, changes));
    } else {
      // Without a behavior block the controller takes an older path, which its documentation omits.
      limited = Math.min(highest, Math.max(2 * replicas, 4));
    }
    int size = Ints.constrainToRange(limited, min, max);
    capped = wanted > max && size == max;
    if (size != replicas) {
      changes.add(new Sample(now, size - replicas));
    }
    return size;
  }

  /** The longest that a recommendation or a change is remembered. */
  long memoryNanos() {
    return Math.max(up.memoryNanos(), down.memoryNanos());
  }

  /** Whether the last decision stopped at the maximum. */
  boolean isCapped() {
    return capped;
  }
}
