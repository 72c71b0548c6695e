package org.partisim.model.broker;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.NEVER;
import static org.partisim.core.Time.SECOND;

import java.util.LinkedHashMap;
import java.util.Map;
import org.partisim.core.Time;
import org.partisim.core.resource.Resource;
import org.partisim.model.protocol.ReadLimit;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.Setting;
import org.partisim.model.storage.LogStart;
import org.partisim.model.storage.PartitionLog;
import org.partisim.model.workload.Compaction;

/**
 * Compacts a broker's logs. A real cleaner works in bursts that may be hours apart, which a short
 * run would miss or be swamped by. So its reads, writes and CPU are spread evenly over the appends
 * that cause them, while a log shrinks only when Kafka's rules say so.
 */
final class LogCleaner implements Resource {
  private static final long STEP_NANOS = 20 * MILLISECOND;

  /** What one byte appended to a log costs the cleaner in the end. */
  private record Price(double readBytes, double writtenBytes, double nanos, long cycleNanos) {}

  private final Broker broker;
  private final Map<Replica, Price> prices = new LinkedHashMap<>();
  private boolean started;
  private boolean working;
  private double busyNanos;

  // The work that is owed.
  private double readBytes;
  private double coldBytes;
  private double writtenBytes;
  private double cpuNanos;

  LogCleaner(Broker broker) {
    this.broker = broker;
    broker.node().onStop(() -> working = false);
  }

  void onAppend(Replica replica, long bytes) {
    Compaction compaction = replica.family.retention().compaction();
    if (compaction == null) {
      return;
    }
    if (!started) {
      started = true;
      broker
          .context
          .resources()
          .watch(ResourceId.ofServer(ResourceKind.LOG_CLEANER, broker.node().name()), this);
      checkOnTime();
    }
    Price price = prices.computeIfAbsent(replica, key -> price(replica, compaction));
    readBytes += bytes * price.readBytes;
    writtenBytes += bytes * price.writtenBytes;
    cpuNanos += bytes * price.nanos;
    if (broker.context.now() - price.cycleNanos < broker.store.cachedSince()) {
      // The second reading of the new records finds them in the cache.
      coldBytes += bytes * (price.readBytes - 1);
    }
    if (!working) {
      working = true;
      broker.node().after(STEP_NANOS, this::work);
    }
  }

  private Price price(Replica replica, Compaction compaction) {
    double rate = broker.context.oldData().inflowBytesPerSecond(replica.partition);
    double written = compaction.writtenPerByte(rate, (double) replica.log.segments().size());
    double read = Compaction.readPerByte(written);
    double cycleSeconds =
        rate == 0 ? 0 : compaction.dirtyBytes(compaction.liveBytes(), rate) / rate;
    return new Price(
        read,
        written,
        read * compaction.nanosPerByteRead(broker.node().host().hardware()),
        (long) Math.min(cycleSeconds * SECOND, (double) NEVER));
  }

  /** Does as much of what is owed as its threads and its limit allow in one step. */
  private void work() {
    double neededNanos =
        Math.max(
            cpuNanos / broker.settings.integer(Setting.CLEANER_THREADS),
            (readBytes + writtenBytes)
                / broker.settings.decimal(Setting.CLEANER_BYTES_PER_SECOND)
                * SECOND);
    double share = Math.min(1, STEP_NANOS / neededNanos);
    broker.node().cpu().run(broker.context.now(), (long) (share * cpuNanos));
    long blockedNanos =
        broker.store.copyInBackground((long) (share * coldBytes), (long) (share * writtenBytes));
    busyNanos += share * neededNanos;
    readBytes *= 1 - share;
    coldBytes *= 1 - share;
    writtenBytes *= 1 - share;
    cpuNanos *= 1 - share;
    working = share < 1 || blockedNanos > STEP_NANOS;
    if (working) {
      broker.node().after(Math.max(STEP_NANOS, blockedNanos), this::work);
    }
  }

  private void checkOnTime() {
    broker
        .context
        .simulation()
        .after(
            Math.max(STEP_NANOS, broker.settings.nanos(Setting.CLEANER_BACKOFF_MS)),
            this::checkOnTime);
    cleanDueLogs();
  }

  /** Followers share the leader's log, and so what is left of it. */
  void cleanDueLogs() {
    prices.keySet().stream().filter(Replica::isLeader).forEach(this::cleanIfDue);
  }

  /** The active segment, open transactions and records that are too young are left alone. */
  private void cleanIfDue(Replica leader) {
    Compaction compaction = requireNonNull(leader.family.retention().compaction());
    PartitionLog log = leader.log;
    long now = broker.context.now();
    long youngSince = (long) Math.max(now - compaction.minLagSeconds() * SECOND, (double) -NEVER);
    long until =
        log.segments()
            .baseOf(
                Math.min(
                    leader.byteAt(ReadLimit.LAST_STABLE_OFFSET),
                    log.byteAt(log.offsetSentSince(youngSince))));
    LogStart.Position first = log.start().local();
    LogStart.Position dirty = log.start().dirty();
    double dirtyBytes = (double) (until - dirty.bytes());
    double rate = dirtyBytes / Time.toSeconds(Math.max(1, now - log.sentAt(dirty.offset())));
    if (dirtyBytes > 0
        && dirtyBytes >= compaction.dirtyBytes((double) (dirty.bytes() - first.bytes()), rate)) {
      double survivors =
          compaction.survivors(
              (double) (dirty.offset() - first.offset()),
              (double) (log.positionAt(until).offset() - dirty.offset()));
      log.compact(until, (long) Math.ceil(survivors));
    }
  }

  @Override
  public double busyNanos() {
    return busyNanos;
  }
}
