package org.partisim.model.analysis;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import org.partisim.model.operations.PartitionHealth;
import org.partisim.model.probe.Cause;
import org.partisim.model.probe.Causes;

/** Follows brokers that start or are healed, until every ISR is full. */
final class Recovery extends EventCost {
  private final IntSet awaited = new IntOpenHashSet();

  /** Earlier attempts to bring these brokers back, which end when this one does. */
  private final List<Cause> superseded = new ArrayList<>();

  Recovery(Cluster cluster) {
    super(cluster);
  }

  /** Adds a broker; {@code mustJoin} is false if the controller never noticed its absence. */
  void add(int broker, boolean mustJoin) {
    timeReplication();
    Causes causes = cluster.plane().causes();
    superseded.add(causes.joining(broker));
    causes.setJoining(broker, this);
    awaited.add(broker);
    if (!mustJoin) {
      cluster.simulation().after(0, () -> onJoined(broker));
    }
  }

  @Override
  public void onJoined(int broker) {
    if (awaited.remove(broker)) {
      superseded.forEach(earlier -> earlier.onJoined(broker));
      PartitionHealth health = cluster.operations().health();
      if (awaited.isEmpty()) {
        health.whenWhole(this::onWhole);
      }
      health.whenWhole(() -> cluster.plane().causes().settle(broker, this));
    }
  }
}
