package org.partisim.model.protocol;

/**
 * How much a reader's fetches wait for and take.
 *
 * @param follower the reading broker's id, or {@link #CONSUMER}
 * @param zone the zone in which a consumer would like to read, or -1
 * @param incremental whether a fetch names only the partitions that changed (KIP-227)
 */
public record FetchLimits(
    int follower,
    ReadLimit limit,
    int zone,
    long minBytes,
    long maxWaitNanos,
    long partitionBytes,
    long responseBytes,
    boolean incremental) {
  public static final int CONSUMER = -1;
}
