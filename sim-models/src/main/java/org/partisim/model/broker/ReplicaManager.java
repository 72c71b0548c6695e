package org.partisim.model.broker;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Collection;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.storage.OldData;
import org.partisim.model.storage.PartitionLog;
import org.partisim.model.storage.ReplicaTable;

/**
 * Finds a broker's replicas. One is active, and a lasting object, from when its partition is first
 * written, read or moved. Until then it is dormant: a row of the {@link ReplicaTable}, which is
 * made an object only for the length of one change, so that the same code serves both.
 */
final class ReplicaManager {
  private final Broker broker;
  private final ReplicaTable table;
  private final Int2ObjectLinkedOpenHashMap<Replica> active = new Int2ObjectLinkedOpenHashMap<>();

  /** Replicas held, active or dormant. */
  int count;

  /** When it last started an epoch as the leader of a dormant partition. */
  private long ledAt;

  ReplicaManager(Broker broker) {
    this.broker = broker;
    table = new ReplicaTable(broker.context.history(), broker.id());
    broker
        .node()
        .onStop(
            () -> {
              table.forgetRoles();
              active.values().forEach(Replica::forgetProcess);
            });
  }

  Collection<Replica> active() {
    return active.values();
  }

  @Nullable Replica ifActive(int partition) {
    return active.get(partition);
  }

  /** Its replica of a partition that is about to be written or read, and so becomes active. */
  @Nullable Replica open(int partition) {
    Replica replica = active.get(partition);
    return replica != null || !broker.cluster.activate(partition) ? replica : active.get(partition);
  }

  /**
   * Its replica of a partition, active or not. A change to it must be followed by {@link #save}.
   */
  @Nullable Replica load(int partition) {
    if (broker.cluster.isActive(partition)) {
      return active.get(partition);
    }
    ReplicaTable.Row row = table.get(partition);
    return row == null ? null : new Replica(broker, row, ledAt);
  }

  void save(Replica replica) {
    if (replica.dormant) {
      table.put(replica.row());
    }
  }

  void onNewEpoch(Replica leader) {
    if (leader.dormant) {
      ledAt = broker.context.now();
    }
  }

  /** Applies a change to its replica of a partition, if it has one. */
  void update(int partition, Consumer<Replica> change) {
    Replica replica = load(partition);
    if (replica != null) {
      change.accept(replica);
      save(replica);
    }
  }

  /** Whether it is fetching a dormant partition in a leader epoch. */
  boolean followsDormant(int partition, int leaderEpoch) {
    ReplicaTable.Row row = broker.cluster.isActive(partition) ? null : table.get(partition);
    return row != null
        && !broker.fetchers.isShutDown()
        && row.following()
        && row.state().leaderEpoch() == leaderEpoch;
  }

  /** The dormant partitions that it leads with a follower in the ISR that has yet to fetch. */
  IntList dormantAwaitingFollowers() {
    IntList partitions = table.awaitingFollowers();
    partitions.removeIf(broker.cluster::isActive);
    return partitions;
  }

  /**
   * Visits each replica that may hold data, with a dormant one's log worked out for the occasion.
   */
  void forEachWithLog(Consumer<Replica> action) {
    active.values().forEach(action);
    OldData old = broker.context.oldData();
    for (int partition : broker.context.history().initialPartitionsOf(broker.id())) {
      if (!broker.cluster.isActive(partition) && old.bytes(partition) > 0) {
        Replica replica = requireNonNull(load(partition));
        replica.log = old.logOf(partition);
        action.accept(replica);
      }
    }
  }

  /** Makes a lasting object of a dormant replica. */
  Replica activate(int partition, PartitionLog log) {
    Replica replica = new Replica(broker, requireNonNull(table.get(partition)), ledAt);
    replica.dormant = false;
    replica.log = log;
    active.put(partition, replica);
    return replica;
  }

  /** Creates a replica that it did not begin the run with. */
  Replica create(PartitionState state) {
    Replica replica = new Replica(broker, state);
    replica.startEmpty(broker.context.oldData().logOf(state.partition()));
    active.put(state.partition(), replica);
    count++;
    return replica;
  }

  void delete(Replica replica) {
    active.remove(replica.partition);
    count--;
  }
}
