package org.partisim.model.protocol;

import org.jspecify.annotations.Nullable;

/**
 * How much a reader's fetches wait for and take.
 *
 * @param follower the reading broker's id, or {@link #CONSUMER}
 * @param zone the zone in which a consumer would like to read, or -1
 * @param incremental whether a fetch names only the partitions that changed (KIP-227)
 * @param share the reader's share group, if it is in one
 */
public record FetchLimits(
    int follower,
    ReadLimit limit,
    int zone,
    long minBytes,
    long maxWaitNanos,
    long partitionBytes,
    long responseBytes,
    boolean incremental,
    ClientQuota quota,
    @Nullable SharePort share) {
  public static final int CONSUMER = -1;
}
