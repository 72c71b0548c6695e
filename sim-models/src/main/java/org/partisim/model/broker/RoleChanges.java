package org.partisim.model.broker;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.core.resource.Worker;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.profile.ReplicaCost;
import org.partisim.model.profile.Warmth;
import org.partisim.model.storage.ReplicaTable;

/**
 * Turns the controller's decisions into replicas that lead and follow, on one thread: leaders
 * first, then followers, whose fetchers start only at the end (ReplicaManager).
 */
final class RoleChanges {
  private final Broker broker;
  private final Worker thread;
  private final ArrayDeque<Change> queue = new ArrayDeque<>();
  private final Warmth warmth;
  private final double createNanos;
  private final double checkpointNanos;

  RoleChanges(Broker broker) {
    this.broker = broker;
    thread = broker.node().newWorker();
    Hardware hardware = broker.context.cluster().hardware();
    warmth = new Warmth(hardware);
    createNanos = hardware.cpuNanos(ReplicaCost.CREATE_LOG);
    checkpointNanos = 2 * hardware.get(Machine.FSYNC);
    broker.node().onStop(queue::clear);
    broker.node().onStop(warmth::reset);
  }

  void apply(List<PartitionState> states, Runnable done) {
    queue.add(new Change(states, done));
    if (queue.size() == 1) {
      queue.element().step();
    }
  }

  void stopFollowing(IntList partitions) {
    for (int partition : partitions.toIntArray()) {
      broker.replicas.update(
          partition,
          replica -> {
            if (replica.role == ReplicaTable.Role.FOLLOWER) {
              broker.fetchers.unfollow(replica);
              replica.resign(replica.state);
            }
          });
    }
    broker.purgatory.flush(broker.context.now());
  }

  /** One call's states, worked through in steps of about a time slice. */
  private final class Change {
    private final List<PartitionState> states = new ArrayList<>();
    private final IntList newFollowers = new IntArrayList();
    private final Runnable done;
    private int next;

    Change(List<PartitionState> given, Runnable done) {
      this.done = done;
      given.stream().filter(state -> state.leader() == broker.id()).forEach(states::add);
      given.stream().filter(state -> state.leader() != broker.id()).forEach(states::add);
    }

    void step() {
      int from = next;
      double work = 0;
      int checkpoints = 0;
      while (next < states.size() && work + checkpoints * checkpointNanos < Worker.SLICE_NANOS) {
        PartitionState state = states.get(next++);
        Replica replica = replicaFor(state);
        if (isStale(replica, state)) {
          continue;
        }
        work += replica == null || state.bit(broker.id()) == 0 ? createNanos : 0;
        if (!startsEpoch(replica, state)) {
          work += warmth.nanos(ReplicaCost.UPDATE_REPLICA, 1);
        } else if (state.leader() != broker.id()) {
          work += warmth.nanos(ReplicaCost.BECOME_FOLLOWER, 1);
        } else {
          work += warmth.nanos(ReplicaCost.BECOME_LEADER, 1);
          checkpoints++;
          broker.store.checkpointEpoch();
        }
      }
      thread.submit((long) work, broker.store.finishWrites(), () -> finishStep(from));
    }

    private void finishStep(int from) {
      states.subList(from, next).forEach(this::take);
      broker.purgatory.flush(broker.context.now());
      if (next < states.size()) {
        step();
        return;
      }
      newFollowers.forEach(
          (int partition) -> broker.replicas.update(partition, RoleChanges.this::startFollowing));
      queue.remove();
      if (!queue.isEmpty()) {
        queue.element().step();
      }
      done.run();
    }

    private void take(PartitionState state) {
      Replica replica = replicaFor(state);
      if (isStale(replica, state)) {
        return;
      }
      if (replica == null) {
        replica = broker.replicas.create(state);
      }
      boolean led = replica.isLeader();
      if (state.leader() == broker.id()) {
        broker.fetchers.unfollow(replica);
        replica.lead(state);
        broker.isr.onNewState(replica);
      } else if (state.bit(broker.id()) == 0) {
        broker.fetchers.unfollow(replica);
        replica.resign(state);
        broker.replicas.delete(replica);
      } else if (startsEpoch(replica, state)) {
        broker.fetchers.unfollow(replica);
        replica.resign(state);
        replica.role = ReplicaTable.Role.FOLLOWER;
        newFollowers.add(replica.partition);
      } else {
        replica.state = state;
      }
      broker.replicas.save(replica);
      boolean leads = replica.isLeader();
      if (leads != led && replica.family.isInternal()) {
        broker.leadershipListeners.forEach(listener -> listener.onChange(state.partition(), leads));
      }
    }
  }

  /** A partition that is being moved has data to copy, so it becomes active. */
  private @Nullable Replica replicaFor(PartitionState state) {
    return broker.context.history().hasInitialReplicas(state)
        ? broker.replicas.load(state.partition())
        : broker.replicas.open(state.partition());
  }

  private void startFollowing(Replica replica) {
    if (replica.role == ReplicaTable.Role.FOLLOWER
        && !replica.following
        && replica.state.leader() != PartitionState.NO_LEADER) {
      broker.fetchers.follow(replica);
    }
  }

  private boolean isStale(@Nullable Replica replica, PartitionState state) {
    if (replica == null) {
      return state.bit(broker.id()) == 0;
    }
    int newer = state.partitionEpoch() - replica.state.partitionEpoch();
    return replica.role == ReplicaTable.Role.NONE ? newer < 0 : newer <= 0;
  }

  private static boolean startsEpoch(@Nullable Replica replica, PartitionState state) {
    return replica == null
        || replica.role == ReplicaTable.Role.NONE
        || state.leaderEpoch() != replica.state.leaderEpoch();
  }
}
