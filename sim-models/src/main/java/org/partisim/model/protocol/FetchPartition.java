package org.partisim.model.protocol;

import org.jspecify.annotations.Nullable;
import org.partisim.model.storage.PartitionLog;
import org.partisim.model.storage.SharePartition;

/**
 * One partition in a fetch session. The reader says once where it starts. From then on only the
 * broker writes to it, and each response goes on where the last one ended.
 */
public class FetchPartition {
  /** In place of a leader epoch: a consumer that expects the leader. */
  public static final int ANY_EPOCH = -1;

  /** In place of a leader epoch: a consumer that was sent to a follower. */
  public static final int ANY_REPLICA = -2;

  /** In place of an offset: a new replica, which asks where the log starts. */
  public static final long BEFORE_START = Long.MIN_VALUE / 2;

  public final int partition;

  /** The leader epoch that a follower believes in. */
  public final int leaderEpoch;

  public final long fetchOffset;

  /** The log that the reader last read, or null if it knows only an offset. */
  public final @Nullable PartitionLog lastRead;

  // The latest response.
  public Outcome outcome = Outcome.OK;
  public @Nullable PartitionLog log;

  /** Where the returned records end, or with an error the offset that the reader should go to. */
  public long endOffset;

  public long endByte;
  public long bytes;
  public long highWatermark;
  public long highWatermarkByte;
  public int redirectTo;

  /** In a share group, the records that the latest response locked for the reader. */
  public SharePartition.@Nullable Acquisition acquisition;

  /** The broker's own entry for it, to save a look-up. */
  public @Nullable Object cached;

  private boolean forgotten;

  public FetchPartition(
      int partition, int leaderEpoch, long fetchOffset, @Nullable PartitionLog lastRead) {
    this.partition = partition;
    this.leaderEpoch = leaderEpoch;
    this.fetchOffset = fetchOffset;
    this.lastRead = lastRead;
  }

  /** The reader has lost interest in it. */
  public void forget() {
    forgotten = true;
  }

  public final boolean isForgotten() {
    return forgotten;
  }
}
