package org.partisim.model.metadata;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A partition's replicas and leader at one point in its history. Sets of replicas are bit masks
 * over {@link #replicas}, which must not be changed.
 */
public final class PartitionState {
  public static final int NO_LEADER = -1;

  private final int partition;
  private final int[] replicas;
  private final int leader;
  private final int leaderEpoch;
  private final int partitionEpoch;
  private final int isr;
  private final int eligible;

  // Set when it joins the history.
  int position = -1;
  @Nullable PartitionState previous;

  /**
   * Creates a state that is not yet part of the history.
   *
   * @param partitionEpoch one more than that of the state it replaces
   * @param eligible the eligible leader replicas (KIP-966)
   */
  public PartitionState(
      int partition,
      int[] replicas,
      int leader,
      int leaderEpoch,
      int partitionEpoch,
      int isr,
      int eligible) {
    this.partition = partition;
    this.replicas = replicas;
    this.leader = leader;
    this.leaderEpoch = leaderEpoch;
    this.partitionEpoch = partitionEpoch;
    this.isr = isr;
    this.eligible = eligible;
  }

  /** A new partition: all replicas in sync, the first leading. */
  public static PartitionState fresh(int partition, int[] replicas) {
    return new PartitionState(partition, replicas, replicas[0], 0, 0, -1 >>> -replicas.length, 0);
  }

  public int partition() {
    return partition;
  }

  /** Broker ids, the preferred leader first. */
  public int[] replicas() {
    return replicas;
  }

  public int leader() {
    return leader;
  }

  public int leaderEpoch() {
    return leaderEpoch;
  }

  public int partitionEpoch() {
    return partitionEpoch;
  }

  public int isr() {
    return isr;
  }

  public int eligible() {
    return eligible;
  }

  /** A broker's bit in the masks, or 0 if it holds no replica. */
  public int bit(int broker) {
    for (int i = 0; i < replicas.length; i++) {
      if (replicas[i] == broker) {
        return 1 << i;
      }
    }
    return 0;
  }

  public boolean isInIsr(int broker) {
    return (isr & bit(broker)) != 0;
  }

  public boolean isFullyReplicated() {
    return Integer.bitCount(isr) == replicas.length;
  }

  @Override
  public String toString() {
    return "partition "
        + partition
        + " on "
        + Arrays.toString(replicas)
        + ", leader "
        + leader
        + " in epoch "
        + leaderEpoch
        + "/"
        + partitionEpoch
        + ", ISR mask "
        + Integer.toBinaryString(isr);
  }
}
