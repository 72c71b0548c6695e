package org.partisim.model.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.model.storage.Transaction;

/**
 * What a consumer sends to its coordinator. Partitions are named by their slots in the group's
 * subscription.
 */
public sealed interface GroupRequest {
  /** The generation of a consumer that is not a member yet. */
  int NEW = -1;

  /** A static member's id comes from its {@code group.instance.id}, and so outlives the process. */
  long member();

  /** How many partitions it names, which sets its size. */
  default int partitions() {
    return 0;
  }

  /**
   * Classic JoinGroup.
   *
   * @param claim its last assignment, which it got in {@code claimGeneration}
   */
  @SuppressWarnings("ArrayRecordComponent") // Messages are never compared or changed.
  record Join(long member, int generation, int[] claim, int claimGeneration)
      implements GroupRequest {
    @Override
    public int partitions() {
      return claim.length;
    }
  }

  /**
   * Classic SyncGroup.
   *
   * @param shares from the leader, each member's part of the first {@code size} slots
   */
  record Sync(long member, int generation, List<int[]> shares, int size) implements GroupRequest {
    @Override
    public int partitions() {
      return size;
    }
  }

  /** In the consumer protocol it also joins, and acknowledges the assignment of its generation. */
  record Heartbeat(long member, int generation) implements GroupRequest {}

  /** LeaveGroup, or the consumer protocol's last heartbeat. */
  record Leave(long member) implements GroupRequest {}

  /**
   * OffsetCommit. A real one lists all {@code partitions} that the member owns, and costs as much;
   * only those that moved are spelt out.
   *
   * @param transaction if there is one, the offsets count only once it has committed
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Commit(
      long member,
      int generation,
      @Override int partitions,
      int[] slots,
      long[] offsets,
      long madeAt,
      @Nullable Transaction transaction)
      implements GroupRequest {}

  /** OffsetFetch. */
  @SuppressWarnings("ArrayRecordComponent")
  record FetchOffsets(long member, int[] slots) implements GroupRequest {
    @Override
    public int partitions() {
      return slots.length;
    }
  }
}
