package org.partisim.model.broker;

import org.jspecify.annotations.Nullable;
import org.partisim.model.protocol.FetchPartition;
import org.partisim.model.protocol.Outcome;

/** The broker's entry for one partition of a fetch session. */
final class CachedPartition {
  /** Data from before the run is taken to be in batches of the default size. */
  private static final long OLD_BATCH_BYTES = 16_384;

  final FetchSession session;
  final FetchPartition request;
  final Replica replica;

  /** The leader's record of the reader, if it is a follower. */
  final Replica.@Nullable Follower follower;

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

  CachedPartition(
      FetchSession session,
      FetchPartition request,
      Replica replica,
      Replica.@Nullable Follower follower) {
    this.session = session;
    this.request = request;
    this.replica = replica;
    this.follower = follower;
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

  /**
   * Fills in its part of a response. Returns false if it has data but none fits.
   *
   * @param atLeastOne whether the response is still empty, so that one batch may exceed the room
   */
  boolean read(long roomBytes, boolean atLeastOne) {
    long end = outcome == Outcome.OK ? Math.max(offset, readableOffset()) : offset;
    long size = end == offset ? 0 : readableBytes();
    if (request.oldBytesMissing > 0 && outcome == Outcome.OK) {
      return readOld(atLeastOne ? Math.max(roomBytes, OLD_BATCH_BYTES) : roomBytes);
    }
    if (size > roomBytes) {
      long fitting = replica.log.endOfRead(offset, bytes, roomBytes, atLeastOne);
      if (fitting < end) {
        session.onTruncated();
        end = fitting;
      }
      if (end == offset) {
        return false;
      }
      size = replica.log.byteAt(end) - bytes;
      replica.broker.store.read(replica, bytes, size);
    }

    offset = end;
    bytes += size;
    answer(size);
    return true;
  }

  private boolean readOld(long roomBytes) {
    session.onTruncated();
    long size = Math.min(roomBytes, request.oldBytesMissing);
    if (size > 0) {
      request.oldBytesMissing -= size;
      replica.broker.store.readUncached(size);
      answer(size);
    }
    return size > 0;
  }

  private void answer(long size) {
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

  /** Followers read to the end of the log, consumers to the high watermark. */
  long readableOffset() {
    return follower != null ? replica.end : replica.highWatermark;
  }

  long readableBytes() {
    return (follower != null ? replica.endByte : replica.highWatermarkByte) - bytes;
  }
}
