package org.partisim.model.controller.common;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.protocol.IsrChannel;

/** A change to some partitions. Applying it twice does no harm, so it can be retried. */
public record Edit(IntList partitions, Rule rule) {
  /** Decides one partition. */
  public interface Rule {
    /**
     * Returns the next state, or {@code state} to leave it.
     *
     * @param state null if the partition does not exist yet
     * @param active the brokers that the controller would let lead
     */
    @Nullable PartitionState apply(
        int partition, @Nullable PartitionState state, IntPredicate active);
  }

  /** An edit that skips partitions which don't exist. */
  public static Edit of(
      IntList partitions, BiFunction<PartitionState, IntPredicate, PartitionState> rule) {
    return new Edit(
        partitions, (partition, state, active) -> state == null ? null : rule.apply(state, active));
  }

  /** An edit that grants a leader's proposals. */
  public static Edit granting(
      List<IsrChannel.Proposal> proposals, Elections elections, IntToLongFunction registeredAt) {
    Int2ObjectMap<IsrChannel.Proposal> byPartition = new Int2ObjectLinkedOpenHashMap<>();
    proposals.forEach(proposal -> byPartition.put(proposal.from().partition(), proposal));
    return of(
        new IntArrayList(byPartition.keySet()),
        (state, active) -> {
          IsrChannel.Proposal proposal = byPartition.get(state.partition());
          // KIP-903: a follower that has restarted since it was seen in sync may have lost data.
          return elections.grant(
              state,
              proposal,
              broker ->
                  active.test(broker) && registeredAt.applyAsLong(broker) <= proposal.madeAt());
        });
  }
}
