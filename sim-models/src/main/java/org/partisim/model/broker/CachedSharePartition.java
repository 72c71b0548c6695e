package org.partisim.model.broker;

import org.partisim.model.protocol.FetchLimits;
import org.partisim.model.protocol.FetchPartition;
import org.partisim.model.protocol.Outcome;
import org.partisim.model.storage.PartitionLog;
import org.partisim.model.storage.SharePartition;

/** One partition of a share group member's session. A read locks the records that it returns. */
final class CachedSharePartition extends CachedPartition {
  private final ShareSession share;
  private final SharePartition records;

  CachedSharePartition(
      FetchSession session,
      FetchPartition request,
      Replica replica,
      FetchLimits limits,
      ShareSession share) {
    super(session, request, replica, limits);
    this.share = share;
    records = share.group.partition(replica.partition);
  }

  /** It also moves to where the group has got, since other members read the partition too. */
  @Override
  boolean hasData() {
    if (!replica.isLeader() || !records.serveFrom(replica.state.leaderEpoch(), replica.end)) {
      return false;
    }
    records.skipTo(replica.log.start());
    offset = records.fetchOffset();
    return offset < records.acquirableUntil(readableOffset());
  }

  @Override
  long readableBytes() {
    return hasData()
        ? replica.log.byteAt(records.acquirableUntil(readableOffset())) - replica.log.byteAt(offset)
        : 0;
  }

  /**
   * Whole batches are locked, so a read may pass {@code max.poll.records} and the limit on locks.
   */
  @Override
  boolean read(long roomBytes, boolean atLeastOne) {
    request.acquisition = null;
    if (outcome != Outcome.OK || !hasData()) {
      answer(0);
      return true;
    }
    PartitionLog log = replica.log;
    if (share.recordsLeft <= 0 || (offset < log.localOffset() && !session.mayReadRemotely())) {
      return false;
    }
    long wanted = Math.min(offset + share.recordsLeft, records.acquirableUntil(readableOffset()));
    long end = Math.min(readableOffset(), log.endOfBatch(wanted));
    long fromByte = log.byteAt(offset);
    if (log.byteAt(end) - fromByte > roomBytes) {
      end = Math.min(end, log.endOfRead(offset, fromByte, roomBytes, atLeastOne));
    }
    if (end == offset) {
      return false;
    }
    SharePartition.Acquisition acquisition = records.acquire(end);
    share.onAcquired(acquisition);
    bytes = log.byteAt(acquisition.to);
    load(bytes - fromByte);
    offset = acquisition.to;
    request.acquisition = acquisition;
    answer(bytes - fromByte);
    return true;
  }
}
