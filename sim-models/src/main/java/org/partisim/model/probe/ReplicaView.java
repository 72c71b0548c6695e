package org.partisim.model.probe;

import org.partisim.model.metadata.PartitionState;
import org.partisim.model.storage.PartitionLog;

/** A replica as instruments see it. */
public interface ReplicaView {
  /** The newest state that its broker has applied. */
  PartitionState state();

  boolean isLeader();

  PartitionLog log();

  long endOffset();

  long endByte();

  long highWatermark();

  /** The bytes that it has fetched as a follower. */
  long fetchedBytes();

  /**
   * As leader, the records that the followers in its ISR lack, and those held back from readers.
   */
  long unreplicatedRecords();

  /** The time that appends have held its log's lock. */
  long lockedNanos();
}
