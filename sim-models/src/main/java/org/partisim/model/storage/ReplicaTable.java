package org.partisim.model.storage;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;

/**
 * The roles of the replicas that one broker began the run with, in columns. A replica whose
 * partition nothing writes or reads lives only here: its log end and high watermark are still 0, so
 * they need no column. Until the first change every replica is in its first state, and there are no
 * columns at all.
 */
public final class ReplicaTable {
  /** What a replica is to its partition. */
  public enum Role {
    /** Its broker is down, or has not been told since it started. */
    NONE,
    LEADER,
    FOLLOWER
  }

  /**
   * One replica's columns. The masks are over the state's replicas, and apply to a leader.
   *
   * @param following whether a fetcher is asking for it
   * @param fetched the followers that have fetched in this epoch
   * @param maximalIsr the replicas that are in the ISR or proposed for it
   */
  public record Row(
      PartitionState state,
      Role role,
      boolean following,
      boolean isrProposed,
      int fetched,
      int maximalIsr) {}

  private static final ImmutableList<Role> ROLES = ImmutableList.copyOf(Role.values());
  private static final int ROLE_BITS = 3;
  private static final int FOLLOWING = 4;
  private static final int ISR_PROPOSED = 8;

  /** Set for a replica whose other columns are in use. */
  private static final int CHANGED = 16;

  private static final int NEAR = 15;

  private final History history;
  private final int broker;
  private @Nullable PartitionState[] states = {};
  private byte[] flags = {};

  // A partition that is not being moved has 16 replicas at most.
  private char[] fetched = {};
  private char[] maximalIsr = {};

  private boolean restarted;

  public ReplicaTable(History history, int broker) {
    this.history = history;
    this.broker = broker;
  }

  /** A partition's columns, or null if the broker did not begin the run with it. */
  public @Nullable Row get(int partition) {
    int index = states.length == 0 ? -1 : indexOf(partition);
    if (index >= 0 && (flags[index] & CHANGED) != 0) {
      int bits = flags[index];
      return new Row(
          requireNonNull(states[index]),
          ROLES.get(bits & ROLE_BITS),
          (bits & FOLLOWING) != 0,
          (bits & ISR_PROPOSED) != 0,
          fetched[index],
          maximalIsr[index]);
    }
    PartitionState first = history.stateAt(partition, 0);
    if (first == null || first.bit(broker) == 0) {
      return null;
    }
    Role role = restarted ? Role.NONE : first.leader() == broker ? Role.LEADER : Role.FOLLOWER;
    return new Row(first, role, role == Role.FOLLOWER, false, first.isr(), first.isr());
  }

  /** Replaces the columns of a partition that {@link #get} finds. */
  public void put(Row row) {
    if (states.length == 0) {
      int count = history.initialPartitionsOf(broker).length;
      states = new PartitionState[count];
      flags = new byte[count];
      fetched = new char[count];
      maximalIsr = new char[count];
    }
    int index = indexOf(row.state.partition());
    states[index] = row.state;
    flags[index] =
        (byte)
            (CHANGED
                | row.role.ordinal()
                | (row.following ? FOLLOWING : 0)
                | (row.isrProposed ? ISR_PROPOSED : 0));
    fetched[index] = (char) row.fetched;
    maximalIsr[index] = (char) row.maximalIsr;
  }

  /**
   * A broker's partitions are spread evenly, so looking near a guess saves most misses of the CPU's
   * cache.
   */
  private int indexOf(int partition) {
    int[] ids = history.initialPartitionsOf(broker);
    int guess =
        (int) Math.min(ids.length - 1, (long) partition * ids.length / (ids[ids.length - 1] + 1));
    int from = Math.max(0, guess - NEAR);
    int last = Math.min(ids.length - 1, guess + NEAR);
    return ids[from] <= partition && partition <= ids[last]
        ? Arrays.binarySearch(ids, from, last + 1, partition)
        : Arrays.binarySearch(ids, partition);
  }

  /** The partitions that it leads with a follower in the ISR that has yet to fetch. */
  public IntList awaitingFollowers() {
    IntList partitions = new IntArrayList();
    for (int index = 0; index < flags.length; index++) {
      if ((flags[index] & ROLE_BITS) == Role.LEADER.ordinal()
          && (maximalIsr[index] & ~fetched[index]) != 0) {
        partitions.add(history.initialPartitionsOf(broker)[index]);
      }
    }
    return partitions;
  }

  /** The broker's process has ended, and with it every role. */
  public void forgetRoles() {
    restarted = true;
    for (int index = 0; index < flags.length; index++) {
      flags[index] = (byte) (flags[index] & CHANGED);
    }
  }
}
