package org.partisim.experiments.text;

import java.util.List;
import java.util.stream.IntStream;

/** Picks a few of many things to show or to try. */
public final class Selection {
  private Selection() {}

  /** At most {@code limit} items, evenly spaced, with the first and the last. */
  public static <T> List<T> spread(List<T> items, int limit) {
    if (items.size() <= limit) {
      return items;
    }
    return IntStream.range(0, limit)
        .mapToObj(i -> items.get((int) ((long) i * (items.size() - 1) / (limit - 1))))
        .toList();
  }
}
