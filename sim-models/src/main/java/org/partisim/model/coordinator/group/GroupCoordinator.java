package org.partisim.model.coordinator.group;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.coordinator.CoordinatorContext;
import org.partisim.model.coordinator.CoordinatorShard;
import org.partisim.model.infra.Call;
import org.partisim.model.profile.GroupCost;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.GroupPort;
import org.partisim.model.protocol.GroupRequest;
import org.partisim.model.protocol.GroupResponse;
import org.partisim.model.protocol.GroupResponse.Status;
import org.partisim.model.spec.GroupConfig;
import org.partisim.model.spec.GroupSpec;

/** One group's coordinator: its committed offsets, and its members under either protocol. */
public final class GroupCoordinator implements GroupPort {
  private final Subscription subscription;
  private final CoordinatorShard shard;
  private final GroupState<?> group;
  private final double storeOffsetNanos;
  private final LongArrayList committed = new LongArrayList();
  private long resetAt = -1;

  GroupCoordinator(
      CoordinatorContext context, GroupSpec spec, Subscription subscription, int offsetsPartition) {
    this.subscription = subscription;
    shard = new CoordinatorShard(context, offsetsPartition);
    storeOffsetNanos = context.cluster().hardware().cpuNanos(GroupCost.STORE_OFFSET);
    GroupConfig settings = GroupConfig.of(context.cluster(), spec);
    group =
        settings.classic()
            ? new ClassicGroup(context, settings, shard)
            : new ConsumerGroup(context, settings, shard, subscription);
  }

  /** Enters a member of the stable group that a run starts with. */
  public void admit(long member, int[] slots) {
    group.admit(member, slots, subscription.size());
  }

  @Override
  public int offsetsPartition() {
    return shard.partition();
  }

  @Override
  public void receive(BrokerProcess broker, GroupRequest request, Call<GroupResponse> call) {
    if (!shard.serves(broker)) {
      shard.answer(broker, call, Status.NOT_COORDINATOR, 0);
    } else if (request instanceof GroupRequest.Commit commit) {
      commit(commit, call);
    } else if (request instanceof GroupRequest.FetchOffsets fetch) {
      long[] offsets = Arrays.stream(fetch.slots()).mapToLong(this::committed).toArray();
      shard.answer(call, new GroupResponse.Offsets(offsets));
    } else {
      group.receive(request, call);
    }
  }

  private void commit(GroupRequest.Commit commit, Call<GroupResponse> call) {
    if (!group.isCurrent(commit.member(), commit.generation())) {
      shard.answer(call, Status.FENCED);
      return;
    }
    shard.write(
        commit.partitions(),
        (long) (commit.partitions() * storeOffsetNanos),
        call,
        () -> store(commit));
  }

  private GroupResponse store(GroupRequest.Commit commit) {
    for (int i = 0; commit.madeAt() > resetAt && i < commit.slots().length; i++) {
      setCommitted(commit.slots()[i], commit.offsets()[i]);
    }
    return Status.OK;
  }

  /** Replaces every offset, as an administrator does. Commits that are on their way are void. */
  public void reset(long[] offsets, long now) {
    committed.clear();
    committed.addElements(0, offsets);
    resetAt = now;
  }

  private void setCommitted(int slot, long offset) {
    committed.size(Math.max(committed.size(), slot + 1));
    committed.set(slot, offset);
  }

  /** Where a new owner would start. */
  public long committed(int slot) {
    return slot < committed.size() ? committed.getLong(slot) : 0;
  }

  /** Whether a member may commit in a generation. */
  public boolean isCurrent(long member, int generation) {
    return group.isCurrent(member, generation);
  }

  /** Whether it knows just this many members, and has nothing more to tell them. */
  public boolean isSettledWith(int members) {
    return group.size() == members && group.isSettled();
  }

  void load(BrokerProcess leader) {
    if (!shard.isAt(leader)) {
      unload(shard.broker());
      shard.load(leader, (long) (subscription.size() * storeOffsetNanos));
      group.resume();
    }
  }

  void unload(BrokerProcess broker) {
    if (shard.isAt(broker)) {
      shard.unload();
      group.suspend();
    }
  }
}
