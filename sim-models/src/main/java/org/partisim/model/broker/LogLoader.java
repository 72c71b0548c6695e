package org.partisim.model.broker;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import java.util.List;
import java.util.stream.Stream;
import org.partisim.core.resource.Worker;
import org.partisim.model.infra.Node;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.ReplicaCost;
import org.partisim.model.profile.SystemCost;
import org.partisim.model.spec.Setting;
import org.partisim.model.storage.PartitionLog;

/** Closes a broker's logs when it stops, and loads or recovers them when it starts (LogManager). */
final class LogLoader {

  private final Broker broker;
  private final List<Worker> threads;
  private boolean closed;
  private long hostLostAt = -1;

  LogLoader(Broker broker) {
    this.broker = broker;
    Node node = broker.node();
    threads =
        Stream.generate(node::newWorker)
            .limit(
                (long) broker.settings.integer(Setting.NUM_RECOVERY_THREADS)
                    * Splitter.on(',').splitToList(broker.settings.text(Setting.LOG_DIRS)).size())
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
    if (hostLostAt >= 0 && !closed) {
      broker
          .replicas
          .active()
          .forEach(replica -> replica.truncateTo(Math.min(replica.end, flushedOffset(replica))));
    }
    Scan scan = new Scan();
    broker.replicas.forEachWithLog(scan::add);
    Hardware hardware = broker.context.cluster().hardware();
    double rescan = scan.rescannedBytes / 1024.0 * hardware.cpuNanos(ReplicaCost.RECOVER_KIB);
    double work = scan.olderSegments * hardware.cpuNanos(ReplicaCost.LOAD_SEGMENT) + rescan;
    long readNanos =
        scan.uncachedBytes > 0
            ? broker.node().host().disk().read(scan.uncachedBytes, broker.replicas.count)
            : 0;
    closed = false;
    hostLostAt = -1;
    // The kernel reads ahead, so the disk works while the threads rescan.
    run(work, Math.max(0, readNanos - (long) (rescan / threads.size())), done);
  }

  /**
   * What loading has to do. After a crash it rescans each active segment; rolled ones were flushed.
   */
  private final class Scan {
    long olderSegments;
    long rescannedBytes;
    long uncachedBytes;

    void add(Replica replica) {
      PartitionLog log = replica.log;
      olderSegments += log.segments().count(log.start().local().bytes(), replica.endByte) - 1;
      if (!closed) {
        long from =
            Math.min(
                replica.endByte,
                Math.max(log.start().local().bytes(), log.segments().baseOf(replica.endByte)));
        long cachedFrom = log.byteAt(log.offsetSentSince(broker.store.cachedSince()));
        rescannedBytes += replica.endByte - from;
        uncachedBytes += Longs.constrainToRange(cachedFrom, from, replica.endByte) - from;
      }
    }
  }

  private long flushedOffset(Replica replica) {
    long unflushedNanos = (long) broker.context.cluster().hardware().get(SystemCost.UNFLUSHED_TIME);
    long written = Math.max(0, replica.log.offsetSentSince(hostLostAt - unflushedNanos));
    return Math.max(written, replica.end - replica.unflushedRecords);
  }

  /** Opens or closes every log on the recovery threads, with some further work. */
  private void run(double furtherNanos, long blockedNanos, Runnable done) {
    double work =
        broker.replicas.count * broker.context.cluster().hardware().cpuNanos(ReplicaCost.LOAD_LOG)
            + furtherNanos;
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
