package org.partisim.model.broker;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.partisim.model.fetch.FetchSessionHandler;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.FetchPartition;
import org.partisim.model.protocol.FetchRequest;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.Feature;

/** One thread that copies from one leader: fetch, wait, append, again (AbstractFetcherThread). */
final class ReplicaFetcher extends FetchSessionHandler<ReplicaFetcher.PartitionFetchState> {
  /** A replica's place in the current session. It is replaced whenever it must start afresh. */
  final class PartitionFetchState extends FetchPartition {
    private final Replica replica;
    private boolean delayed;

    private PartitionFetchState(Replica replica) {
      super(
          replica.partition,
          replica.state.leaderEpoch(),
          replica.fresh ? BEFORE_START : replica.end,
          replica.log);
      this.replica = replica;

      replica.fetchState = this;
      members.add(this);
    }

    @Override
    public void forget() {
      super.forget();
      members.remove(this);
      delayedCount -= delayed ? 1 : 0;
    }

    /** Goes on from wherever its replica now ends. */
    void startAfresh() {
      restart(this);
    }

    private void delay() {
      delayedCount += delayed ? 0 : 1;
      delayed = true;
    }
  }

  private final Broker broker;
  private final BrokerCosts costs;
  private final ReplicaFetchers fetchers;
  private final int thread;
  private final Set<PartitionFetchState> members = new LinkedHashSet<>(4);
  private final List<PartitionFetchState> failed = new ArrayList<>(0);

  /** The partitions that are left out of fetches for now. */
  private int delayedCount;

  /**
   * Moving partitions that are behind, or not known not to be. They are fetched within the quota.
   */
  private final List<PartitionFetchState> throttled = new ArrayList<>(0);

  private int appends;
  private long freeAt;

  ReplicaFetcher(Broker broker, ReplicaFetchers fetchers, BrokerProcess leader, int thread) {
    super(
        broker.context.network(),
        broker.node(),
        leader,
        fetchers.socket,
        fetchers.limits,
        broker.context.resources(),
        () ->
            new ResourceId(
                ResourceKind.REPLICA_FETCHER, "", broker.node().name(), leader.node().name()));
    this.broker = broker;
    this.costs = broker.costs;
    this.fetchers = fetchers;
    this.thread = thread;
  }

  void follow(Replica replica) {
    if (replica.dormant) {
      addDormant(FetchRequest.dormant(replica.partition, replica.state.leaderEpoch()));
    } else {
      PartitionFetchState partition = new PartitionFetchState(replica);
      if (broker.followerQuota.covers(replica.partition) && broker.followerQuota.isExceeded()) {
        throttled.add(partition);
        sendSoon();
      } else {
        add(partition);
      }
    }
  }

  /** Takes in a replica that was in the session all along, while it was dormant. */
  void adopt(Replica replica) {
    include(new PartitionFetchState(replica));
  }

  @Override
  protected int sessionSize() {
    int size = fetchers.sessionSize(thread);
    return fetchers.isShutDown() || size == delayedCount ? 0 : size;
  }

  @Override
  protected void beforeSend() {
    if (throttled.isEmpty()) {
      return;
    }
    throttled.removeIf(FetchPartition::isForgotten);
    if (broker.followerQuota.isExceeded()) {
      hurry();
    } else {
      throttled.forEach(this::askAgain);
      throttled.clear();
    }
  }

  @Override
  protected long build(int sessionSize) {
    long work =
        (long)
            (costs.socketMessage
                + costs.followerRequest
                + sessionSize * costs.followerScanPartition);
    return broker.node().cpu().run(Math.max(freeAt, broker.context.now()), work);
  }

  @Override
  protected void take(PartitionFetchState partition) {
    switch (partition.outcome) {
      case OK -> append(partition);
      case DIVERGED -> truncate(partition);
      case OFFSET_OUT_OF_RANGE -> {
        partition.replica.restartAt(requireNonNull(partition.log), partition.endOffset);
        restart(partition);
      }
      case FENCED_EPOCH -> partition.delay();
      default -> failed.add(partition);
    }
  }

  private void append(PartitionFetchState response) {
    Replica replica = response.replica;
    if (response.bytes > 0) {
      appends++;
      replica.fetchedBytes += response.bytes;
      if (replica.log != response.log) {
        replica.log = requireNonNull(response.log);
        if (response.leaderEpoch > 0) {
          broker.store.checkpointEpoch();
        }
      }
      long records = response.endOffset - replica.end;
      replica.end = response.endOffset;
      replica.endByte = response.endByte;
      broker.store.append(replica, records, response.bytes);
    }
    if (response.highWatermark > replica.highWatermark && replica.end > replica.highWatermark) {
      replica.raiseHighWatermark(
          Math.min(response.highWatermark, replica.end),
          Math.min(response.highWatermarkByte, replica.endByte));
    }
    boolean moving = broker.followerQuota.covers(replica.partition);
    if (moving) {
      broker.followerQuota.record(response.bytes);
    }
    if (moving && replica.end < response.highWatermark) {
      throttled.add(response);
    } else {
      askAgain(response);
    }
  }

  private void truncate(PartitionFetchState response) {
    response.replica.truncateTo(response.endOffset);
    if (!broker.context.has(Feature.ASYNC_EPOCH_TRUNCATION)) {
      broker.store.checkpointEpoch();
    }
    restart(response);
  }

  private void restart(PartitionFetchState partition) {
    partition.forget();
    follow(partition.replica);
  }

  @Override
  protected void afterResponse(long responseBytes, int partitions) {
    double work =
        costs.socketMessage + responseBytes * costs.followerByte + appends * costs.followerAppend;
    appends = 0;
    freeAt =
        broker.node().cpu().run(broker.context.now(), (long) work) + broker.store.finishWrites();
    broker.purgatory.flush(freeAt);
    broker.heap.allocate(responseBytes);
    if (!failed.isEmpty()) {
      rejoinAfter(fetchers.backoffNanos, List.copyOf(failed));
      failed.clear();
    }
    send();
  }

  @Override
  protected void onSessionLost() {
    throttled.clear();
    rejoinAfter(fetchers.backoffNanos, List.copyOf(members));
  }

  private void rejoinAfter(long delayNanos, List<PartitionFetchState> partitions) {
    partitions.forEach(PartitionFetchState::delay);
    broker
        .node()
        .after(
            delayNanos,
            () ->
                partitions.stream()
                    .filter(partition -> !partition.isForgotten())
                    .forEach(this::restart));
  }

  @Override
  protected void takeRefused(LongList dormant) {
    broker
        .node()
        .after(
            fetchers.backoffNanos,
            () -> {
              for (long partition : dormant.toLongArray()) {
                if (broker.replicas.followsDormant(
                    FetchRequest.partitionOf(partition), FetchRequest.leaderEpochOf(partition))) {
                  addDormant(partition);
                }
              }
            });
  }
}
