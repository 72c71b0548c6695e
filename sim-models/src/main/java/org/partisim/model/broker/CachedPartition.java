package org.partisim.model.broker;

import org.jspecify.annotations.Nullable;
import org.partisim.model.protocol.FetchLimits;
import org.partisim.model.protocol.FetchPartition;
import org.partisim.model.protocol.Outcome;
import org.partisim.model.protocol.ReadLimit;
import org.partisim.model.storage.PartitionLog;

/** The broker's entry for one partition of a fetch session. */
class CachedPartition {
  final FetchSession session;
  final FetchPartition request;
  final Replica replica;

  /** The leader's record of the reader, if it is a follower. */
  final Replica.@Nullable Follower follower;

  /** Where the next response starts, as an offset and as a byte position. */
  long offset;

  long bytes;

  /** The high watermark that a follower was last sent. */
  long toldHighWatermark;

  /**
   * Whether it is in the session's ready list, or was answered and has not been asked for again.
   */
  boolean busy;

  Outcome outcome = Outcome.OK;
  @Nullable CachedPartition nextReady;

  private final ReadLimit limit;

  /** Whether the last read reached its limit, so that the next one finds only recent records. */
  private boolean atLimit;

  CachedPartition(
      FetchSession session, FetchPartition request, Replica replica, FetchLimits limits) {
    this.session = session;
    this.request = request;
    this.replica = replica;
    follower = replica.follower(limits.follower());
    limit = limits.limit();
    offset = request.fetchOffset;
    bytes = replica.log.byteAt(offset);
  }

  boolean hasData() {
    return offset < readableOffset();
  }

  /** The replica has something new for it. */
  void onData() {
    if (!busy) {
      session.list(this);
    }
    session.wake();
  }

  /** Removes it from the session. The next response tells the reader why. */
  void dismiss(Outcome why) {
    outcome = why;
    session.onError();
    onData();
  }

  boolean isLive() {
    return !request.isForgotten() && outcome == Outcome.OK && session.isLive();
  }

  /** Whether the leader's side of a throttle holds it back for now. */
  boolean isThrottled() {
    ReplicationQuota quota = replica.broker.leaderQuota;
    return follower != null
        && !follower.counted
        && outcome == Outcome.OK
        && quota.covers(replica.partition)
        && quota.isExceeded();
  }

  /**
   * Fills in its part of a response. Returns false if it has data but none fits.
   *
   * @param atLeastOne whether the response is still empty, so that one batch may exceed the room
   */
  boolean read(long roomBytes, boolean atLeastOne) {
    PartitionLog log = replica.log;
    if (outcome == Outcome.OK && offset < log.localOffset()) {
      long first = FetchAdmission.firstOffset(log, limit);
      if (offset < first) {
        outcome = Outcome.OFFSET_OUT_OF_RANGE;
        offset = first;
      } else if (!session.mayReadRemotely()) {
        return false;
      }
    }
    long end = outcome == Outcome.OK ? Math.max(offset, readableOffset()) : offset;
    long size = end == offset ? 0 : readableBytes();
    boolean recent = atLimit;
    atLimit = true;
    if (size > roomBytes) {
      long fitting = log.endOfRead(offset, bytes, roomBytes, atLeastOne);
      recent = false;
      if (fitting < end) {
        session.onTruncated();
        atLimit = false;
        end = fitting;
      }
      if (end == offset) {
        return false;
      }
      size = log.byteAt(end) - bytes;
    }
    if (!recent && size > 0) {
      load(size);
    }
    offset = end;
    bytes += size;
    answer(size);
    return true;
  }

  /** Gets so many bytes from its offset on, which may be slow if they are old. */
  final void load(long size) {
    if (offset < replica.log.localOffset()) {
      session.readRemotely(size);
    } else {
      replica.broker.store.read(replica.log.sentAt(offset), size);
    }
  }

  final void answer(long size) {
    toldHighWatermark = replica.highWatermark;
    request.outcome = outcome;
    if (request.log != replica.log) {
      request.log = replica.log;
    }
    request.endOffset = offset;
    request.endByte = bytes;
    request.bytes = size;
    request.highWatermark = toldHighWatermark;
    request.highWatermarkByte = replica.highWatermarkByte;
  }

  long readableOffset() {
    return replica.offsetAt(limit);
  }

  long readableBytes() {
    return replica.byteAt(limit) - bytes;
  }
}
