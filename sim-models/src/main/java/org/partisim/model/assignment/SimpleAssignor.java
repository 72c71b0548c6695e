package org.partisim.model.assignment;

import com.google.common.math.IntMath;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;

/**
 * Deals a share group's partitions. Each gets as few members as leave none of them idle, and the
 * members get equally many, as under Kafka's assignor of that name. Unlike that, it is not sticky.
 */
public final class SimpleAssignor {
  private SimpleAssignor() {}

  /** Each member's slots. */
  public static List<int[]> assign(int slots, int members) {
    int sharing = IntMath.divide(members, slots, RoundingMode.CEILING);
    int spare = slots * sharing - members;
    List<IntList> shares = Stream.<IntList>generate(IntArrayList::new).limit(members).toList();
    for (int seat = 0; seat < slots * sharing; seat++) {
      // Second seats go to members far apart, so that others on their first partitions can make up
      // for them.
      int member =
          seat < members || sharing == 1
              ? seat % members
              : (int) ((long) (seat - members) * members / spare);
      shares.get(member).add(seat / sharing);
    }
    return shares.stream().map(IntList::toIntArray).toList();
  }
}
