package org.partisim.model.broker;

import static org.partisim.core.Time.MILLISECOND;

import org.partisim.model.spec.Setting;

/**
 * Syncs the logs whose {@code flush.ms} has passed (LogManager.flushDirtyLogs). Only this
 * background task reads that setting, and by default it never runs.
 */
final class LogFlusher {
  private static final long LEAST_INTERVAL_NANOS = 10 * MILLISECOND;

  private final Broker broker;
  private final long intervalNanos;

  LogFlusher(Broker broker) {
    this.broker = broker;
    intervalNanos =
        Math.max(LEAST_INTERVAL_NANOS, broker.settings.nanos(Setting.FLUSH_SCHEDULER_INTERVAL_MS));
  }

  void start() {
    if (broker.settings.isStated(Setting.FLUSH_SCHEDULER_INTERVAL_MS)) {
      broker.context.simulation().after(intervalNanos, this::flush);
    }
  }

  private void flush() {
    start();
    long now = broker.context.now();
    for (Replica replica : broker.replicas.active()) {
      if (broker.node().isRunning()
          && replica.unflushedRecords > 0
          && now - replica.flushedAt >= replica.family.flushNanos()) {
        replica.flushedAt = now;
        broker.store.flushInBackground(replica);
      }
    }
  }
}
