package org.partisim.model.storage;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.LinkedHashMap;
import java.util.Map;

/** The transactions in one log: those that hold readers back, and the offsets that they skip. */
final class TransactionIndex {
  private static final long NO_MARKER = Long.MAX_VALUE;

  /** A transaction whose marker is not yet known to be replicated. */
  private static final class Entry {
    final long firstOffset;

    /** Its records as pairs of offsets, until the marker says what becomes of them. */
    final LongArrayList ranges = new LongArrayList(2);

    long markerOffset = NO_MARKER;
    boolean hidden;

    Entry(long firstOffset) {
      this.firstOffset = firstOffset;
    }
  }

  final Gaps markers;
  final Gaps markersAndAborted;

  /** In the order of their first offsets. */
  private final Map<Transaction, Entry> unstable = new LinkedHashMap<>();

  TransactionIndex() {
    this(new Gaps(), new Gaps());
  }

  private TransactionIndex(Gaps markers, Gaps markersAndAborted) {
    this.markers = markers;
    this.markersAndAborted = markersAndAborted;
  }

  void addRecords(Transaction transaction, long from, long to) {
    LongArrayList ranges = unstable.computeIfAbsent(transaction, key -> new Entry(from)).ranges;
    if (!ranges.isEmpty() && ranges.topLong() == from) {
      ranges.popLong();
    } else {
      ranges.add(from);
    }
    ranges.add(to);
  }

  void addMarker(Transaction transaction, long offset) {
    Entry entry = unstable.get(transaction);
    if (entry != null && entry.markerOffset == NO_MARKER) {
      entry.markerOffset = offset;
      if (transaction.state() == Transaction.State.ABORTED && !entry.hidden) {
        entry.hidden = true;
        for (int at = 0; at < entry.ranges.size(); at += 2) {
          markersAndAborted.add(entry.ranges.getLong(at), entry.ranges.getLong(at + 1));
        }
      }
    }
    markers.add(offset, offset + 1);
    markersAndAborted.add(offset, offset + 1);
  }

  boolean hasRecordsBefore(Transaction transaction, long endOffset) {
    Entry entry = unstable.get(transaction);
    return entry != null && entry.firstOffset < endOffset;
  }

  long lastStableOffset(long highWatermark) {
    for (Entry entry : unstable.values()) {
      if (entry.markerOffset >= highWatermark) {
        return Math.min(highWatermark, entry.firstOffset);
      }
    }
    return highWatermark;
  }

  /** Forgets the transactions whose markers the whole ISR has. */
  void forgetBefore(long highWatermark) {
    unstable.values().removeIf(entry -> entry.markerOffset < highWatermark);
  }

  TransactionIndex copyUpTo(long endOffset) {
    TransactionIndex copy =
        new TransactionIndex(markers.copyUpTo(endOffset), markersAndAborted.copyUpTo(endOffset));
    unstable.forEach(
        (transaction, entry) -> {
          for (int at = 0;
              at < entry.ranges.size() && entry.ranges.getLong(at) < endOffset;
              at += 2) {
            copy.addRecords(
                transaction,
                entry.ranges.getLong(at),
                Math.min(endOffset, entry.ranges.getLong(at + 1)));
          }
          Entry kept = copy.unstable.get(transaction);
          if (kept != null) {
            kept.hidden = entry.hidden;
            kept.markerOffset = entry.markerOffset < endOffset ? entry.markerOffset : NO_MARKER;
          }
        });
    return copy;
  }
}
