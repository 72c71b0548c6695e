package org.partisim.model.coordinator.group;

import java.util.Arrays;
import java.util.Iterator;
import org.partisim.model.assignment.SimpleAssignor;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.coordinator.CoordinatorContext;
import org.partisim.model.coordinator.CoordinatorShard;
import org.partisim.model.infra.Call;
import org.partisim.model.protocol.GroupRequest;
import org.partisim.model.protocol.GroupResponse;
import org.partisim.model.spec.GroupConfig;

/** A share group at the coordinator. Partitions are shared, so none has to be given up first. */
final class ShareGroup extends GroupState<ShareGroup.Sharer> {
  static final class Sharer extends GroupState.Member {
    /** Counts the assignments that it was sent. */
    int generation;

    int[] target = Subscription.NO_SLOTS;

    Sharer(long id) {
      super(id);
    }
  }

  private final Subscription subscription;
  private boolean membersChanged;
  private int targetSize;

  ShareGroup(
      CoordinatorContext context,
      GroupConfig settings,
      CoordinatorShard shard,
      Subscription subscription) {
    super(context, settings, shard);
    this.subscription = subscription;
  }

  @Override
  void admit(long id, int[] slots, int size) {
    Sharer member = add(new Sharer(id));
    member.assigned = slots;
    member.target = slots;
    targetSize = size;
  }

  @Override
  boolean isSettled() {
    return members.isEmpty()
        || (!membersChanged
            && members.values().stream()
                .allMatch(member -> Arrays.equals(member.assigned, member.target)));
  }

  @Override
  void receive(GroupRequest request, Call<GroupResponse> call) {
    Sharer member = members.get(request.member());
    if (request instanceof GroupRequest.Heartbeat heartbeat) {
      if (member == null && heartbeat.generation() == GroupRequest.NEW) {
        member = add(new Sharer(heartbeat.member()));
        membersChanged = true;
      }
      if (member != null) {
        heartbeat(member, heartbeat.generation(), call);
        return;
      }
    } else if (member != null) {
      remove(member);
    }
    shard.answer(call, member == null ? GroupResponse.Status.FENCED : GroupResponse.Status.OK);
  }

  private void heartbeat(Sharer member, int acknowledged, Call<GroupResponse> call) {
    renewSession(member);
    int size = Math.max(targetSize, subscription.size(shard.broker().servedPosition()));
    if (membersChanged || size != targetSize) {
      membersChanged = false;
      targetSize = size;
      Iterator<int[]> shares = SimpleAssignor.assign(size, members.size()).iterator();
      members.values().forEach(each -> each.target = shares.next());
    }
    if (acknowledged == GroupRequest.NEW || !Arrays.equals(member.assigned, member.target)) {
      member.assigned = member.target;
      GroupResponse assigned = new GroupResponse.Assigned(++member.generation, member.assigned);
      shard.write(1, 0, call, () -> assigned);
    } else {
      shard.answer(
          call,
          acknowledged == member.generation
              ? GroupResponse.Status.OK
              : new GroupResponse.Assigned(member.generation, member.assigned));
    }
  }

  @Override
  void onRemoved(Sharer member) {
    membersChanged = true;
  }
}
