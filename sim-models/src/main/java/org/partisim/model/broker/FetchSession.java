package org.partisim.model.broker;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.MICROSECOND;

import com.google.common.primitives.Longs;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.core.resource.ThreadPool;
import org.partisim.model.protocol.FetchLimits;
import org.partisim.model.protocol.FetchPartition;
import org.partisim.model.protocol.FetchRequest;
import org.partisim.model.protocol.Outcome;
import org.partisim.model.protocol.SharePort;
import org.partisim.model.protocol.Wire;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Setting;

/**
 * A broker's side of one reader's fetches (FetchContext, DelayedFetch). It visits only partitions
 * with news, and charges the scans of all the others as CPU time.
 */
final class FetchSession extends Purgatory.DelayedOperation implements FetchRequest.Session {
  /** A fetch that is read this soon after arriving is read at once, which saves an event. */
  private static final long READ_AT_ONCE_NANOS = 200 * MICROSECOND;

  private final Broker broker;
  private final BrokerCosts costs;
  private final FetchRequest request;
  private final FetchLimits limits;
  private final int incarnation;
  private final ThreadPool listener;
  private final long responseLimitBytes;

  /** Whether the broker keeps the session. If not, each message lists every partition. */
  private final boolean incremental;

  private final ClientQuotas.@Nullable Account quota;
  private final @Nullable ShareSession share;
  private LogStore.@Nullable ColdRead coldRead;

  /**
   * When the response being built will have what it reads from remote storage, or 0 without any.
   */
  private long remoteReadAt;

  private @Nullable CachedPartition firstReady;
  private @Nullable CachedPartition lastReady;
  private boolean urgent;
  private boolean parked;
  private boolean woken;
  private long parkedAt;

  FetchSession(Broker broker, FetchRequest request, boolean incremental) {
    this.broker = broker;
    this.incremental = incremental;
    listener = broker.threads.listener(request.limits.follower() != FetchLimits.CONSUMER);
    quota = broker.quotas.of(request.limits.quota());
    SharePort group = request.limits.share();
    share = group == null ? null : new ShareSession(broker, group);
    responseLimitBytes =
        Longs.min(
            request.limits.responseBytes(),
            broker.settings.number(Setting.BROKER_FETCH_MAX_BYTES),
            quota == null ? Long.MAX_VALUE : quota.windowBytes());
    this.costs = broker.costs;
    this.request = request;
    this.limits = request.limits;
    this.incarnation = broker.node().incarnation();
  }

  boolean isLive() {
    return request.isAwaited() && incarnation == broker.node().incarnation();
  }

  @Override
  public void onArrival() {
    long readAt =
        broker.threads.work(
            broker.threads.read(listener, request),
            costs.fetchRequest
                + request.sessionSize * costs.fetchScanPartition * (incremental ? 1 : 2));
    if (readAt - broker.context.now() > READ_AT_ONCE_NANOS) {
      request.wakeAt(readAt);
    } else {
      read(readAt);
    }
  }

  @Override
  public void onWake() {
    if (parked) {
      respond(broker.context.now());
    } else if (share == null || !share.holdsResponse()) {
      read(broker.context.now());
    }
  }

  private void read(long readyAt) {
    takeUpdates(readyAt);
    if (share != null) {
      share.onRequest(request.acknowledged);
    }
    if (hasEnough() || request.acknowledgesOnly) {
      respond(readyAt);
    } else {
      parked = true;
      parkedAt = broker.threads.work(readyAt, request.sessionSize * costs.fetchParkPartition);
      if (request.hurried || firstReady != null) {
        request.wakeAt(parkedAt + limits.maxWaitNanos());
      } else {
        request.idle();
      }
    }
    broker.purgatory.flush(readyAt);
  }

  @Override
  public void absorb() {
    if (parked && isLive()) {
      takeUpdates(broker.context.now());
      if (urgent && !woken) {
        tryComplete(broker.context.now());
      }
    }
  }

  @Override
  public void expire() {
    if (parked && !request.isScheduled()) {
      long wait = limits.maxWaitNanos();
      request.wakeAt(parkedAt + (Math.max(0, broker.context.now() - parkedAt) / wait + 1) * wait);
    }
  }

  @Override
  public void close() {
    if (share != null && incarnation == broker.node().incarnation()) {
      share.close();
    }
  }

  private void takeUpdates(long readyAt) {
    List<FetchPartition> updated = request.updated;
    // Opening a replica may add to the list.
    for (int i = 0; i < updated.size(); i++) {
      FetchPartition wanted = updated.get(i);
      CachedPartition reader =
          wanted.isForgotten()
              ? null
              : wanted.cached != null ? (CachedPartition) wanted.cached : admit(wanted);
      if (reader == null) {
        continue;
      }
      reader.busy = false;
      if (limits.zone() >= 0
          && reader.outcome == Outcome.OK
          && FetchAdmission.redirects(reader.replica, wanted, reader.offset, limits.zone())) {
        reader.outcome = Outcome.REDIRECTED;
      }
      if (reader.outcome != Outcome.OK) {
        urgent = true;
        list(reader);
        continue;
      }
      Replica replica = reader.replica;
      Replica.Follower follower = reader.follower;
      if (follower != null) {
        replica.onFollowerFetch(follower, reader.offset, reader.bytes, readyAt);
      }
      if (!reader.busy && (reader.hasData() || needsHighWatermark(reader))) {
        list(reader);
      }
    }
    updated.clear();
    if (!request.dormant.isEmpty()) {
      admitDormant(readyAt);
    }
  }

  /**
   * A dormant partition has nothing to send, so its leader only notes that the follower is there.
   */
  private void admitDormant(long readyAt) {
    for (long dormant : request.dormant.toLongArray()) {
      int partition = FetchRequest.partitionOf(dormant);
      Replica replica = broker.cluster.isActive(partition) ? null : broker.replicas.load(partition);
      if (replica == null) {
        continue;
      }
      Outcome outcome =
          FetchAdmission.checkFollower(
              replica, limits.follower(), FetchRequest.leaderEpochOf(dormant));
      if (outcome == Outcome.OK) {
        replica.onFollowerFetch(requireNonNull(replica.follower(limits.follower())), 0, 0, readyAt);
        broker.replicas.save(replica);
      } else if (outcome == Outcome.NOT_LEADER) {
        request.refused.add(dormant);
        urgent = true;
      }
    }
    request.dormant.clear();
    request.dormant.trim();
  }

  private boolean needsHighWatermark(CachedPartition reader) {
    return broker.rackAware
        && reader.follower != null
        && reader.toldHighWatermark < reader.replica.highWatermark;
  }

  /**
   * Makes an entry for a partition that is new to the session, or else answers it with an error.
   */
  private @Nullable CachedPartition admit(FetchPartition wanted) {
    Replica replica = broker.replicas.open(wanted.partition);
    Outcome outcome =
        replica == null ? Outcome.NOT_LEADER : FetchAdmission.check(replica, wanted, limits);
    if (replica == null || outcome != Outcome.OK) {
      wanted.outcome = outcome;
      request.answered.add(wanted);
      urgent = true;
      return null;
    }
    CachedPartition reader =
        share == null
            ? new CachedPartition(this, wanted, replica, limits)
            : new CachedSharePartition(this, wanted, replica, limits, share);
    wanted.cached = reader;
    if (reader.follower != null) {
      reader.follower.reader = reader;
    } else {
      replica.addConsumer(reader);
    }
    return reader;
  }

  void list(CachedPartition reader) {
    reader.busy = true;
    reader.nextReady = null;
    if (lastReady == null) {
      firstReady = reader;
    } else {
      lastReady.nextReady = reader;
    }
    lastReady = reader;
  }

  void onError() {
    urgent = true;
  }

  void wake() {
    if (parked && !woken) {
      woken = true;
      broker.purgatory.add(this);
    }
  }

  /** One of its partitions has changed in a way that gives it nothing to read. */
  void checkWithoutCompleting() {
    if (parked && !woken) {
      broker.purgatory.check(request.sessionSize);
    }
  }

  @Override
  long tryComplete(long readyAt) {
    woken = false;
    if (!parked) {
      return readyAt;
    }
    if (hasEnough()) {
      return respond(readyAt);
    }
    expire();
    return readyAt;
  }

  private boolean hasEnough() {
    return urgent || readyBytes(limits.minBytes()) >= limits.minBytes();
  }

  /**
   * The bytes that a response could have, counted no further than they need to be to reach some.
   */
  private long readyBytes(long enough) {
    long bytes = 0;
    for (CachedPartition reader = firstReady;
        reader != null && bytes < enough;
        reader = reader.nextReady) {
      if (!reader.isThrottled()) {
        bytes += Math.min(Math.max(0, reader.readableBytes()), limits.partitionBytes());
      }
    }
    return bytes;
  }

  /** A reader that is over its quota gets no records, and must wait. */
  private long respond(long readyAt) {
    long throttleNanos =
        quota == null || request.acknowledgesOnly
            ? 0
            : quota.chargeIfWithin(Math.min(responseLimitBytes, readyBytes(responseLimitBytes)));
    remoteReadAt = 0;
    long bytes = throttleNanos > 0 || request.acknowledgesOnly ? 0 : collect();
    int partitions = request.answered.size();
    double work = partitions * costs.fetchDataPartition;
    if (parked) {
      // A fetch that waited reads all its partitions again.
      work += request.sessionSize * (costs.fetchCheckPartition + costs.fetchRereadPartition);
      readyAt = Math.max(readyAt, parkedAt);
    }
    request.parkedNanos = parked ? readyAt - parkedAt : 0;
    parked = false;
    long builtAt = broker.threads.work(readyAt, work);
    request.responseBytes =
        Wire.FETCH_RESPONSE
            + (long) (incremental ? partitions : request.sessionSize)
                * Wire.FETCH_RESPONSE_PARTITION
            + bytes;
    coldRead = broker.store.takeMisses();
    long sendAt = Math.max(builtAt, remoteReadAt) + broker.quotas.throttle(request, throttleNanos);
    if (share != null && share.isStoring()) {
      share.sendOnceStored(() -> send(Math.max(sendAt, broker.context.now()), bytes, partitions));
    } else {
      send(sendAt, bytes, partitions);
    }
    return builtAt;
  }

  private void send(long readyAt, long recordBytes, int partitions) {
    request.respond(
        broker.threads.write(listener, request, readyAt, recordBytes > 0 ? partitions : 0),
        request.responseBytes,
        recordBytes > 0);
  }

  boolean mayReadRemotely() {
    return remoteReadAt == 0 || broker.context.has(Feature.PARALLEL_REMOTE_READS);
  }

  void readRemotely(long bytes) {
    remoteReadAt = Math.max(remoteReadAt, broker.remote.read(bytes));
  }

  @Override
  public long onPiece(long readyAt, long bytes) {
    return broker.threads.writePiece(
        listener, request, readyAt, bytes, coldRead == null ? 0 : coldRead.next(bytes));
  }

  /** Moves ready partitions into the response, within the size limits, and returns its bytes. */
  private long collect() {
    long total = 0;
    long throttled = 0;
    urgent = false;
    request.truncated = false;
    CachedPartition reader = firstReady;
    firstReady = lastReady = null;
    while (reader != null) {
      CachedPartition next = reader.nextReady;
      long room = Math.max(0, Math.min(limits.partitionBytes(), responseLimitBytes - total));
      if (!reader.isThrottled() && reader.read(room, total == 0)) {
        total += reader.request.bytes;
        if (reader.follower != null && broker.leaderQuota.covers(reader.replica.partition)) {
          throttled += reader.request.bytes;
        }
        request.answered.add(reader.request);
      } else {
        list(reader);
      }
      reader = next;
    }
    if (throttled > 0) {
      broker.leaderQuota.record(throttled);
    }
    return total;
  }

  /** The size limits have kept data out of the response being built. */
  void onTruncated() {
    request.truncated = true;
  }

  /** The share of a core that its empty rounds take, if it is idle. */
  double idleShare() {
    return parked && broker.context.now() - parkedAt > limits.maxWaitNanos()
        ? costs.emptyRounds(1, request.sessionSize) / limits.maxWaitNanos()
        : 0;
  }
}
