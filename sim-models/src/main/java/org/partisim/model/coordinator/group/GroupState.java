package org.partisim.model.coordinator.group;

import static java.util.Objects.requireNonNull;

import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Simulation;
import org.partisim.core.Timer;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.coordinator.CoordinatorContext;
import org.partisim.model.coordinator.CoordinatorShard;
import org.partisim.model.infra.Call;
import org.partisim.model.protocol.GroupRequest;
import org.partisim.model.protocol.GroupResponse;
import org.partisim.model.spec.GroupConfig;

/**
 * What the protocols share at the coordinator: members, and sessions that run out.
 *
 * @param <M> what the protocol knows of a member
 */
abstract class GroupState<M extends GroupState.Member> {
  /** A member as the coordinator knows it. */
  static class Member {
    final long id;
    @Nullable Timer session;

    /** What it was last told it may own. */
    int[] assigned = Subscription.NO_SLOTS;

    Member(long id) {
      this.id = id;
    }
  }

  final Simulation simulation;
  final CoordinatorShard shard;
  final boolean staticMembers;

  /** In the order of their ids, as assignors see them. */
  final TreeMap<Long, M> members = new TreeMap<>();

  private final long sessionNanos;

  GroupState(CoordinatorContext context, GroupConfig settings, CoordinatorShard shard) {
    simulation = context.simulation();
    this.shard = shard;
    staticMembers = settings.spec().staticMembers();
    sessionNanos = settings.sessionNanos();
  }

  /** Enters a member that has its part of the first {@code size} slots, in generation 0. */
  abstract void admit(long id, int[] slots, int size);

  abstract void receive(GroupRequest request, Call<GroupResponse> call);

  /**
   * Outside the classic protocol a client retries with a stale epoch, so only membership counts.
   */
  boolean isCurrent(long id, int generation) {
    return generation != GroupRequest.NEW && members.containsKey(id);
  }

  abstract boolean isSettled();

  /** Deals with a member having left or been expelled. */
  abstract void onRemoved(M member);

  final int size() {
    return members.size();
  }

  final M add(M member) {
    members.put(member.id, member);
    member.session = new Timer(() -> remove(member));
    renewSession(member);
    return member;
  }

  final void remove(M member) {
    members.remove(member.id);
    stopSession(member);
    onRemoved(member);
  }

  final void renewSession(M member) {
    simulation.after(sessionNanos, requireNonNull(member.session));
  }

  final void stopSession(M member) {
    simulation.cancel(requireNonNull(member.session));
  }

  /** The group has no coordinator for now. */
  void suspend() {
    members.values().forEach(this::stopSession);
  }

  /** A new coordinator gives every member a whole session to find it. */
  void resume() {
    members.values().forEach(this::renewSession);
  }
}
