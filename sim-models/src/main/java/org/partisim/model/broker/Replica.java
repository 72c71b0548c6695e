package org.partisim.model.broker;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.probe.ReplicaView;
import org.partisim.model.protocol.Batch;
import org.partisim.model.protocol.Outcome;
import org.partisim.model.protocol.ReadLimit;
import org.partisim.model.spec.Feature;
import org.partisim.model.storage.PartitionLog;
import org.partisim.model.storage.ReplicaTable;
import org.partisim.model.storage.ReplicaTable.Role;

/**
 * One broker's copy of a partition. As leader it keeps its followers' progress, the high watermark
 * and the writes that wait for it (Partition, in Kafka).
 */
final class Replica implements ReplicaView {

  /** What a leader knows of one follower (ReplicaState). */
  static final class Follower {
    static final long UNKNOWN = Long.MIN_VALUE;

    final int broker;
    long offset = UNKNOWN;
    long bytes;

    /** Whether the high watermark waits for it: it is in the ISR, or proposed for it. */
    boolean counted;

    long caughtUpAt;
    long lastFetchAt;
    long leaderEndAtLastFetch = Long.MAX_VALUE;
    @Nullable CachedPartition reader;

    Follower(int broker, long now) {
      this.broker = broker;
      this.caughtUpAt = now;
    }
  }

  private static final Follower[] NO_FOLLOWERS = {};
  private static final CachedPartition[] NO_READERS = {};

  final Broker broker;
  final int partition;
  final TopicFamily family;
  PartitionState state;
  Role role = Role.NONE;

  /** Whether it stands for a row of the replica table, and lasts only for one change. */
  boolean dormant;

  PartitionLog log = PartitionLog.EMPTY;
  long end;
  long endByte;
  long highWatermark;
  long highWatermarkByte;

  /** Whether it has yet to ask its leader where the log starts. */
  boolean fresh;

  /** The bytes that it has fetched since it was created. */
  long fetchedBytes;

  long unflushedRecords;
  long flushedAt;
  final long flushRecords;

  /** Whether its appends make work for the cleaner or for the uploads to remote storage. */
  final boolean needsUpkeep;

  /** Where its active segment ends, or less if that has yet to be worked out. */
  long rollAtByte = Long.MIN_VALUE;

  /** The number of the write-back commit in which it was last appended to. */
  int dirtiedIn;

  // As follower: whether a fetcher is asking for it, and if it is active its place there.
  boolean following;
  ReplicaFetcher.@Nullable PartitionFetchState fetchState;

  // As leader.
  Follower[] followers = NO_FOLLOWERS;
  long epochStartOffset;
  boolean isrProposed;
  long lockFreeAt;
  long lockedNanos;
  private boolean ownsLog;
  private boolean belowMinIsr;
  private @Nullable Batch firstWaiting;
  private @Nullable Batch lastWaiting;

  private CachedPartition[] consumers = NO_READERS;

  Replica(Broker broker, PartitionState state) {
    this.broker = broker;
    this.partition = state.partition();
    this.family = broker.context.history().topicOf(partition).family();
    this.state = state;
    flushRecords = family.flushRecords();
    needsUpkeep = family.retention().isTiered() || family.retention().compaction() != null;
  }

  /** A dormant replica, as its row has it. {@code ledAt} stands for the start of its epoch. */
  Replica(Broker broker, ReplicaTable.Row row, long ledAt) {
    this(broker, row.state());
    dormant = true;
    role = row.role();
    following = row.following();
    isrProposed = row.isrProposed();
    if (role == Role.LEADER) {
      listFollowers(ledAt);
      for (Follower follower : followers) {
        int bit = state.bit(follower.broker);
        follower.counted = (row.maximalIsr() & bit) != 0;
        follower.offset = (row.fetched() & bit) != 0 ? 0 : Follower.UNKNOWN;
      }
    }
  }

  /** Makes it a new replica, which has none of the partition's records. */
  void startEmpty(PartitionLog initial) {
    restartAt(initial, initial.localOffset());
    fresh = !state.isInIsr(broker.id());
  }

  /** Drops all that it has, to go on from an offset of a log. */
  void restartAt(PartitionLog source, long offset) {
    fresh = false;
    log = source;
    end = highWatermark = offset;
    endByte = highWatermarkByte = log.byteAt(offset);
  }

  long offsetAt(ReadLimit limit) {
    if (limit == ReadLimit.LOG_END) {
      return end;
    }
    return limit == ReadLimit.HIGH_WATERMARK ? highWatermark : log.lastStableOffset(highWatermark);
  }

  long byteAt(ReadLimit limit) {
    if (limit == ReadLimit.LOG_END) {
      return endByte;
    }
    long offset = offsetAt(limit);
    return offset == highWatermark ? highWatermarkByte : log.byteAt(offset);
  }

  @Override
  public long endByte() {
    return endByte;
  }

  @Override
  public long fetchedBytes() {
    return fetchedBytes;
  }

  ReplicaTable.Row row() {
    int fetched = 0;
    int maximalIsr = 0;
    for (Follower follower : followers) {
      fetched |= follower.offset == Follower.UNKNOWN ? 0 : state.bit(follower.broker);
      maximalIsr |= follower.counted ? state.bit(follower.broker) : 0;
    }
    return new ReplicaTable.Row(state, role, following, isrProposed, fetched, maximalIsr);
  }

  @Override
  public PartitionState state() {
    return state;
  }

  @Override
  public boolean isLeader() {
    return role == Role.LEADER;
  }

  @Override
  public PartitionLog log() {
    return log;
  }

  @Override
  public long endOffset() {
    return end;
  }

  @Override
  public long highWatermark() {
    return highWatermark;
  }

  @Override
  public long unreplicatedRecords() {
    // Below the least ISR, records that were acknowledged under acks=1 stay hidden.
    long records = belowMinIsr ? end - highWatermark : 0;
    for (Follower follower : followers) {
      // One that has dropped out of the ISR counts too, unless a move is still adding it.
      boolean due = follower.counted || state.replicas().length <= family.spec().replication();
      if (due
          && follower.offset != Follower.UNKNOWN
          && follower.offset != end
          && isFetchedBy(follower)) {
        records += end - follower.offset;
      }
    }
    return records;
  }

  @Override
  public long lockedNanos() {
    return lockedNanos;
  }

  boolean isBelowMinIsr() {
    return belowMinIsr;
  }

  /** Takes up a state that names this broker as leader. The caller then flushes the purgatory. */
  void lead(PartitionState next) {
    boolean newEpoch = role != Role.LEADER || next.leaderEpoch() != state.leaderEpoch();
    if (newEpoch) {
      dismissFollowers(Outcome.FENCED_EPOCH);
      ownsLog = false;
      fresh = false;
      epochStartOffset = end;
      broker.replicas.onNewEpoch(this);
    }
    role = Role.LEADER;
    state = next;
    listFollowers(broker.context.now());
    countOnly(next.isr());
    broker.context.probe().onLeading(this);
    reportIfReplicating();
  }

  /** Keeps what it knows of the followers that its state still has. */
  private void listFollowers(long now) {
    Follower[] known = followers;
    followers = new Follower[state.replicas().length - 1];
    int count = 0;
    for (int id : state.replicas()) {
      if (id != broker.id()) {
        Follower follower = find(known, id);
        followers[count++] = follower != null ? follower : new Follower(id, now);
      }
    }
    belowMinIsr = Integer.bitCount(state.isr()) < family.minIsr();
  }

  /** Whether a follower's fetches for this partition keep arriving. */
  boolean isFetchedBy(Follower follower) {
    if (dormant) {
      // Its empty rounds are not simulated, so the follower's own row stands for them.
      return follower.offset != Follower.UNKNOWN
          && broker
              .cluster
              .all()
              .get(follower.broker)
              .replicas
              .followsDormant(partition, state.leaderEpoch());
    }
    return follower.reader != null && follower.reader.isLive();
  }

  /** Makes the high watermark wait for just these replicas. */
  void countOnly(int mask) {
    for (Follower follower : followers) {
      follower.counted = (mask & state.bit(follower.broker)) != 0;
    }
    advanceHighWatermark(broker.context.now());
  }

  private void reportIfReplicating() {
    for (Follower follower : followers) {
      if (follower.counted && follower.offset == Follower.UNKNOWN) {
        return;
      }
    }
    broker.context.probe().onReplicating(state);
  }

  /** Gives up leading or following under a new state, and turns away whoever relied on that. */
  void resign(PartitionState next) {
    state = next;
    dismissFollowers(Outcome.NOT_LEADER);
    for (CachedPartition reader : consumers) {
      reader.dismiss(Outcome.NOT_LEADER);
    }
    for (Batch batch = firstWaiting; batch != null; batch = batch.nextWaiting) {
      batch.leaderHint = next;
      settle(batch, Outcome.NOT_LEADER, broker.context.now());
    }
    forgetRole();
  }

  /** Its broker's process has ended. */
  void forgetProcess() {
    forgetRole();
    following = false;
    fetchState = null;
    isrProposed = false;
  }

  private void forgetRole() {
    role = Role.NONE;
    followers = NO_FOLLOWERS;
    consumers = NO_READERS;
    firstWaiting = null;
    lastWaiting = null;
  }

  private void dismissFollowers(Outcome outcome) {
    for (Follower follower : followers) {
      if (follower.reader != null) {
        follower.reader.dismiss(outcome);
      }
    }
    followers = NO_FOLLOWERS;
  }

  @Nullable Follower follower(int id) {
    return find(followers, id);
  }

  private static @Nullable Follower find(Follower[] followers, int id) {
    for (Follower follower : followers) {
      if (follower.broker == id) {
        return follower;
      }
    }
    return null;
  }

  void addConsumer(CachedPartition reader) {
    CachedPartition[] kept = new CachedPartition[consumers.length + 1];
    int count = 0;
    for (CachedPartition other : consumers) {
      if (other.isLive()) {
        kept[count++] = other;
      }
    }
    kept[count++] = reader;
    consumers = count == kept.length ? kept : Arrays.copyOf(kept, count);
  }

  /** As leader, it parts from the log that it has shared with the last leader so far. */
  void takeOwnLog() {
    if (!ownsLog) {
      ownsLog = true;
      log = log.fork(end);
      broker.context.probe().onFirstAppend(this);
    }
  }

  /** Appends as leader. */
  void append(Batch batch, long now) {
    takeOwnLog();
    for (Follower follower : followers) {
      if (follower.offset == end) {
        follower.caughtUpAt = now;
      }
      CachedPartition reader = follower.reader;
      if (reader != null) {
        reader.onData();
      }
    }
    end += batch.records;
    endByte += batch.storedBytes;
    log.append(end, endByte, batch.firstSentAt, batch.lastSentAt, batch.ageNanos);
    batch.appendedIn = log.epoch();
    batch.endOffset = end;
  }

  /** Settles a batch once the high watermark passes its end. */
  void awaitReplication(Batch batch, long readyAt) {
    if (batch.endOffset <= highWatermark) {
      settle(batch, Outcome.OK, readyAt);
    } else if (lastWaiting == null) {
      firstWaiting = lastWaiting = batch;
    } else {
      lastWaiting.nextWaiting = batch;
      lastWaiting = batch;
    }
  }

  private static void settle(Batch batch, Outcome outcome, long readyAt) {
    batch.outcome = outcome;
    requireNonNull(batch.waiter).onSettled(batch, readyAt);
  }

  /** Learns from a fetch how much a follower has. */
  void onFollowerFetch(Follower follower, long offset, long bytes, long readyAt) {
    boolean first = follower.offset == Follower.UNKNOWN;
    follower.offset = offset;
    follower.bytes = bytes;
    if (offset >= end) {
      follower.caughtUpAt = readyAt;
    } else if (offset >= follower.leaderEndAtLastFetch) {
      follower.caughtUpAt = Math.max(follower.caughtUpAt, follower.lastFetchAt);
    }
    follower.lastFetchAt = readyAt;
    follower.leaderEndAtLastFetch = end;
    if (!follower.counted) {
      broker.isr.review(this);
    } else {
      broker.purgatory.charge(broker.costs.fetchAdvancePartition);
      advanceHighWatermark(readyAt);
      if (first) {
        reportIfReplicating();
      }
    }
  }

  /** The high watermark is the lowest log end in the ISR. */
  void advanceHighWatermark(long readyAt) {
    long offset = end;
    long bytes = endByte;
    for (Follower follower : followers) {
      if (follower.counted && follower.offset < offset) {
        offset = follower.offset;
        bytes = follower.bytes;
      }
    }
    if (offset <= highWatermark || (belowMinIsr && broker.context.has(Feature.STRICT_MIN_ISR))) {
      return;
    }
    raiseHighWatermark(offset, bytes);

    tellFollowers();
    Batch batch = firstWaiting;
    while (batch != null && batch.endOffset <= offset) {
      Batch next = batch.nextWaiting;
      batch.nextWaiting = null;
      settle(batch, belowMinIsr ? Outcome.NOT_ENOUGH_REPLICAS : Outcome.OK, readyAt);
      batch = next;
    }
    firstWaiting = batch;
    if (batch == null) {
      lastWaiting = null;
    }
  }

  /** Only followers that serve consumers need the new high watermark if no data follows. */
  private void tellFollowers() {
    for (Follower follower : followers) {
      CachedPartition reader = follower.reader;
      if (reader != null) {
        reader.session.checkWithoutCompleting();
        if (broker.rackAware) {
          reader.onData();
        }
      }
    }
  }

  void raiseHighWatermark(long offset, long bytes) {
    highWatermark = offset;
    highWatermarkByte = bytes;
    wakeConsumers();
  }

  /** Wakes the fetches that have something to read. The caller then flushes the purgatory. */
  void wakeConsumers() {
    for (CachedPartition reader : consumers) {
      if (reader.hasData()) {
        reader.onData();
      }
    }
  }

  void truncateTo(long offset) {
    end = offset;
    endByte = log.byteAt(offset);
    if (highWatermark > end) {
      highWatermark = end;
      highWatermarkByte = endByte;
    }
  }
}
