package org.partisim.model.measure;

import org.partisim.model.metadata.PartitionState;

/** Follows partitions through an outage. Set one in {@link Meters} only while it is needed. */
public interface PartitionWatcher {
  /** A broker has taken up a state in which it leads, and accepts writes. */
  void onLeading(PartitionState state);

  /** Every follower in that state's ISR has fetched from the leader, so writes can commit. */
  void onReplicating(PartitionState state);

  /** A producer's batch, begun at {@code createdAt}, was acknowledged. */
  void onAcknowledged(int partition, long createdAt);

  /** The run is ending with such a batch still waiting. */
  void onUnacknowledged(int partition, long createdAt);
}
