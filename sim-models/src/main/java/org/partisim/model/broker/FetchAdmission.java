package org.partisim.model.broker;

import org.partisim.model.protocol.FetchLimits;
import org.partisim.model.protocol.FetchPartition;
import org.partisim.model.protocol.Outcome;

/** Decides whether a replica may serve a reader, and from where. */
final class FetchAdmission {
  private FetchAdmission() {}

  /** With {@link Outcome#DIVERGED} or {@link Outcome#REDIRECTED}, it also says where to go. */
  static Outcome check(Replica replica, FetchPartition wanted, FetchLimits limits) {
    if (limits.follower() != FetchLimits.CONSUMER) {
      if (wanted.leaderEpoch < replica.state.leaderEpoch()) {
        return Outcome.FENCED_EPOCH;
      }
      if (!replica.isLeader()
          || wanted.leaderEpoch > replica.state.leaderEpoch()
          || replica.follower(limits.follower()) == null) {
        return Outcome.NOT_LEADER;
      }
    } else if (!replica.isLeader()) {
      boolean serves =
          replica.role == Replica.Role.FOLLOWER
              && wanted.leaderEpoch == FetchPartition.ANY_REPLICA
              && shared(replica, wanted) == wanted.offset;
      return serves ? Outcome.OK : Outcome.NOT_LEADER;
    } else if (redirects(replica, wanted, limits.zone())) {
      return Outcome.REDIRECTED;
    }
    long shared = shared(replica, wanted);
    if (shared < wanted.offset) {
      wanted.offset = shared;
      return Outcome.DIVERGED;
    }
    return Outcome.OK;
  }

  /** How much of what the reader has is in this replica's log (KIP-101, KIP-320). */
  private static long shared(Replica replica, FetchPartition wanted) {
    long shared = Math.min(wanted.offset, replica.end);
    return wanted.log == null
        ? shared
        : Math.min(shared, wanted.log.epoch().agreesUntil(replica.log.epoch()));
  }

  /** RackAwareReplicaSelector: an in-sync replica in the consumer's zone, if the leader is not. */
  static boolean redirects(Replica leader, FetchPartition wanted, int zone) {
    if (!leader.broker.rackAware || zone < 0 || zone == leader.broker.node().zone()) {
      return false;
    }
    for (Replica.Follower follower : leader.followers) {
      boolean hasOffset = follower.offset >= wanted.offset || wanted.offset == 0;
      if (follower.counted
          && hasOffset
          && leader.broker.context.cluster().zoneOf(follower.broker) == zone) {
        wanted.redirectTo = follower.broker;
        return true;
      }
    }
    return false;
  }
}
