package org.partisim.model.storage;

import static org.partisim.core.Time.MILLISECOND;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What one leader has in one {@link Epoch}. Followers and consumers share the object and keep only
 * an offset into it, so replication copies nothing.
 *
 * <p>It holds runs: where each ends, in offsets and bytes, and when its first and last records were
 * sent. A recent run is one batch. Older ones are merged until each spans about a quarter of its
 * age, so memory grows with the logarithm of time, and a reader far behind interpolates.
 *
 * <p>Offsets and bytes count from the first record written in the run, as time does. Old data is an
 * ordinary run before that, at negative offsets, so a reader that is up to date starts at 0.
 */
public final class PartitionLog {
  /** Stands in where a log is never read or appended to. */
  public static final PartitionLog EMPTY = empty(new Segments(Long.MAX_VALUE, 0));

  private static final int END = 0;
  private static final int END_BYTE = 1;
  private static final int FIRST_SENT = 2;
  private static final int LAST_SENT = 3;
  private static final int STRIDE = 4;
  private static final int EXACT_RUNS = 32;
  private static final int MERGE_FROM_RUNS = 128;

  private final Epoch epoch;
  private final Segments segments;

  /** Run 0 is an empty one at the very beginning, so that each real run has one before it. */
  private long[] runs;

  /** By run, how long its records had waited before they were sent; null while none has waited. */
  private long @Nullable [] ages;

  /** The index of the newest run's first field. */
  private int last;

  private long largestBatchBytes;
  private LogStart start = new LogStart(LogStart.ZERO, LogStart.ZERO, LogStart.ZERO);

  /** The offset of {@link LogStart#local}, which every read looks at. */
  private long localOffset;

  /** Null until a transaction writes to it. */
  private @Nullable TransactionIndex transactions;

  public static PartitionLog empty(Segments segments) {
    return new PartitionLog(Epoch.ROOT, segments, new long[STRIDE]);
  }

  /** A log whose records were sent evenly over the time before the run, and are all on its disk. */
  public static PartitionLog withOldData(
      Segments segments, long records, long bytes, long ageNanos) {
    PartitionLog log =
        new PartitionLog(
            Epoch.ROOT,
            segments,
            new long[] {-records, -bytes, -ageNanos, -ageNanos, 0, 0, -ageNanos, 0});
    log.last = STRIDE;
    LogStart.Position first = new LogStart.Position(-records, -bytes);
    log.start = new LogStart(first, first, first);
    log.localOffset = -records;
    return log;
  }

  private PartitionLog(Epoch epoch, Segments segments, long[] runs) {
    this.segments = segments;
    this.epoch = epoch;
    this.runs = runs;
  }

  public Epoch epoch() {
    return epoch;
  }

  public Segments segments() {
    return segments;
  }

  public LogStart start() {
    return start;
  }

  /** The oldest record on the disk. */
  public long localOffset() {
    return localOffset;
  }

  /** Retention deletes the records before a byte, wherever they are. */
  public void deleteBefore(long bytePosition) {
    start.expire(positionAt(bytePosition));
    localOffset = start.local().offset();
  }

  /** The records before a byte leave the disk, and stay in remote storage. */
  public void offloadBefore(long bytePosition) {
    start.offload(positionAt(bytePosition));
    localOffset = start.local().offset();
  }

  /** The cleaner has been up to a byte, and has kept so many records. The newest stand for them. */
  public void compact(long bytePosition, long keptRecords) {
    LogStart.Position until = positionOf(offsetAtByte(bytePosition));
    start.compact(positionOf(Math.max(localOffset, until.offset() - keptRecords)), until);
    localOffset = start.local().offset();
  }

  /** The first record that begins at or after a byte. */
  public LogStart.Position positionAt(long bytePosition) {
    return new LogStart.Position(offsetAtByte(bytePosition), bytePosition);
  }

  private LogStart.Position positionOf(long offset) {
    return new LogStart.Position(offset, byteAt(offset));
  }

  /** Notes that the last batch, which began at an offset, belongs to a transaction. */
  public void addToTransaction(Transaction transaction, long from) {
    transactions().addRecords(transaction, from, runs[last + END]);
  }

  /** Notes that the last record is a transaction's marker. */
  public void addMarker(Transaction transaction, long highWatermark) {
    transactions().forgetBefore(highWatermark);
    transactions().addMarker(transaction, runs[last + END] - 1);
  }

  private TransactionIndex transactions() {
    if (transactions == null) {
      transactions = new TransactionIndex();
    }
    return transactions;
  }

  /** Whether a transaction that has not ended has records before an offset. */
  public boolean hasRecordsOf(Transaction transaction, long endOffset) {
    return transactions != null && transactions.hasRecordsBefore(transaction, endOffset);
  }

  /** The offset up to which every transaction has ended, for a replica with this high watermark. */
  public long lastStableOffset(long highWatermark) {
    return transactions == null ? highWatermark : transactions.lastStableOffset(highWatermark);
  }

  /** The offsets that a consumer skips, or null if there are none. */
  public @Nullable Gaps gaps(boolean readsCommitted) {
    if (transactions == null) {
      return null;
    }
    return readsCommitted ? transactions.markersAndAborted : transactions.markers;
  }

  /**
   * The end of the batch that has the record before an offset, as far as the log still knows it.
   */
  public long endOfBatch(long offset) {
    int at = runHolding(offset - 1);
    return isMerged(at) ? offset : runs[at + END];
  }

  /**
   * Accounts for records that were written during skipped time. Every reader is at or near the end,
   * which keeps its offset, so the log grows at its start instead.
   */
  public void growAtStart(long records, long bytes, long nanos) {
    long startByte = start.expired().bytes() - bytes;
    double share = (double) (runs[END_BYTE] - startByte) / bytes;
    if (share > 0) {
      long[] longer = new long[runs.length + STRIDE];
      System.arraycopy(runs, 0, longer, STRIDE, runs.length);
      long sentAt = runs[FIRST_SENT] - (long) (share * nanos);
      longer[END] = runs[END] - Math.max(1, Math.round(share * records));
      longer[END_BYTE] = startByte;
      longer[FIRST_SENT] = longer[LAST_SENT] = longer[STRIDE + FIRST_SENT] = sentAt;
      runs = longer;
      last += STRIDE;
      if (ages != null) {
        long[] known = ages;
        ages = new long[known.length + 1];
        System.arraycopy(known, 0, ages, 1, known.length);
      }
    }
    start.moveBack(position -> positionAt(position.bytes() - bytes));
    localOffset = start.local().offset();
  }

  /** A copy of this log up to an offset, for a leader to append to in a new epoch. */
  public PartitionLog fork(long endOffset) {
    int kept = endOffset <= runs[END] ? 0 : runHolding(endOffset - 1);
    PartitionLog fork =
        new PartitionLog(
            new Epoch(epoch, endOffset), segments, Arrays.copyOf(runs, kept + 2 * STRIDE));
    fork.last = kept;
    fork.ages = ages == null ? null : Arrays.copyOf(ages, fork.runs.length / STRIDE);
    fork.largestBatchBytes = largestBatchBytes;
    fork.runs[kept + END_BYTE] = byteAt(endOffset);
    fork.runs[kept + END] = endOffset;
    fork.start = start.copyUpTo(positionOf(endOffset));
    fork.localOffset = fork.start.local().offset();
    fork.transactions = transactions == null ? null : transactions.copyUpTo(endOffset);
    return fork;
  }

  /** Adds a batch, given where the log then ends. */
  public void append(
      long endOffset, long endByte, long firstSentAt, long lastSentAt, long ageNanos) {
    if (last + STRIDE == runs.length) {
      makeRoom(lastSentAt);
    }
    long[] fields = runs;
    largestBatchBytes = Math.max(largestBatchBytes, endByte - fields[last + END_BYTE]);
    int at = last += STRIDE;
    fields[at + END] = endOffset;
    fields[at + END_BYTE] = endByte;
    fields[at + FIRST_SENT] = firstSentAt;
    fields[at + LAST_SENT] = lastSentAt;
    if (ages == null && ageNanos > 0) {
      ages = new long[fields.length / STRIDE];
    }
    if (ages != null) {
      ages[at / STRIDE] = ageNanos;
    }
  }

  private void makeRoom(long now) {
    if (runs.length >= MERGE_FROM_RUNS * STRIDE) {
      mergeOldRuns(now);
    }
    if (last + STRIDE > runs.length * 2 / 3) {
      runs = Arrays.copyOf(runs, runs.length * 2);
      ages = ages == null ? null : Arrays.copyOf(ages, runs.length / STRIDE);
    }
  }

  private void mergeOldRuns(long now) {
    long[] fields = runs;
    int exactFrom = last - (EXACT_RUNS - 1) * STRIDE;
    int kept = STRIDE;
    for (int at = 2 * STRIDE; at < exactFrom; at += STRIDE) {
      long first = Math.min(fields[kept + FIRST_SENT], fields[at + FIRST_SENT]);
      long latest = Math.max(fields[kept + LAST_SENT], fields[at + LAST_SENT]);
      double share =
          (double) (fields[at + END] - fields[at - STRIDE + END])
              / (fields[at + END] - fields[kept - STRIDE + END]);
      if (latest - first > Math.max(now - latest, 4 * MILLISECOND) / 4) {
        share = 1;
        kept += STRIDE;
        first = fields[at + FIRST_SENT];
        latest = fields[at + LAST_SENT];
      }
      if (ages != null) {
        ages[kept / STRIDE] += Math.round(share * (ages[at / STRIDE] - ages[kept / STRIDE]));
      }
      fields[kept + END] = fields[at + END];
      fields[kept + END_BYTE] = fields[at + END_BYTE];
      fields[kept + FIRST_SENT] = first;
      fields[kept + LAST_SENT] = latest;
    }
    System.arraycopy(fields, exactFrom, fields, kept + STRIDE, EXACT_RUNS * STRIDE);
    if (ages != null) {
      System.arraycopy(ages, exactFrom / STRIDE, ages, kept / STRIDE + 1, EXACT_RUNS);
    }
    last = kept + EXACT_RUNS * STRIDE;
  }

  /** The run with this offset in it. Most readers are near the end, so the search starts there. */
  private int runHolding(long offset) {
    long[] fields = runs;
    int high = last;
    for (int steps = 0; steps < 4; steps++, high -= STRIDE) {
      if (high <= STRIDE || fields[high - STRIDE + END] <= offset) {
        return high;
      }
    }
    int low = STRIDE;
    while (low < high) {
      int middle = (low + high) / (2 * STRIDE) * STRIDE;
      if (fields[middle + END] > offset) {
        high = middle;
      } else {
        low = middle + STRIDE;
      }
    }
    return low;
  }

  /** The bytes before an offset. */
  public long byteAt(long offset) {
    if (offset >= runs[last + END]) {
      return runs[last + END_BYTE];
    }
    int at = runHolding(Math.max(offset, runs[END]));
    return at == 0
        ? runs[END_BYTE]
        : between(at, offset, runs[at - STRIDE + END_BYTE], runs[at + END_BYTE]);
  }

  /** When the record at an offset was sent. */
  public long sentAt(long offset) {
    long held = Math.max(offset, runs[END]);
    return last == 0 ? runs[LAST_SENT] : sentAt(runHolding(held), held);
  }

  private long sentAt(int at, long offset) {
    long begin = runs[at - STRIDE + END];
    long first = runs[at + FIRST_SENT];
    long gaps = Math.max(1, runs[at + END] - begin - 1);
    return first + (long) ((double) (runs[at + LAST_SENT] - first) * (offset - begin) / gaps);
  }

  private long between(int at, long offset, long atStart, long atEnd) {
    long begin = runs[at - STRIDE + END];
    return atStart
        + (long) ((double) (atEnd - atStart) * (offset - begin) / (runs[at + END] - begin));
  }

  /** The offset of the first record that was sent at or after a time, or else the log's end. */
  public long offsetSentSince(long time) {
    int at = last;
    while (at > 0 && runs[at + FIRST_SENT] >= time) {
      at -= STRIDE;
    }
    long first = runs[at + FIRST_SENT];
    long latest = runs[at + LAST_SENT];
    boolean splits = at > 0 && latest >= time && isMerged(at);
    return Math.max(
        start.readable().offset(),
        splits ? offsetInto(at, (double) (time - first) / (latest - first)) : runs[at + END]);
  }

  /** The offset at a byte position, or the next at which a batch begins. */
  public long offsetAtByte(long bytePosition) {
    int at = last;
    while (at > 0 && runs[at - STRIDE + END_BYTE] >= bytePosition) {
      at -= STRIDE;
    }
    if (at == 0 || bytePosition >= runs[at + END_BYTE] || !isMerged(at)) {
      return runs[at + END];
    }
    long from = runs[at - STRIDE + END_BYTE];
    return offsetInto(at, (double) (bytePosition - from) / (runs[at + END_BYTE] - from));
  }

  private long offsetInto(int at, double share) {
    long begin = runs[at - STRIDE + END];
    return begin + (long) Math.ceil(share * (runs[at + END] - begin));
  }

  /** Whether a run is too large to be one batch, so that it can be cut at any record. */
  private boolean isMerged(int at) {
    return runs[at + END_BYTE] - runs[at - STRIDE + END_BYTE] > largestBatchBytes;
  }

  /**
   * Where a read of whole batches ends when it has room for {@code limitBytes} and the log has
   * more.
   *
   * @param atLeastOne whether to return the first batch even if it is too large (KIP-74)
   */
  public long endOfRead(long offset, long fromByte, long limitBytes, boolean atLeastOne) {
    int at = runHolding(offset);
    long end = offset;
    while (at < last && runs[at + END_BYTE] - fromByte <= limitBytes) {
      end = runs[at + END];
      at += STRIDE;
    }
    long runBytes = runs[at + END_BYTE] - runs[at - STRIDE + END_BYTE];
    if (!isMerged(at)) {
      return end == offset && atLeastOne ? runs[at + END] : end;
    }
    // A merged run no longer knows its batches, so any record may end the read.
    long runRecords = runs[at + END] - runs[at - STRIDE + END];
    long room = fromByte + limitBytes - runs[at - STRIDE + END_BYTE];
    long fitting = runs[at - STRIDE + END] + (long) ((double) runRecords * room / runBytes);
    return Math.min(runs[at + END], Math.max(fitting, atLeastOne ? offset + 1 : offset));
  }

  /** Receives records that were sent evenly over a span of time. */
  public interface Visitor {
    /** {@code ageNanos} is how long before being sent they were due, or entered a pipeline. */
    void visit(long records, long firstSentAt, long lastSentAt, long ageNanos);
  }

  /** Visits the records in a range of offsets, a run at a time. */
  public void visit(long fromOffset, long toOffset, Visitor visitor) {
    long[] fields = runs;
    for (int at = runHolding(fromOffset); fromOffset < toOffset; at += STRIDE) {
      long end = Math.min(fields[at + END], toOffset);
      long first =
          fromOffset == fields[at - STRIDE + END]
              ? fields[at + FIRST_SENT]
              : sentAt(at, fromOffset);
      long latest = end == fields[at + END] ? fields[at + LAST_SENT] : sentAt(at, end - 1);
      visitor.visit(end - fromOffset, first, latest, ages == null ? 0 : ages[at / STRIDE]);
      fromOffset = end;
    }
  }
}
