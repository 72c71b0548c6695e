package org.partisim.model.storage;

import java.util.TreeMap;

/**
 * What a share group has taken of one partition (Kafka's SharePartition). It is one object that
 * passes between leaders, as the share coordinator's log would have it.
 */
public final class SharePartition {
  /** Hears of the offsets that a group passes without processing them. */
  public interface Listener {
    /** They have been delivered as often as they may, and never acknowledged. */
    void onGivenUp(long from, long to);

    /** Retention deleted them first. */
    void onExpired(long from, long to);

    /** They are markers, were aborted, or were removed by compaction. */
    void onSkipped(long from, long to);

    /** The log was cut back, so what comes from this offset on is new. */
    void onTruncated(long offset);
  }

  /** Some records that one member has locked. */
  public static final class Acquisition {
    public final SharePartition partition;
    public final long from;
    public final long to;
    private final int deliveries;

    /** The member accepts the records before this offset, and releases the rest. */
    public long acceptedUntil;

    /** Whether its acknowledgement has arrived, so that the lock no longer runs out. */
    public boolean acknowledged;

    private Acquisition(SharePartition partition, long from, long to, int deliveries) {
      this.partition = partition;
      this.from = from;
      this.to = to;
      this.deliveries = deliveries;
      acceptedUntil = from;
    }
  }

  /** Records that were released, and how often they have been delivered. */
  private record Released(long to, int deliveries) {}

  public final int id;
  private final int recordLocks;
  private final int deliveryLimit;
  private final Listener listener;
  private final TreeMap<Long, Acquisition> acquired = new TreeMap<>();
  private final TreeMap<Long, Released> available = new TreeMap<>();

  /** No record from this offset on has been delivered. */
  private long nextOffset;

  private int leaderEpoch;

  public SharePartition(int id, int recordLocks, int deliveryLimit, Listener listener) {
    this.id = id;
    this.recordLocks = recordLocks;
    this.deliveryLimit = deliveryLimit;
    this.listener = listener;
  }

  /** The oldest record that is neither acknowledged nor given up. */
  public long startOffset() {
    return Math.min(acquired.isEmpty() ? nextOffset : acquired.firstKey(), fetchOffset());
  }

  /** Where the next acquisition starts. */
  public long fetchOffset() {
    return available.isEmpty() ? nextOffset : available.firstKey();
  }

  /** Where the records that can be acquired now end, in a log that is readable up to an offset. */
  public long acquirableUntil(long readableOffset) {
    return Math.min(
        readableOffset,
        available.isEmpty() ? startOffset() + recordLocks : available.firstEntry().getValue().to);
  }

  /**
   * Has a leader serve it, and returns false if a later one already does. Locks are not stored, so
   * a new leader knows of none.
   */
  public boolean serveFrom(int epoch, long endOffset) {
    if (epoch > leaderEpoch) {
      leaderEpoch = epoch;
      acquired
          .values()
          .forEach(lost -> available.put(lost.from, new Released(lost.to, lost.deliveries - 1)));
      acquired.clear();
      if (nextOffset > endOffset) {
        nextOffset = endOffset;
        available.tailMap(endOffset).clear();
        available.replaceAll(
            (from, range) -> new Released(Math.min(range.to, endOffset), range.deliveries));
        listener.onTruncated(endOffset);
      }
    }
    return epoch == leaderEpoch;
  }

  /** Moves past the records that the log no longer has. */
  public void skipTo(LogStart start) {
    long first = start.readable().offset();
    while (fetchOffset() < first) {
      long from = fetchOffset();
      long to = available.isEmpty() ? first : Math.min(first, available.firstEntry().getValue().to);
      take(to);
      if (from < start.expired().offset()) {
        listener.onExpired(from, to);
      } else {
        listener.onSkipped(from, to);
      }
    }
  }

  /**
   * Locks the records from {@link #fetchOffset} up to an offset, or fewer of them. Once records
   * have used half of their deliveries they go out in ever smaller groups, and the last time one by
   * one.
   */
  public Acquisition acquire(long until) {
    long from = fetchOffset();
    long to = until;
    if (!available.isEmpty()) {
      Released range = available.firstEntry().getValue();
      int halvings = range.deliveries + 1 - Math.max(2, (deliveryLimit + 1) / 2);
      to = Math.min(to, range.to);
      if (halvings > 0) {
        to =
            from
                + (range.deliveries == deliveryLimit - 1
                    ? 1
                    : Math.max(1, (to - from) >> halvings));
      }
    }
    Acquisition acquisition = new Acquisition(this, from, to, take(to) + 1);
    acquired.put(from, acquisition);
    return acquisition;
  }

  /**
   * Takes the records from {@link #fetchOffset} up to an offset, and returns their deliveries so
   * far.
   */
  private int take(long to) {
    if (available.isEmpty()) {
      nextOffset = to;
      return 0;
    }
    Released range = available.pollFirstEntry().getValue();
    if (to < range.to) {
      available.put(to, range);
    }
    return range.deliveries;
  }

  public boolean isLocked(Acquisition acquisition) {
    return acquired.get(acquisition.from) == acquisition;
  }

  /** Ends a lock, if it still holds. What was not acknowledged is delivered again or given up. */
  public void settle(Acquisition acquisition) {
    long from = acquisition.acknowledged ? acquisition.acceptedUntil : acquisition.from;
    if (!acquired.remove(acquisition.from, acquisition) || from == acquisition.to) {
      return;
    }
    if (acquisition.deliveries >= deliveryLimit) {
      listener.onGivenUp(from, acquisition.to);
    } else {
      available.put(from, new Released(acquisition.to, acquisition.deliveries));
    }
  }
}
