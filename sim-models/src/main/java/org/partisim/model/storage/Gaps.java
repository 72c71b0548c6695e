package org.partisim.model.storage;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/** The offsets of a log that a reader gets no record for, as ranges in order. */
public final class Gaps {
  /** Beyond this many ranges, the older half is merged in pairs, so that memory stays flat. */
  private static final int MOST_RANGES = 2048;

  private final LongArrayList starts = new LongArrayList();
  private final LongArrayList ends = new LongArrayList();

  /** Adds a range that overlaps no other. */
  void add(long from, long to) {
    int at = firstEndingAfter(from);
    if (at > 0 && ends.getLong(at - 1) == from) {
      ends.set(at - 1, to);
    } else {
      starts.add(at, from);
      ends.add(at, to);
    }
    if (starts.size() > MOST_RANGES) {
      mergeOlderHalf();
    }
  }

  /** Each pair keeps its number of offsets, so a reader that is far behind still counts right. */
  private void mergeOlderHalf() {
    int pairs = MOST_RANGES / 4;
    for (int pair = 0; pair < pairs; pair++) {
      long length = ends.getLong(2 * pair) - starts.getLong(2 * pair);
      starts.set(pair, starts.getLong(2 * pair + 1) - length);
      ends.set(pair, ends.getLong(2 * pair + 1));
    }
    starts.removeElements(pairs, 2 * pairs);
    ends.removeElements(pairs, 2 * pairs);
  }

  private int firstEndingAfter(long offset) {
    int found = Arrays.binarySearch(ends.elements(), 0, ends.size(), offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The first offset from this one on that has a record. */
  public long nextRecord(long offset) {
    long next = offset;
    for (int at = firstEndingAfter(offset);
        at < starts.size() && starts.getLong(at) <= next;
        at++) {
      next = ends.getLong(at);
    }
    return next;
  }

  /** The first offset from this one on that has none, or {@link Long#MAX_VALUE}. */
  public long nextGap(long offset) {
    int at = firstEndingAfter(offset);
    return at == starts.size() ? Long.MAX_VALUE : Math.max(offset, starts.getLong(at));
  }

  Gaps copyUpTo(long endOffset) {
    Gaps copy = new Gaps();
    for (int at = 0; at < starts.size() && starts.getLong(at) < endOffset; at++) {
      copy.starts.add(starts.getLong(at));
      copy.ends.add(Math.min(endOffset, ends.getLong(at)));
    }
    return copy;
  }
}
