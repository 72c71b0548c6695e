package org.partisim.model.storage;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The stretch of a log that one leader wrote in one term. Epochs form a tree, which branches where
 * a new leader lacked the end of the old one's log (KIP-101).
 */
public final class Epoch {
  static final Epoch ROOT = new Epoch(null, 0);

  private final @Nullable Epoch parent;
  private final int depth;
  private final long startOffset;
  private long acknowledgedEnd;

  /**
   * The records of each batch whose producer never heard that it was written, by its end offset.
   */
  private @Nullable Long2IntOpenHashMap unacknowledged;

  Epoch(@Nullable Epoch parent, long startOffset) {
    this.parent = parent;
    this.depth = parent == null ? 0 : parent.depth + 1;
    this.startOffset = startOffset;
    acknowledgedEnd = startOffset;
  }

  /**
   * The offset up to which logs that end in these two epochs are the same, however long they are.
   */
  public long agreesUntil(Epoch other) {
    long until = Long.MAX_VALUE;
    Epoch deeper = this;
    while (deeper != other) {
      if (deeper.depth < other.depth) {
        Epoch swapped = deeper;
        deeper = other;
        other = swapped;
      }
      until = Math.min(until, deeper.startOffset);
      deeper = requireNonNull(deeper.parent);
    }
    return until;
  }

  /** The offset up to which a log in this epoch has what the partition began the run with. */
  public long keepsOldDataUntil() {
    return Math.min(0, agreesUntil(ROOT));
  }

  /** Notes that a producer was told that records up to an offset were written. */
  public void acknowledge(long endOffset) {
    acknowledgedEnd = Math.max(acknowledgedEnd, endOffset);
    if (unacknowledged != null) {
      unacknowledged.remove(endOffset);
    }
  }

  /** Notes a batch that was written, but that its producer takes to have failed. */
  public void leaveUnacknowledged(long endOffset, int records) {
    if (unacknowledged == null) {
      unacknowledged = new Long2IntOpenHashMap();
    }
    unacknowledged.put(endOffset, records);
  }

  /** Whether the batch that ends at an offset was acknowledged. */
  public boolean isAcknowledged(long endOffset) {
    return endOffset <= acknowledgedEnd
        && (unacknowledged == null || !unacknowledged.containsKey(endOffset));
  }

  /** This epoch's acknowledged records that a surviving log lacks. */
  public long acknowledgedBeyond(Epoch survivor, long survivorEnd) {
    long kept = Math.max(startOffset, Math.min(agreesUntil(survivor), survivorEnd));
    long missing = Math.max(0, acknowledgedEnd - kept);
    if (unacknowledged != null) {
      for (Long2IntMap.Entry batch : unacknowledged.long2IntEntrySet()) {
        long end = batch.getLongKey();
        missing -=
            end > kept && end <= acknowledgedEnd ? Math.min(batch.getIntValue(), end - kept) : 0;
      }
    }
    return missing;
  }

  /**
   * The records in a range of offsets that their producers took to have failed, and so sent again.
   */
  public long unacknowledgedBetween(long from, long to) {
    long records =
        parent == null || from >= startOffset
            ? 0
            : parent.unacknowledgedBetween(from, Math.min(to, startOffset));
    if (unacknowledged != null) {
      for (Long2IntMap.Entry batch : unacknowledged.long2IntEntrySet()) {
        records += batch.getLongKey() > from && batch.getLongKey() <= to ? batch.getIntValue() : 0;
      }
    }
    return records;
  }
}
