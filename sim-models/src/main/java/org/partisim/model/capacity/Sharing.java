package org.partisim.model.capacity;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Divides a share group's partitions between the members that read them. A member takes records as
 * it has time, so work flows from the busier ones to the others until they are level.
 */
final class Sharing {
  private static final int ROUNDS = 50;

  private Sharing() {}

  /** For each member, the part that it takes of each of its partitions, in their order. */
  static List<double[]> of(List<Situation.Reader> members, IntToDoubleFunction records) {
    List<double[]> parts =
        members.stream()
            .map(member -> member.partitions().intStream().mapToDouble(id -> 1).toArray())
            .toList();
    for (int round = 0; round < ROUNDS; round++) {
      Int2DoubleOpenHashMap sums = new Int2DoubleOpenHashMap();
      for (int member = 0; member < members.size(); member++) {
        IntList ids = members.get(member).partitions();
        double[] own = parts.get(member);
        double load =
            IntStream.range(0, own.length)
                .mapToDouble(i -> own[i] * records.applyAsDouble(ids.getInt(i)))
                .sum();
        for (int i = 0; i < own.length; i++) {
          own[i] /= load > 0 ? load : 1;
          sums.addTo(ids.getInt(i), own[i]);
        }
      }
      for (int member = 0; member < members.size(); member++) {
        IntList ids = members.get(member).partitions();
        double[] own = parts.get(member);
        Arrays.setAll(own, i -> own[i] / sums.get(ids.getInt(i)));
      }
    }
    return parts;
  }
}
