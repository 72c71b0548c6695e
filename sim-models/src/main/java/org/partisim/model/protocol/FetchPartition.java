package org.partisim.model.protocol;

import org.jspecify.annotations.Nullable;
import org.partisim.model.storage.PartitionLog;

/**
 * One partition in a fetch session. Its fields are open: reader and broker fill them in by turns.
 */
public class FetchPartition {
  /** In place of a leader epoch: a consumer that expects the leader. */
  public static final int ANY_EPOCH = -1;

  /** In place of a leader epoch: a consumer that was sent to a follower. */
  public static final int ANY_REPLICA = -2;

  public final int partition;

  /** The leader epoch that a follower believes in. */
  public final int leaderEpoch;

  /** Where the reader wants to go on. A response moves it past what it returned. */
  public long offset;

  /** The log that the reader last read, or null if it knows only an offset. */
  public @Nullable PartitionLog log;

  /** Data from before the run that a new replica must copy first. It has bytes, but no offsets. */
  public long oldBytesMissing;

  /** Set by the reader when it has lost interest. */
  public boolean forgotten;

  // The rest of the latest response.
  public Outcome outcome = Outcome.OK;
  public long bytes;
  public long endByte;
  public long highWatermark;
  public long highWatermarkByte;
  public int redirectTo;

  /** The broker's own entry for it, to save a look-up. */
  public @Nullable Object entry;

  public FetchPartition(int partition, int leaderEpoch, long offset, @Nullable PartitionLog log) {
    this.partition = partition;
    this.leaderEpoch = leaderEpoch;
    this.offset = offset;
    this.log = log;
  }
}
