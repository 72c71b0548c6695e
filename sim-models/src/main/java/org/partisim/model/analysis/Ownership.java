package org.partisim.model.analysis;

import static com.google.common.base.Preconditions.checkState;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Simulation;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.probe.ConsumerProbe;

/** Follows who owns each of a group's partitions, and checks that no generation has two owners. */
final class Ownership {
  private final Simulation simulation;
  private final Subscription subscription;

  /** Whether it is a share group, in which a partition may have several owners. */
  private final boolean shared;

  /** More than one while a member that was expelled has yet to find out. */
  private int[] ownerCounts = {};

  private ConsumerProbe.@Nullable Member[] lastOwners = {};

  private int size;
  private int owned;
  private long moves;
  private long lastGainAt;
  private long countedTo;
  private double unownedNanos;

  Ownership(Simulation simulation, Subscription subscription, boolean shared) {
    this.shared = shared;
    this.simulation = simulation;
    this.subscription = subscription;
    grow();
  }

  /** Takes in the partitions that have been added. */
  void grow() {
    countUnowned();
    size = subscription.size();
    if (size > ownerCounts.length) {
      int capacity = size + ownerCounts.length / 2;
      ownerCounts = Arrays.copyOf(ownerCounts, capacity);
      lastOwners = Arrays.copyOf(lastOwners, capacity);
    }
  }

  void gain(ConsumerProbe.Member consumer, int[] slots) {
    countUnowned();
    lastGainAt = simulation.now();
    for (int slot : slots) {
      ConsumerProbe.Member last = lastOwners[slot];
      if (last != null && !(shared && last.owns(slot))) {
        checkState(
            !(last.owns(slot)
                && !last.equals(consumer)
                && last.isCurrent()
                && consumer.isCurrent()),
            "%s and %s both own a partition at %s ns",
            last.name(),
            consumer.name(),
            lastGainAt);
        moves += last.identity() == consumer.identity() ? 0 : 1;
      }
      owned += ownerCounts[slot]++ == 0 ? 1 : 0;
      lastOwners[slot] = consumer;
    }
  }

  void release(int[] slots) {
    countUnowned();
    for (int slot : slots) {
      owned -= --ownerCounts[slot] == 0 ? 1 : 0;
    }
  }

  private void countUnowned() {
    long now = simulation.now();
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
