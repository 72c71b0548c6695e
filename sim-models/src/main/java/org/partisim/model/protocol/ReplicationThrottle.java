package org.partisim.model.protocol;

import it.unimi.dsi.fastutil.ints.IntSet;

/**
 * What a reassignment tool sets on one broker (KIP-73).
 *
 * @param bytesPerSecond for each side
 * @param leaderSide the partitions whose bytes count when it sends them to a follower
 * @param followerSide the partitions whose bytes count when it fetches them
 */
public record ReplicationThrottle(long bytesPerSecond, IntSet leaderSide, IntSet followerSide) {
  public static final ReplicationThrottle NONE =
      new ReplicationThrottle(0, IntSet.of(), IntSet.of());
}
