package org.partisim.model.protocol;

import java.util.List;

/** What a coordinator answers. */
public sealed interface GroupResponse {
  /** How many partitions it names, which sets its size. */
  default int partitions() {
    return 0;
  }

  /** An answer that carries nothing else. */
  enum Status implements GroupResponse {
    OK,
    /** Also stands for a coordinator that is loading, or could not write. */
    NOT_COORDINATOR,
    REBALANCE_IN_PROGRESS,
    /** An offset that was asked for is in a transaction that has not ended. */
    UNSTABLE_OFFSET_COMMIT,
    /** The member is unknown, or its generation is over. */
    FENCED
  }

  /**
   * The end of a classic join.
   *
   * @param members all joins, in the order of the members' ids, if the receiver is to assign
   * @param size the slots that the last assignment covered
   */
  record Joined(int generation, boolean leader, List<GroupRequest.Join> members, int size)
      implements GroupResponse {
    @Override
    public int partitions() {
      return members.isEmpty() ? 0 : size;
    }
  }

  /** All that a member may own in a generation. */
  @SuppressWarnings("ArrayRecordComponent") // Messages are never compared or changed.
  record Assigned(int generation, int[] slots) implements GroupResponse {
    @Override
    public int partitions() {
      return slots.length;
    }
  }

  /** The committed offsets asked for. */
  @SuppressWarnings("ArrayRecordComponent")
  record Offsets(long[] offsets) implements GroupResponse {
    @Override
    public int partitions() {
      return offsets.length;
    }
  }
}
