package org.partisim.model.spec;

import static org.partisim.core.Time.NEVER;

import java.util.List;
import java.util.function.LongPredicate;

/** Finds when a {@link Rate} leaves a range. Between two of its turns, a rate goes only one way. */
final class RateRange {
  private RateRange() {}

  /**
   * {@code turns} are the later times at which it may change direction, until it has shown every
   * value.
   */
  static long leaves(Rate rate, long from, List<Long> turns, double lowest, double highest) {
    LongPredicate isOutside =
        time -> rate.perSecondAt(time) < lowest || rate.perSecondAt(time) > highest;
    if (isOutside.test(from)) {
      return from;
    }
    long inside = from;
    for (long turn : turns) {
      if (isOutside.test(turn)) {
        return firstBetween(inside, turn, isOutside);
      }
      inside = turn;
    }
    return NEVER;
  }

  private static long firstBetween(long inside, long outside, LongPredicate isOutside) {
    while (outside - inside > 1) {
      long middle = inside + (outside - inside) / 2;
      if (isOutside.test(middle)) {
        outside = middle;
      } else {
        inside = middle;
      }
    }
    return outside;
  }
}
