package org.partisim.model.broker;

import org.jspecify.annotations.Nullable;
import org.partisim.model.protocol.FetchPartition;
import org.partisim.model.protocol.Outcome;

/** The broker's entry for one partition of a fetch session. */
final class Reader {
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
  @Nullable Reader nextReady;

  Reader(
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

  /** Ends its stay: the next response tells the reader why. */
  void dismiss(Outcome why) {
    outcome = why;
    session.onError();
    onData();
  }

  boolean isLive() {
    return !request.forgotten && outcome == Outcome.OK && session.isLive();
  }

  /** Followers read to the end of the log, consumers to the high watermark. */
  long readableOffset() {
    return follower != null ? replica.end : replica.highWatermark;
  }

  long readableBytes() {
    return (follower != null ? replica.endByte : replica.highWatermarkByte) - bytes;
  }
}
