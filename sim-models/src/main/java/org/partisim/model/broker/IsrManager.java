package org.partisim.model.broker;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Simulation;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.protocol.IsrChannel;
import org.partisim.model.spec.Setting;

/**
 * Proposes that followers leave or join the ISRs of a broker's leaderships (Partition,
 * AlterPartitionManager). Until the controller agrees, the high watermark waits for the members of
 * both the old ISR and the proposed one.
 */
final class IsrManager {
  private final Broker broker;
  private final long maxLagNanos;

  /** By follower, the partitions in which it may be able to join at its next, empty fetch. */
  private final Int2ObjectMap<IntSet> retrying = new Int2ObjectLinkedOpenHashMap<>();

  private List<IsrChannel.Proposal> unsent = new ArrayList<>();
  private boolean sending;
  private @Nullable IsrChannel channel;

  IsrManager(Broker broker) {
    this.broker = broker;
    maxLagNanos = broker.settings.nanos(Setting.REPLICA_LAG_TIME_MAX_MS);
    Simulation simulation = broker.context.simulation();
    simulation.after(
        simulation.random("isr of " + broker.id()).nextLong(maxLagNanos / 2), this::dropLaggards);
    broker
        .node()
        .onStop(
            () -> {
              unsent.clear();
              retrying.clear();
              sending = false;
            });
  }

  void use(IsrChannel channel) {
    this.channel = channel;
  }

  private void dropLaggards() {
    broker.context.simulation().after(maxLagNanos / 2, this::dropLaggards);
    broker.replicas.active().forEach(this::dropLaggardsOf);
    broker
        .replicas
        .dormantAwaitingFollowers()
        .forEach((int partition) -> broker.replicas.update(partition, this::dropLaggardsOf));
  }

  private void dropLaggardsOf(Replica replica) {
    int isr = replica.state.isr();
    for (Replica.Follower follower : replica.followers) {
      if (follower.offset != replica.end
          && broker.context.now() - follower.caughtUpAt > maxLagNanos) {
        isr &= ~replica.state.bit(follower.broker);
      }
    }
    if (isr != replica.state.isr() && !replica.isrProposed) {
      propose(replica, isr);
    }
  }

  /** Proposes the followers that have reached the high watermark and the start of the epoch. */
  void review(Replica replica) {
    int joining = 0;
    for (Replica.Follower follower : replica.followers) {
      if (isReadyToJoin(replica, follower) && isInReach(follower.broker)) {
        joining |= replica.state.bit(follower.broker);
      }
    }
    if (joining != 0) {
      propose(replica, replica.state.isr() | joining);
    }
  }

  private boolean isInReach(int follower) {
    return !broker.node().isCutOffFrom(broker.context.processes().get(follower).node());
  }

  private static boolean isReadyToJoin(Replica replica, Replica.Follower follower) {
    return !replica.isrProposed
        && !follower.counted
        && follower.offset >= Math.max(replica.highWatermark, replica.epochStartOffset)
        && replica.isFetchedBy(follower);
  }

  /** A follower with nothing to copy sends no fetch events, so its next round is a timer here. */
  void onNewState(Replica replica) {
    for (Replica.Follower follower : replica.followers) {
      if (isReadyToJoin(replica, follower)) {
        retrying
            .computeIfAbsent(follower.broker, (int id) -> retryLater(id))
            .add(replica.partition);
      }
    }
  }

  private IntSet retryLater(int follower) {
    broker.node().after(broker.fetchers.limits.maxWaitNanos(), () -> retry(follower));
    return new IntLinkedOpenHashSet();
  }

  private void retry(int follower) {
    if (!isInReach(follower)) {
      // A follower that is cut off goes on polling, and is heard once it is healed.
      broker.node().after(broker.fetchers.limits.maxWaitNanos(), () -> retry(follower));
      return;
    }
    retrying
        .remove(follower)
        .forEach((int partition) -> broker.replicas.update(partition, this::review));
  }

  private void propose(Replica replica, int isr) {
    replica.isrProposed = true;
    for (Replica.Follower follower : replica.followers) {
      follower.counted |= (isr & replica.state.bit(follower.broker)) != 0;
    }
    unsent.add(new IsrChannel.Proposal(replica.state, isr, broker.context.now()));
    if (!sending) {
      sending = true;
      broker.node().after(0, this::send);
    }
  }

  private void send() {
    List<IsrChannel.Proposal> proposals = unsent;
    unsent = new ArrayList<>();
    int incarnation = broker.node().incarnation();
    requireNonNull(channel)
        .propose(
            proposals,
            accepted -> {
              if (incarnation == broker.node().incarnation()) {
                onAnswer(proposals, accepted);
              }
            });
  }

  private void onAnswer(List<IsrChannel.Proposal> proposals, List<PartitionState> accepted) {
    BitSet superseded = new BitSet();
    for (PartitionState state : accepted) {
      Replica replica = broker.replicas.load(state.partition());
      if (replica == null
          || !replica.isLeader()
          || state.partitionEpoch() <= replica.state.partitionEpoch()) {
        continue;
      }
      if (state.leaderEpoch() == replica.state.leaderEpoch()) {
        replica.lead(state);
        broker.replicas.save(replica);
      } else {
        // The epoch has ended. What was proposed may be part of the new one, so it stays counted.
        superseded.set(state.partition());
      }
    }
    for (IsrChannel.Proposal proposal : proposals) {
      Replica replica = broker.replicas.load(proposal.from().partition());
      if (replica != null) {
        replica.isrProposed = false;
        if (replica.isLeader() && !superseded.get(replica.partition)) {
          replica.countOnly(replica.state.isr());
          onNewState(replica);
        }
        broker.replicas.save(replica);
      }
    }
    broker.purgatory.flush(broker.context.now());
    sending = !unsent.isEmpty();
    if (sending) {
      send();
    }
  }
}
