package org.partisim.model.protocol;

/** How a broker answered for one partition. */
public enum Outcome {
  OK,
  /** Also: it has not yet heard of the epoch that a follower names. */
  NOT_LEADER,
  NOT_ENOUGH_REPLICAS,
  /** An idempotent producer's earlier batch is missing. */
  OUT_OF_ORDER,
  /** The coordinator has not confirmed that the partition is in the transaction. */
  UNVERIFIED,
  /** The batch's transaction has been aborted. */
  PRODUCER_FENCED,
  /** The follower names an old epoch, and must wait for the controller's news. */
  FENCED_EPOCH,
  /** The reader has records that this log lacks, and must go back. */
  DIVERGED,
  /** Retention has deleted the record that the reader asks for. */
  OFFSET_OUT_OF_RANGE,
  /** The consumer should fetch from a replica in its own zone. */
  REDIRECTED
}
