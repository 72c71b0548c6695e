package org.partisim.model.client.consumer;

import static org.partisim.core.Time.MILLISECOND;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.partisim.model.assignment.Assignors;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.profile.GroupCost;
import org.partisim.model.protocol.GroupRequest;
import org.partisim.model.protocol.GroupRequest.Join;
import org.partisim.model.protocol.GroupResponse;
import org.partisim.model.protocol.GroupResponse.Status;
import org.partisim.model.spec.Setting;

/**
 * The classic protocol at a consumer (AbstractCoordinator, ConsumerCoordinator). An eager member
 * gives up everything before it joins. A cooperative one reads on, gives up what its new assignment
 * lacks, and joins once more so that others can have it.
 */
final class ClassicMembership extends Membership {
  /** A rebalance restarts all members' heartbeats together, give or take their threads' waking. */
  private static final long HEARTBEAT_SPREAD_NANOS = 10 * MILLISECOND;

  private final boolean cooperative;
  private final long heartbeatNanos;
  private boolean rebalancing = true;
  private boolean rejoinWanted;
  private int[] claim = Subscription.NO_SLOTS;
  private int claimGeneration;

  /** For the leader, the slots that the assignment covers: it alone watches for new partitions. */
  private int watchedSize = Integer.MAX_VALUE;

  ClassicMembership(GroupContext group, ConsumerProcess process, long id) {
    super(group, process, id);
    cooperative =
        Assignors.allCooperative(group.settings().consumer().text(Setting.ASSIGNMENT_STRATEGY));
    heartbeatNanos = group.settings().heartbeatNanos();
    loop.fetcher().onMetadata(this::rejoinIfNeeded);
  }

  @Override
  void assume(boolean oldest, long firstHeartbeatNanos) {
    super.assume(oldest, firstHeartbeatNanos + group.random().nextLong(HEARTBEAT_SPREAD_NANOS));
    rebalancing = false;
    claim = subscriptions.owned();
    if (oldest) {
      watchedSize = group.subscription().size();
    }
  }

  @Override
  boolean isSteady() {
    return !rebalancing;
  }

  @Override
  void onHeartbeat(GroupResponse response) {
    rejoinWanted |= response == Status.REBALANCE_IN_PROGRESS;
    rejoinIfNeeded();
  }

  private int knownSize() {
    return group.subscription().size(loop.fetcher().metadataPosition());
  }

  private void rejoinIfNeeded() {
    if (!rebalancing && (rejoinWanted || knownSize() > watchedSize)) {
      rebalancing = true;
      atNextPoll(this::join);
    }
  }

  @Override
  void join() {
    if (cooperative) {
      subscriptions.commit(whileMember(this::sendJoin));
    } else {
      subscriptions.changeTo(Subscription.NO_SLOTS, whileMember(this::sendJoin));
    }
  }

  private void sendJoin() {
    stopHeartbeats();
    send(new Join(id(), generation, claim, claimGeneration), this::onJoined);
  }

  private void onJoined(GroupResponse response) {
    if (!(response instanceof GroupResponse.Joined joined)) {
      onRefused(response);
      return;
    }
    generation = joined.generation();
    rejoinWanted = false;
    watchedSize = joined.leader() ? joined.size() : Integer.MAX_VALUE;
    if (joined.members().isEmpty()) {
      sendSync(List.of(), 0);
      return;
    }
    int size = Math.max(joined.size(), knownSize());
    watchedSize = size;
    List<int[]> shares = assign(joined.members(), size);
    long now = group.client().now();
    long doneAt =
        process.node().cpu().run(now, (long) (size * group.cpuNanos(GroupCost.ASSIGN_PARTITION)));
    process.node().after(doneAt - now, whileMember(() -> sendSync(shares, size)));
  }

  /** The leader's work. What a cooperative member must first give up goes to nobody this round. */
  private List<int[]> assign(List<Join> members, int size) {
    // A member that missed a generation may claim what another has been given since.
    int[] newestClaim = new int[size];
    Arrays.fill(newestClaim, -1);
    for (Join member : members) {
      for (int slot : member.claim()) {
        newestClaim[slot] = Math.max(newestClaim[slot], member.claimGeneration());
      }
    }
    List<int[]> claims = new ArrayList<>();
    for (Join member : members) {
      claims.add(
          Arrays.stream(member.claim())
              .filter(slot -> newestClaim[slot] == member.claimGeneration())
              .toArray());
    }
    List<int[]> shares = group.subscription().assign(Assignors.of(group.settings()), size, claims);
    if (!cooperative) {
      return shares;
    }
    return Streams.zip(
            shares.stream(),
            claims.stream(),
            (share, own) ->
                Arrays.stream(share)
                    .filter(slot -> newestClaim[slot] < 0 || Subscription.contains(own, slot))
                    .toArray())
        .toList();
  }

  private void sendSync(List<int[]> shares, int size) {
    send(new GroupRequest.Sync(id(), generation, shares, size), this::onSynced);
  }

  private void onSynced(GroupResponse response) {
    if (response instanceof GroupResponse.Assigned assigned) {
      heartbeatAfter(heartbeatNanos + group.random().nextLong(HEARTBEAT_SPREAD_NANOS));
      atNextPoll(() -> adopt(assigned.slots()));
    } else {
      onRefused(response);
    }
  }

  private void onRefused(GroupResponse response) {
    if (response == Status.FENCED) {
      onFenced();
      return;
    }
    if (generation != GroupRequest.NEW) {
      heartbeatAfter(heartbeatNanos);
    }
    atNextPoll(this::join);
  }

  private void adopt(int[] slots) {
    rejoinWanted |= Subscription.minus(subscriptions.owned(), slots).length > 0;
    claim = slots;
    claimGeneration = generation;
    subscriptions.changeTo(slots, whileMember(this::onAdopted));
  }

  private void onAdopted() {
    rebalancing = false;
    rejoinIfNeeded();
    process.observer().onAssigned();
  }

  @Override
  void end() {
    super.end();
    rebalancing = true;
    claim = Subscription.NO_SLOTS;
  }
}
