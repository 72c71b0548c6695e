package org.partisim.model.coordinator.group;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Timer;
import org.partisim.model.coordinator.CoordinatorContext;
import org.partisim.model.coordinator.CoordinatorShard;
import org.partisim.model.infra.Call;
import org.partisim.model.protocol.GroupRequest;
import org.partisim.model.protocol.GroupRequest.Join;
import org.partisim.model.protocol.GroupRequest.Sync;
import org.partisim.model.protocol.GroupResponse;
import org.partisim.model.protocol.GroupResponse.Status;
import org.partisim.model.spec.GroupConfig;
import org.partisim.model.spec.Setting;

/**
 * The classic protocol at the coordinator (GroupMetadataManager): any change makes every member
 * join again, and one of them then assigns for all.
 */
final class ClassicGroup extends GroupState<ClassicGroup.Joiner> {
  private enum Phase {
    STABLE,
    JOINING,
    SYNCING
  }

  static final class Joiner extends GroupState.Member {
    Join join;

    /** Its join or sync, held until the phase ends. Its session stands still meanwhile. */
    @Nullable Call<GroupResponse> held;

    Joiner(Join join) {
      super(join.member());
      this.join = join;
    }
  }

  private final long rebalanceNanos;
  private final long initialDelayNanos;
  private final Timer deadline = new Timer(this::onDeadline);
  private final Timer initialDelay = new Timer(this::onInitialDelay);
  private Phase phase = Phase.STABLE;
  private int generation;
  private int assignedSize;
  private boolean withholding;
  private int heldCount;
  private @Nullable Joiner leader;
  private boolean joinedDuringDelay;

  ClassicGroup(CoordinatorContext context, GroupConfig settings, CoordinatorShard shard) {
    super(context, settings, shard);
    rebalanceNanos = settings.maxPollNanos();
    initialDelayNanos = settings.broker().nanos(Setting.GROUP_INITIAL_REBALANCE_DELAY_MS);
  }

  /** The first one admitted is the leader. */
  @Override
  void admit(long id, int[] slots, int size) {
    Joiner member = add(new Joiner(new Join(id, 0, slots, 0)));
    member.assigned = slots;
    assignedSize = size;
    if (leader == null) {
      leader = member;
    }
  }

  @Override
  boolean isCurrent(long id, int claimed) {
    return claimed == generation && members.containsKey(id);
  }

  @Override
  boolean isSettled() {
    return phase == Phase.STABLE;
  }

  @Override
  void receive(GroupRequest request, Call<GroupResponse> call) {
    Joiner member = members.get(request.member());
    if (request instanceof Join join && (member != null || join.generation() == GroupRequest.NEW)) {
      join(member, join, call);
    } else if (member == null) {
      shard.answer(call, Status.FENCED);
    } else if (request instanceof Sync sync) {
      sync(member, sync, call);
    } else if (request instanceof GroupRequest.Heartbeat heartbeat) {
      shard.answer(call, heartbeat(member, heartbeat.generation()));
    } else {
      remove(member);
      shard.answer(call, Status.OK);
    }
  }

  private Status heartbeat(Joiner member, int claimed) {
    if (claimed != generation) {
      return Status.FENCED;
    }
    renewSession(member);
    return phase == Phase.JOINING ? Status.REBALANCE_IN_PROGRESS : Status.OK;
  }

  private void join(@Nullable Joiner known, Join join, Call<GroupResponse> call) {
    if (known != null
        && join.generation() == GroupRequest.NEW
        && phase == Phase.STABLE
        && !withholding) {
      // KIP-345: a static member that is back within its session just takes its place again.
      // Between
      // cooperative rounds it may be the one whose second join the group is waiting for.
      renewSession(known);
      GroupResponse joined =
          new GroupResponse.Joined(generation, known.equals(leader), List.of(), assignedSize);
      shard.write(members.size(), 0, call, () -> joined);
      return;
    }
    if (members.isEmpty()) {
      simulation.after(Math.min(initialDelayNanos, rebalanceNanos), initialDelay);
    }
    joinedDuringDelay = !members.isEmpty();
    Joiner member = known != null ? known : add(new Joiner(join));
    member.join = join;
    startRebalance();
    hold(member, call);
    endJoinIfComplete();
  }

  private void startRebalance() {
    if (phase != Phase.JOINING) {
      phase = Phase.JOINING;
      members.values().forEach(member -> release(member, Status.REBALANCE_IN_PROGRESS));
      simulation.after(rebalanceNanos, deadline);
    }
  }

  private void onInitialDelay() {
    if (joinedDuringDelay) {
      joinedDuringDelay = false;
      simulation.after(initialDelayNanos, initialDelay);
    }
    endJoinIfComplete();
  }

  private void endJoinIfComplete() {
    if (phase == Phase.JOINING && heldCount == members.size() && !initialDelay.isScheduled()) {
      endJoin();
    }
  }

  /**
   * Members that are late are expelled, except static ones, which last as long as their session.
   */
  private void onDeadline() {
    simulation.cancel(initialDelay);
    if (!staticMembers) {
      members.values().stream()
          .filter(member -> member.held == null)
          .toList()
          .forEach(this::remove);
    }
    if (phase == Phase.JOINING && heldCount > 0) {
      endJoin();
    } else if (phase == Phase.JOINING) {
      simulation.after(rebalanceNanos, deadline);
    }
  }

  private void endJoin() {
    simulation.cancel(deadline);
    generation++;
    phase = members.isEmpty() ? Phase.STABLE : Phase.SYNCING;
    if (leader == null || leader.held == null) {
      leader =
          members.values().stream().filter(member -> member.held != null).findFirst().orElse(null);
    }
    List<Join> joins = members.values().stream().map(member -> member.join).toList();
    for (Joiner member : members.values()) {
      boolean leads = member.equals(leader);
      release(
          member,
          new GroupResponse.Joined(generation, leads, leads ? joins : List.of(), assignedSize));
    }
  }

  private void sync(Joiner member, Sync sync, Call<GroupResponse> call) {
    if (sync.generation() != generation || phase == Phase.JOINING) {
      shard.answer(call, Status.REBALANCE_IN_PROGRESS);
    } else if (phase == Phase.STABLE) {
      renewSession(member);
      shard.answer(call, new GroupResponse.Assigned(generation, member.assigned));
    } else if (sync.shares().isEmpty()) {
      hold(member, call);
    } else {
      renewSession(member);
      shard.write(members.size(), 0, call, () -> distribute(member, sync));
    }
  }

  /** Ends the rebalance once the leader's assignment is stored, and returns the leader's answer. */
  private GroupResponse distribute(Joiner author, Sync sync) {
    if (sync.generation() != generation || phase == Phase.JOINING) {
      return Status.REBALANCE_IN_PROGRESS;
    }
    phase = Phase.STABLE;
    assignedSize = sync.size();
    withholding = sync.shares().stream().mapToInt(share -> share.length).sum() < assignedSize;
    Iterator<int[]> shares = sync.shares().iterator();
    for (Joiner member : members.values()) {
      member.assigned = shares.next();
      release(member, new GroupResponse.Assigned(generation, member.assigned));
    }
    return new GroupResponse.Assigned(generation, author.assigned);
  }

  private void hold(Joiner member, Call<GroupResponse> call) {
    release(member, Status.REBALANCE_IN_PROGRESS);
    member.held = call;
    heldCount++;
    call.idle();
    stopSession(member);
  }

  private void release(Joiner member, GroupResponse response) {
    if (member.held != null) {
      shard.answer(member.held, response);
      member.held = null;
      heldCount--;
      renewSession(member);
    }
  }

  @Override
  void onRemoved(Joiner member) {
    release(member, Status.FENCED);
    stopSession(member);
    startRebalance();
    endJoinIfComplete();
  }

  @Override
  void suspend() {
    members.values().forEach(member -> release(member, Status.NOT_COORDINATOR));
    simulation.cancel(deadline);
    simulation.cancel(initialDelay);
    super.suspend();
  }

  @Override
  void resume() {
    super.resume();
    if (phase == Phase.JOINING) {
      simulation.after(rebalanceNanos, deadline);
      endJoinIfComplete();
    }
  }
}
