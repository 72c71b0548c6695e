package org.partisim.model.coordinator.group;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.coordinator.CoordinatorContext;
import org.partisim.model.coordinator.CoordinatorShard;
import org.partisim.model.coordinator.Coordinators;
import org.partisim.model.infra.Call;
import org.partisim.model.metadata.History;
import org.partisim.model.profile.GroupCost;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.GroupPort;
import org.partisim.model.protocol.GroupRequest;
import org.partisim.model.protocol.GroupResponse;
import org.partisim.model.protocol.GroupResponse.Status;
import org.partisim.model.spec.GroupConfig;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Setting;
import org.partisim.model.storage.Transaction;

/** One group's coordinator: its committed offsets, and its members under any protocol. */
public final class GroupCoordinator implements GroupPort {
  private final Subscription subscription;
  private final CoordinatorShard shard;
  private final GroupState<?> group;
  private final double storeOffsetNanos;
  private final LongArrayList committed = new LongArrayList();

  /** The commits of transactions that have not ended. */
  private final List<GroupRequest.Commit> pending = new ArrayList<>(0);

  private long resetAt = -1;

  public GroupCoordinator(Coordinators coordinators, GroupSpec spec, Subscription subscription) {
    CoordinatorContext context = coordinators.context();
    this.subscription = subscription;
    shard =
        coordinators.place(
            History.OFFSETS_TOPIC,
            spec.name(),
            context.cluster().settings().nanos(Setting.GROUP_APPEND_LINGER_MS));
    storeOffsetNanos = context.cluster().hardware().cpuNanos(GroupCost.STORE_OFFSET);
    GroupConfig settings = GroupConfig.of(context.cluster(), spec);
    if (spec.isShare()) {
      group = new ShareGroup(context, settings, shard, subscription);
    } else {
      group =
          settings.classic()
              ? new ClassicGroup(context, settings, shard)
              : new ConsumerGroup(context, settings, shard, subscription);
    }
    shard.onMoves(this::load, group::suspend);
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
      shard.answer(call, offsets(fetch.slots()));
    } else {
      group.receive(request, call);
    }
  }

  /** A new owner must not start from an offset that a transaction is about to replace (KIP-447). */
  private GroupResponse offsets(int[] slots) {
    return pending.stream()
            .anyMatch(commit -> Subscription.minus(slots, commit.slots()).length < slots.length)
        ? Status.UNSTABLE_OFFSET_COMMIT
        : new GroupResponse.Offsets(Arrays.stream(slots).mapToLong(this::committed).toArray());
  }

  private void commit(GroupRequest.Commit commit, Call<GroupResponse> call) {
    if (!group.isCurrent(commit.member(), commit.generation())) {
      shard.answer(call, Status.FENCED);
      return;
    }
    Transaction transaction = commit.transaction();
    if (transaction != null) {
      pending.add(commit);
      transaction.whenComplete(
          () -> {
            pending.remove(commit);
            if (transaction.state() == Transaction.State.COMMITTED) {
              store(commit);
            }
          });
    }
    shard.write(
        commit.partitions(),
        (long) (commit.partitions() * storeOffsetNanos),
        call,
        () -> transaction == null ? store(commit) : Status.OK);
  }

  private GroupResponse store(GroupRequest.Commit commit) {
    for (int i = 0; commit.madeAt() > resetAt && i < commit.slots().length; i++) {
      setCommitted(commit.slots()[i], commit.offsets()[i]);
    }
    return Status.OK;
  }

  /** Moves the offsets back to these, and none forward. Commits that are on their way are void. */
  public void rewind(long[] offsets, long now) {
    for (int slot = 0; slot < offsets.length; slot++) {
      setCommitted(slot, Math.min(committed(slot), offsets[slot]));
    }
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

  private void load() {
    shard.replay((long) (subscription.size() * storeOffsetNanos));
    group.resume();
  }
}
