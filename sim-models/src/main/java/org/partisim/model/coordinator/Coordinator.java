package org.partisim.model.coordinator;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.network.Call;
import org.partisim.model.profile.GroupCost;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.Environment;
import org.partisim.model.protocol.GroupPort;
import org.partisim.model.protocol.GroupRequest;
import org.partisim.model.protocol.GroupResponse;
import org.partisim.model.protocol.GroupResponse.Status;
import org.partisim.model.protocol.GroupSettings;
import org.partisim.model.spec.GroupSpec;

/** One group's coordinator: its committed offsets, and its members under either protocol. */
public final class Coordinator implements GroupPort {
  private final Subscription subscription;
  private final Seat seat;
  private final GroupState<?> group;
  private final double storeOffsetNanos;
  private final LongArrayList committed = new LongArrayList();

  Coordinator(Environment env, GroupSpec spec, Subscription subscription, int offsetsPartition) {
    this.subscription = subscription;
    seat = new Seat(env, offsetsPartition);
    storeOffsetNanos = env.cluster().hardware().cpuNanos(GroupCost.STORE_OFFSET);
    GroupSettings settings = GroupSettings.of(env.cluster(), spec);
    group =
        settings.classic()
            ? new ClassicGroup(env, settings, seat)
            : new ConsumerGroup(env, settings, seat, subscription);
  }

  /** Enters a member of the stable group that a run starts with. */
  public void admit(long member, int[] slots) {
    group.admit(member, slots, subscription.size());
  }

  @Override
  public int offsetsPartition() {
    return seat.partition();
  }

  @Override
  public void receive(BrokerProcess broker, GroupRequest request, Call<GroupResponse> call) {
    if (!seat.serves(broker)) {
      seat.answer(broker, call, Status.NOT_COORDINATOR, 0);
    } else if (request instanceof GroupRequest.Commit commit) {
      commit(commit, call);
    } else if (request instanceof GroupRequest.FetchOffsets fetch) {
      long[] offsets = Arrays.stream(fetch.slots()).mapToLong(this::committed).toArray();
      seat.answer(call, new GroupResponse.Offsets(offsets));
    } else {
      group.receive(request, call);
    }
  }

  private void commit(GroupRequest.Commit commit, Call<GroupResponse> call) {
    if (!group.isCurrent(commit.member(), commit.generation())) {
      seat.answer(call, Status.FENCED);
      return;
    }
    seat.write(
        commit.partitions(),
        (long) (commit.partitions() * storeOffsetNanos),
        call,
        () -> store(commit));
  }

  private GroupResponse store(GroupRequest.Commit commit) {
    for (int i = 0; i < commit.slots().length; i++) {
      int slot = commit.slots()[i];
      committed.size(Math.max(committed.size(), slot + 1));
      committed.set(slot, commit.offsets()[i]);
    }
    return Status.OK;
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
    if (!seat.isAt(leader)) {
      unload(seat.broker());
      seat.take(leader, (long) (subscription.size() * storeOffsetNanos));
      group.resume();
    }
  }

  void unload(BrokerProcess broker) {
    if (seat.isAt(broker)) {
      seat.vacate();
      group.suspend();
    }
  }
}
