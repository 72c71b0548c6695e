package org.partisim.model.analysis;

import static org.partisim.core.Time.SECOND;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.model.controller.common.Server;
import org.partisim.model.metadata.PartitionState;

/** Passes what brokers and producers report to the outages that are still going on. */
final class Outages {
  private final List<Outage> current = new ArrayList<>();
  private final Int2ObjectMap<Outage> lastOfBroker = new Int2ObjectOpenHashMap<>();
  private final List<Outage> ofControllers = new ArrayList<>();

  /** Follows the loss of some brokers, or without any that of the active controller. */
  Outage begin(Cluster cluster, IntList brokers) {
    Outage outage = new Outage(cluster, this, brokers);
    (brokers.isEmpty() ? ofControllers : current).add(outage);
    brokers.forEach((int broker) -> lastOfBroker.put(broker, outage));
    return outage;
  }

  /** Follows the return of some isolated brokers, and of any controllers healed with them. */
  Recovery heal(Cluster cluster, IntList brokers) {
    Recovery recovery = new Recovery(cluster);
    for (int broker : brokers.toIntArray()) {
      Outage outage = lastOfBroker.get(broker);
      if (outage != null && cluster.plane().brokers().get(broker).isServing()) {
        outage.onHealed(broker);
      }
      recovery.add(broker, outage == null || !outage.wentUnnoticed());
    }
    cluster.simulation().after(0, () -> onHealed(cluster.plane().activeController()));
    return recovery;
  }

  private void onHealed(@Nullable Server controller) {
    if (controller != null && !controller.node().isIsolated()) {
      ofControllers.forEach(Outage::onControllerHealed);
    }
  }

  /** An outage's partitions can all commit, so only its stalled writes and slow brokers remain. */
  void removeLater(Cluster cluster, Outage outage) {
    // No write stays unacknowledged for longer.
    long longestWriteNanos =
        cluster.producers().stream()
            .mapToLong(entry -> cluster.workload().config(entry.spec()).deliveryTimeoutNanos())
            .reduce(SECOND, Math::max);
    cluster
        .simulation()
        .after(
            longestWriteNanos,
            () -> {
              if (outage.isElecting()) {
                removeLater(cluster, outage);
              } else {
                current.remove(outage);
              }
            });
  }

  /** Whether the controller has dealt with every lost broker, and the others have heard. */
  boolean areOver() {
    return current.stream().allMatch(Outage::isOver);
  }

  void checkElections() {
    current.forEach(Outage::checkElection);
  }

  void onLeading(PartitionState state) {
    for (Outage outage : current) {
      outage.onLeading(state);
    }
  }

  void onReplicating(PartitionState state) {
    for (Outage outage : current) {
      outage.onReplicating(state);
    }
  }

  /** A producer's batch, begun at {@code createdAt}, was acknowledged. */
  void onAcknowledged(int partition, long createdAt) {
    for (int i = 0; i < current.size(); i++) {
      current.get(i).onAcknowledged(partition, createdAt);
    }
  }

  /** The run is ending with such a batch still waiting. */
  void onUnacknowledged(int partition, long createdAt) {
    for (Outage outage : current) {
      outage.onUnacknowledged(partition, createdAt);
    }
  }
}
