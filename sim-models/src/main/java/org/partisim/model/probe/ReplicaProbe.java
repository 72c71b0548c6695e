package org.partisim.model.probe;

import org.partisim.model.metadata.PartitionState;
import org.partisim.model.protocol.Batch;
import org.partisim.model.storage.PartitionLog;

/** Hears what the leaders of partitions do. */
public interface ReplicaProbe {
  /** A broker has taken up a state in which it leads, and accepts writes. */
  void onLeading(ReplicaView leader);

  /** Every follower in that state's ISR has fetched from the leader, so writes can commit. */
  void onReplicating(PartitionState state);

  /** A leader has started the log of its epoch. */
  void onFirstAppend(ReplicaView leader);

  /** A leader has appended a batch that some broker had appended before. */
  void onWrittenAgain(PartitionLog log, Batch batch);
}
