package org.partisim.model.assignment;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Deals a share group's partitions. Each gets as few members as leave none of them idle, and the
 * members get equally many, as under Kafka's assignor of that name. Unlike that, it is not sticky.
 */
public final class SimpleAssignor {
  private SimpleAssignor() {}

  /** How many members read each partition. */
  public static int sharing(int slots, int members) {
    return IntMath.divide(members, slots, RoundingMode.CEILING);
  }

  /** Each member's slots. */
  public static List<int[]> assign(int slots, int members) {
    int sharing = sharing(slots, members);
    return IntStream.range(0, members)
        .mapToObj(
            member ->
                IntStream.iterate(member, seat -> seat < slots * sharing, seat -> seat + members)
                    .map(seat -> seat / sharing)
                    .toArray())
        .toList();
  }
}
