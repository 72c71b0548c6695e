package org.partisim.model.broker;

import org.partisim.model.log.Log;
import org.partisim.model.metadata.PartitionState;

/** A replica as instruments see it. */
public interface ReplicaView {
  /** The newest state that its broker has applied. */
  PartitionState state();

  boolean isLeader();

  Log log();

  long endOffset();

  long highWatermark();
}
