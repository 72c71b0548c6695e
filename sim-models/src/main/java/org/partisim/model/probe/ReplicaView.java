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

  long highWatermark();

  /** As leader, the records that its fetching followers lack, and those held back from readers. */
  long unreplicatedRecords();

  /** The time that appends have held its log's lock. */
  long lockedNanos();
}
