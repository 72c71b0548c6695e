package org.partisim.model.coordinator.group;

import static org.partisim.model.assignment.Subscription.minus;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.partisim.model.assignment.Assignor;
import org.partisim.model.assignment.Assignors;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.coordinator.CoordinatorContext;
import org.partisim.model.coordinator.CoordinatorShard;
import org.partisim.model.infra.Call;
import org.partisim.model.profile.GroupCost;
import org.partisim.model.protocol.GroupRequest;
import org.partisim.model.protocol.GroupResponse;
import org.partisim.model.protocol.GroupResponse.Status;
import org.partisim.model.spec.GroupConfig;
import org.partisim.model.spec.Setting;

/**
 * The consumer protocol at the coordinator (KIP-848). It computes a target, and moves each member
 * towards it in that member's own heartbeats: first what to give up, then what has become free.
 */
final class ConsumerGroup extends GroupState<ConsumerGroup.Reconciler> {
  static final class Reconciler extends GroupState.Member {
    /** Counts the assignments that it was sent, and stands in for Kafka's member epoch. */
    int generation;

    int[] target = Subscription.NO_SLOTS;

    /** Taken from it, but not free until it acknowledges. */
    int[] revoking = Subscription.NO_SLOTS;

    Reconciler(long id) {
      super(id);
    }

    boolean isOnTarget() {
      return revoking.length == 0 && Arrays.equals(assigned, target);
    }
  }

  private final Subscription subscription;
  private final Assignor assignor;
  private final long intervalNanos;
  private final double assignNanos;
  private final BitSet taken = new BitSet();
  private boolean membersChanged;
  private int targetSize;
  private long nextTargetAt;

  ConsumerGroup(
      CoordinatorContext context,
      GroupConfig settings,
      CoordinatorShard shard,
      Subscription subscription) {
    super(context, settings, shard);
    this.subscription = subscription;
    assignor = Assignors.of(settings);
    intervalNanos = settings.broker().nanos(Setting.GROUP_CONSUMER_ASSIGNMENT_INTERVAL_MS);
    assignNanos = context.cluster().hardware().cpuNanos(GroupCost.ASSIGN_PARTITION);
  }

  @Override
  void admit(long id, int[] slots, int size) {
    Reconciler member = add(new Reconciler(id));
    member.assigned = slots;
    member.target = slots;
    Arrays.stream(slots).forEach(taken::set);
    targetSize = size;
  }

  @Override
  boolean isSettled() {
    return members.isEmpty()
        || (!membersChanged && members.values().stream().allMatch(Reconciler::isOnTarget));
  }

  @Override
  void receive(GroupRequest request, Call<GroupResponse> call) {
    Reconciler member = members.get(request.member());
    if (request instanceof GroupRequest.Heartbeat heartbeat) {
      if (member == null && heartbeat.generation() == GroupRequest.NEW) {
        member = add(new Reconciler(heartbeat.member()));
        membersChanged = true;
      }
      if (member != null) {
        heartbeat(member, heartbeat.generation(), call);
        return;
      }
    } else if (member != null && staticMembers) {
      // Its partitions wait a session for it to come back.
      renewSession(member);
    } else if (member != null) {
      remove(member);
    }
    shard.answer(call, member == null ? Status.FENCED : Status.OK);
  }

  private void heartbeat(Reconciler member, int acknowledged, Call<GroupResponse> call) {
    renewSession(member);
    long workNanos = updateTarget();
    if (acknowledged == member.generation || acknowledged == GroupRequest.NEW) {
      free(member.revoking);
      member.revoking = Subscription.NO_SLOTS;
    }
    if (acknowledged == GroupRequest.NEW) {
      member.generation++;
    }
    boolean changed = member.revoking.length == 0 && reconcile(member);
    GroupResponse response =
        acknowledged == member.generation
            ? Status.OK
            : new GroupResponse.Assigned(member.generation, member.assigned);
    if (changed || workNanos > 0) {
      shard.write(1, workNanos, call, () -> response);
    } else {
      shard.answer(call, response);
    }
  }

  /** Computes a new target if one is needed and allowed, and returns the CPU that it took. */
  private long updateTarget() {
    int size = Math.max(targetSize, subscription.size(shard.broker().servedPosition()));
    if ((!membersChanged && size == targetSize) || simulation.now() < nextTargetAt) {
      return 0;
    }
    membersChanged = false;
    targetSize = size;
    nextTargetAt = simulation.now() + intervalNanos;
    List<int[]> targets = members.values().stream().map(member -> member.target).toList();
    Iterator<int[]> shares = subscription.assign(assignor, size, targets).iterator();
    members.values().forEach(member -> member.target = shares.next());
    return (long) (size * assignNanos);
  }

  /** Takes one step towards the member's target (CurrentAssignmentBuilder), if it can. */
  private boolean reconcile(Reconciler member) {
    if (member.isOnTarget()) {
      return false;
    }
    member.revoking = minus(member.assigned, member.target);
    int[] next;
    if (member.revoking.length > 0) {
      next = minus(member.assigned, member.revoking);
    } else {
      next =
          Arrays.stream(member.target)
              .filter(slot -> !taken.get(slot) || Subscription.contains(member.assigned, slot))
              .toArray();
      Arrays.stream(next).forEach(taken::set);
    }
    if (next.length == member.assigned.length) {
      return false;
    }
    member.assigned = next;
    member.generation++;
    return true;
  }

  private void free(int[] slots) {
    for (int slot : slots) {
      taken.clear(slot);
    }
  }

  @Override
  void onRemoved(Reconciler member) {
    free(member.assigned);
    free(member.revoking);
    membersChanged = true;
  }
}
