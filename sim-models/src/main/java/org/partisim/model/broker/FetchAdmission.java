package org.partisim.model.broker;

import org.partisim.model.protocol.FetchLimits;
import org.partisim.model.protocol.FetchPartition;
import org.partisim.model.protocol.Outcome;
import org.partisim.model.protocol.ReadLimit;
import org.partisim.model.storage.PartitionLog;
import org.partisim.model.storage.ReplicaTable;

/** Decides whether a replica may serve a reader, and from where. */
final class FetchAdmission {
  private FetchAdmission() {}

  /** With some errors it also says where the reader should go. */
  static Outcome check(Replica replica, FetchPartition wanted, FetchLimits limits) {
    if (replica.isLeader() && replica.log.localOffset() > replica.end) {
      // Another leader's retention has deleted more than this one ever had.
      replica.takeOwnLog();
    }
    if (limits.follower() != FetchLimits.CONSUMER) {
      Outcome outcome = checkFollower(replica, limits.follower(), wanted.leaderEpoch);
      if (outcome != Outcome.OK) {
        return outcome;
      }
    } else if (limits.share() != null) {
      // The leader, and not the member, knows where a share group is.
      return replica.isLeader() ? Outcome.OK : Outcome.NOT_LEADER;
    } else if (!replica.isLeader()) {
      boolean serves =
          replica.role == ReplicaTable.Role.FOLLOWER
              && wanted.leaderEpoch == FetchPartition.ANY_REPLICA
              && wanted.fetchOffset >= firstOffset(replica.log, limits.limit())
              && shared(replica, wanted) == wanted.fetchOffset;
      return serves ? Outcome.OK : Outcome.NOT_LEADER;
    } else if (redirects(replica, wanted, wanted.fetchOffset, limits.zone())) {
      return Outcome.REDIRECTED;
    }
    long first = firstOffset(replica.log, limits.limit());
    if (wanted.fetchOffset < first) {
      wanted.log = replica.log;
      wanted.endOffset = first;
      wanted.highWatermark = replica.highWatermark;
      return Outcome.OFFSET_OUT_OF_RANGE;
    }
    long shared = shared(replica, wanted);
    if (shared < wanted.fetchOffset
        && limits.follower() == FetchLimits.CONSUMER
        && isDeposed(replica)) {
      // The consumer got its offset under a later epoch, which this broker answers that it doesn't
      // know.
      return Outcome.NOT_LEADER;
    } else if (shared < wanted.fetchOffset) {
      wanted.endOffset = shared;
      return Outcome.DIVERGED;
    }
    return Outcome.OK;
  }

  /**
   * A follower copies only what is on the disk, while a consumer also reads from remote storage.
   */
  static long firstOffset(PartitionLog log, ReadLimit limit) {
    return limit == ReadLimit.LOG_END ? log.localOffset() : log.start().readable().offset();
  }

  static Outcome checkFollower(Replica replica, int follower, int leaderEpoch) {
    if (leaderEpoch < replica.state.leaderEpoch()) {
      return Outcome.FENCED_EPOCH;
    }
    return replica.isLeader()
            && leaderEpoch == replica.state.leaderEpoch()
            && replica.follower(follower) != null
        ? Outcome.OK
        : Outcome.NOT_LEADER;
  }

  private static boolean isDeposed(Replica leader) {
    return leader.state.leaderEpoch()
        < leader.broker.context.history().latest(leader.partition).leaderEpoch();
  }

  /** How much of what the reader has is in this replica's log (KIP-101, KIP-320). */
  private static long shared(Replica replica, FetchPartition wanted) {
    long shared = Math.min(wanted.fetchOffset, replica.end);
    return wanted.lastRead == null
        ? shared
        : Math.min(shared, wanted.lastRead.epoch().agreesUntil(replica.log.epoch()));
  }

  /** RackAwareReplicaSelector: an in-sync replica in the consumer's zone, if the leader is not. */
  static boolean redirects(Replica leader, FetchPartition wanted, long offset, int zone) {
    if (!leader.broker.rackAware || zone < 0 || zone == leader.broker.node().zone()) {
      return false;
    }
    for (Replica.Follower follower : leader.followers) {

      if (follower.counted
          && follower.offset >= offset
          && leader.broker.context.cluster().zoneOf(follower.broker) == zone) {
        wanted.redirectTo = follower.broker;
        return true;
      }
    }
    return false;
  }
}
