package org.partisim.model.analysis;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;

/** The offsets of one partition that a group has got past, whichever member read them. */
class Coverage {
  long reached;

  /** Takes in a range of offsets, and returns how many of them are new. */
  long add(long from, long to) {
    long fresh = Math.max(0, to - Math.max(from, reached));
    reached = Math.max(reached, to);
    return fresh;
  }

  /** Forgets the offsets from this one on. */
  void goBackTo(long offset) {
    reached = Math.min(reached, offset);
  }

  /**
   * A share group reads out of order, so it has reached as far as it has read different offsets.
   */
  static final class Shared extends Coverage {
    private final RangeSet<Long> seen = TreeRangeSet.create();

    @Override
    long add(long from, long to) {
      Range<Long> range = Range.closedOpen(from, to);
      long fresh = to - from - seenIn(range);
      seen.add(range);
      reached += fresh;
      return fresh;
    }

    @Override
    void goBackTo(long offset) {
      reached -= seenIn(Range.atLeast(offset));
      seen.remove(Range.atLeast(offset));
    }

    private long seenIn(Range<Long> range) {
      return seen.subRangeSet(range).asRanges().stream()
          .mapToLong(part -> part.upperEndpoint() - part.lowerEndpoint())
          .sum();
    }
  }
}
