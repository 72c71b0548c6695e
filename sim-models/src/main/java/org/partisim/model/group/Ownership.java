package org.partisim.model.group;

import static com.google.common.base.Preconditions.checkState;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.partisim.model.consumer.ConsumerProcess;
import org.partisim.model.consumer.GroupContext;
import org.partisim.model.coordinator.Coordinator;

/** Follows who owns each of a group's partitions, and checks that no generation has two owners. */
final class Ownership {
  private final GroupContext context;
  private final Coordinator coordinator;

  /** More than one while a member that was expelled has yet to find out. */
  private int[] ownerCounts = {};

  private @Nullable ConsumerProcess[] lastOwners = {};
  private long[] lastIdentities = {};
  private int size;
  private int owned;
  private long moves;
  private long lastGainAt;
  private long countedTo;
  private double unownedNanos;

  Ownership(GroupContext context, Coordinator coordinator) {
    this.context = context;
    this.coordinator = coordinator;
    grow();
  }

  /** Takes in the partitions that have been added. */
  void grow() {
    countUnowned();
    size = context.subscription().size();
    if (size > ownerCounts.length) {
      int capacity = size + ownerCounts.length / 2;
      ownerCounts = Arrays.copyOf(ownerCounts, capacity);
      lastOwners = Arrays.copyOf(lastOwners, capacity);
      lastIdentities = Arrays.copyOf(lastIdentities, capacity);
    }
  }

  /** The identity is the same for a static member's successive processes. */
  void gain(ConsumerProcess consumer, long identity, int[] slots) {
    countUnowned();
    lastGainAt = context.env().now();
    for (int slot : slots) {
      ConsumerProcess last = lastOwners[slot];
      if (last != null) {
        checkState(
            !(last.owns(slot) && !last.equals(consumer) && isMember(last) && isMember(consumer)),
            "%s and %s both own a partition at %s ns",
            last.node().name(),
            consumer.node().name(),
            lastGainAt);
        moves += lastIdentities[slot] == identity ? 0 : 1;
      }
      owned += ownerCounts[slot]++ == 0 ? 1 : 0;
      lastOwners[slot] = consumer;
      lastIdentities[slot] = identity;
    }
  }

  private boolean isMember(ConsumerProcess consumer) {
    return coordinator.isCurrent(consumer.memberId(), consumer.generation());
  }

  void release(int[] slots) {
    countUnowned();
    for (int slot : slots) {
      owned -= --ownerCounts[slot] == 0 ? 1 : 0;
    }
  }

  private void countUnowned() {
    long now = context.env().now();
    unownedNanos += (double) (size - owned) * (now - countedTo);
    countedTo = now;
  }

  boolean isComplete() {
    return owned == size;
  }

  /** Changes of owner so far. */
  long moves() {
    return moves;
  }

  long lastGainAt() {
    return lastGainAt;
  }

  /** Time without an owner so far, summed over partitions. */
  double unownedNanos() {
    countUnowned();
    return unownedNanos;
  }
}
