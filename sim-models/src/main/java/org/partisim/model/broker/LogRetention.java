package org.partisim.model.broker;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.NEVER;
import static org.partisim.core.Time.SECOND;

import org.partisim.core.Simulation;
import org.partisim.model.spec.Setting;
import org.partisim.model.storage.LogStart;
import org.partisim.model.storage.PartitionLog;
import org.partisim.model.workload.Retention;

/** Deletes the segments that have passed their topic's retention (LogManager.cleanupLogs). */
final class LogRetention {
  /** Checks that come faster than this would find nothing new, and swamp a run. */
  private static final long LEAST_INTERVAL_NANOS = 100 * MILLISECOND;

  private final Broker broker;
  private final long intervalNanos;

  LogRetention(Broker broker) {
    this.broker = broker;
    intervalNanos =
        Math.max(LEAST_INTERVAL_NANOS, broker.settings.nanos(Setting.RETENTION_CHECK_INTERVAL_MS));
  }

  void start() {
    Simulation simulation = broker.context.simulation();
    simulation.after(
        simulation.random("retention of " + broker.id()).nextLong(intervalNanos), this::check);
  }

  private void check() {
    broker.context.simulation().after(intervalNanos, this::check);
    deleteExpired();
  }

  /** Followers share the leader's log, and so its start offset. */
  void deleteExpired() {
    for (Replica replica : broker.replicas.active()) {
      if (replica.isLeader() && !replica.family.isInternal()) {
        Retention retention = replica.family.retention();
        PartitionLog log = replica.log;
        log.deleteBefore(expiredUntil(replica, retention.whole()));
        if (retention.isTiered()) {
          long uploaded = log.segments().baseOf(log.start().uploadedByte());
          log.offloadBefore(Math.min(uploaded, expiredUntil(replica, retention.local())));
        }
      }
    }
  }

  /** The byte up to which whole segments are too old or too many. Only committed records may go. */
  private long expiredUntil(Replica replica, Retention.Limit limit) {
    PartitionLog log = replica.log;
    long cutOff = (long) Math.max(broker.context.now() - limit.seconds() * SECOND, (double) -NEVER);
    long youngEnough = log.offsetSentSince(cutOff);
    // Within merged runs a byte is only an estimate, which must not make the first record look too
    // old.
    LogStart.Position first = log.start().readable();
    long tooOld = youngEnough == first.offset() ? first.bytes() : log.byteAt(youngEnough);
    if (tooOld >= replica.endByte && replica.highWatermark == replica.end) {
      // Kafka rolls the active segment when all of it has expired.
      return replica.endByte;
    }
    long tooMany = (long) Math.max(replica.endByte - limit.bytes(), (double) first.bytes());
    return log.segments().baseOf(Math.min(replica.highWatermarkByte, Math.max(tooOld, tooMany)));
  }
}
