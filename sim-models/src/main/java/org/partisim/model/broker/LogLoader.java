package org.partisim.model.broker;

import static org.partisim.core.Time.SECOND;

import java.util.List;
import java.util.stream.Stream;
import org.partisim.core.resource.Worker;
import org.partisim.model.infra.Node;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.Topic;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.ReplicaCost;
import org.partisim.model.spec.Setting;

/** Closes a broker's logs when it stops, and loads or recovers them when it starts (LogManager). */
final class LogLoader {
  /** Linux writes dirty pages back after 30 s, so a lost host takes half of that with it. */
  private static final long UNFLUSHED_NANOS = 15 * SECOND;

  private final Broker broker;
  private final List<Worker> threads;
  private boolean closed;
  private long hostLostAt = -1;

  LogLoader(Broker broker) {
    this.broker = broker;
    Node node = broker.node();
    threads =
        Stream.generate(node::newWorker)
            .limit(broker.settings.integer(Setting.NUM_RECOVERY_THREADS))
            .toList();
    node.onStop(() -> hostLostAt = node.isFrozen() ? broker.context.now() : hostLostAt);
  }

  void close(Runnable done) {
    broker.fetchers.shutDown();
    run(
        0,
        broker.node().host().disk().backlogNanos(),
        () -> {
          closed = true;
          done.run();
        });
  }

  void load(Runnable done) {
    boolean hostWasLost = hostLostAt >= 0 && !closed;
    if (hostWasLost) {
      broker
          .replicas
          .active()
          .forEach(replica -> replica.truncateTo(Math.min(replica.end, flushedOffset(replica))));
    }
    long rescannedBytes = closed ? 0 : activeSegmentBytes();
    long readNanos =
        hostWasLost && rescannedBytes > 0
            ? broker.node().host().disk().read(rescannedBytes, broker.replicas.count)
            : 0;
    closed = false;
    hostLostAt = -1;
    run(rescannedBytes, readNanos, done);
  }

  /** What recovery scans: rolled segments have been flushed. */
  private long activeSegmentBytes() {
    long bytes = 0;
    for (Replica replica : broker.replicas.active()) {
      bytes += activeSegmentBytes(replica.partition, replica.endByte);
    }
    History history = broker.context.history();
    long[] untouched = {0};
    if (history.families().stream().anyMatch(family -> family.spec().sizeBytes() > 0)) {
      history.forEachInitialReplica(
          (partition, holder, leader) -> {
            if (holder == broker.id()
                && broker.replicas.ifActive(partition) == null
                && history.latest(partition).bit(holder) != 0) {
              untouched[0] += activeSegmentBytes(partition, 0);
            }
          });
    }
    return bytes + untouched[0];
  }

  private long activeSegmentBytes(int partition, long writtenBytes) {
    Topic topic = broker.context.history().topicOf(partition);
    long oldBytes = topic.oldBytes(partition);
    if (oldBytes + writtenBytes == 0) {
      return 0;
    }
    long segment = topic.family().settings().number(Setting.SEGMENT_BYTES);
    // A log that had rolled before the run is on average half-way through a segment.
    return ((oldBytes < segment ? oldBytes : segment / 2) + writtenBytes) % segment;
  }

  private long flushedOffset(Replica replica) {
    long written = replica.log.offsetSentSince(hostLostAt - UNFLUSHED_NANOS);
    return replica.family.flushes()
        ? Math.max(written, replica.end - replica.unflushedRecords)
        : written;
  }

  private void run(long rescannedBytes, long blockedNanos, Runnable done) {
    Hardware hardware = broker.context.cluster().hardware();
    double work =
        broker.replicas.count * hardware.cpuNanos(ReplicaCost.LOAD_LOG)
            + rescannedBytes / 1024.0 * hardware.cpuNanos(ReplicaCost.RECOVER_KIB);
    int[] running = {threads.size()};
    for (Worker thread : threads) {
      thread.submit(
          (long) (work / threads.size()),
          blockedNanos,
          () -> {
            if (--running[0] == 0) {
              done.run();
            }
          });
    }
  }
}
