package org.partisim.model.broker;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.partisim.model.infra.Connection;
import org.partisim.model.probe.BehindGauge;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.FetchPartition;
import org.partisim.model.protocol.FetchRequest;
import org.partisim.model.protocol.Wire;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.Feature;

/** One thread that copies from one leader: fetch, wait, append, again (AbstractFetcherThread). */
final class ReplicaFetcher implements Connection.Listener {
  /** A replica's place in the current session. It is replaced whenever it must start afresh. */
  final class PartitionFetchState extends FetchPartition {
    private final Replica replica;
    private boolean pausing;

    private PartitionFetchState(Replica replica) {
      super(replica.partition, replica.state.leaderEpoch(), replica.end, replica.log);
      this.replica = replica;
      oldBytesMissing = replica.oldBytesMissing;
      replica.followed = this;
      members.add(this);
      active++;
    }

    int leader() {
      return leader.id();
    }

    void forget() {
      pause();
      forgotten = true;
      members.remove(this);
    }

    private void pause() {
      if (!pausing) {
        pausing = true;
        active--;
      }
    }
  }

  private final class Fetch extends FetchRequest {
    Fetch() {
      super(leader.data(), fetchers.limits);
    }

    @Override
    protected void onResponse() {
      append();
    }
  }

  private final Broker broker;
  private final ReplicaFetchers fetchers;
  private final BrokerProcess leader;
  private final Connection connection;
  private final BehindGauge behind;
  private final Set<PartitionFetchState> members = new LinkedHashSet<>(4);
  private final List<PartitionFetchState> joining = new ArrayList<>(0);
  private Fetch request;
  private int active;
  private boolean inFlight;
  private long freeAt;

  ReplicaFetcher(Broker broker, ReplicaFetchers fetchers, BrokerProcess leader) {
    this.broker = broker;
    this.fetchers = fetchers;
    this.leader = leader;
    connection =
        new Connection(
            broker.context.network(), broker.node(), leader.node(), fetchers.socket, this);
    behind =
        new BehindGauge(
            broker.context.resources(),
            () ->
                new ResourceId(
                    ResourceKind.REPLICA_FETCHER, "", broker.node().name(), leader.node().name()));
    request = new Fetch();
  }

  /** Adds a partition to the next fetch. A parked fetch has to run out first. */
  void add(Replica replica) {
    join(new PartitionFetchState(replica));
  }

  private void join(PartitionFetchState followed) {
    joining.add(followed);
    if (inFlight) {
      request.hurry();
    } else if (joining.size() == 1) {
      // The thread picks up everything that is added in this instant.
      broker.node().after(0, this::send);
    }
  }

  /** Adds a partition that was in the session all along. */
  void include(Replica replica) {
    PartitionFetchState followed = new PartitionFetchState(replica);
    if (inFlight) {
      request.include(followed);
    } else {
      join(followed);
    }
  }

  @Override
  public void onClose() {
    inFlight = false;
    request = new Fetch();
    joining.clear();
    rejoinAfter(fetchers.backoffNanos, new ArrayList<>(members));
  }

  private void send() {
    if (inFlight || active == 0) {
      joining.removeIf(followed -> followed.forgotten);
      return;
    }
    if (!joining.isEmpty()) {
      request.updated.addAll(joining);
      joining.clear();
    }
    request.hurried = false;
    request.sessionSize = Math.max(active, fetchers.sessionSize(leader.id()));
    BrokerCosts costs = broker.costs;
    long builtAt =
        broker
            .node()
            .cpu()
            .run(
                Math.max(freeAt, broker.context.now()),
                (long) (costs.socketMessage + request.sessionSize * costs.followerScanPartition));
    int named = broker.cluster.fetchSessions ? request.updated.size() : request.sessionSize;
    inFlight = true;
    connection.send(
        request, builtAt, Wire.FETCH_REQUEST + (long) named * Wire.FETCH_REQUEST_PARTITION, false);
  }

  private void append() {
    long now = broker.context.now();
    List<PartitionFetchState> failed = null;
    int appends = 0;
    List<FetchPartition> answered = request.answered;
    for (int i = 0; i < answered.size(); i++) {
      PartitionFetchState followed = (PartitionFetchState) answered.get(i);
      if (followed.forgotten) {
        continue;
      }
      switch (followed.outcome) {
        case OK -> appends += append(followed);
        case DIVERGED -> truncate(followed);
        case FENCED_EPOCH -> followed.pause();
        default -> {
          failed = failed == null ? new ArrayList<>() : failed;
          failed.add(followed);
        }
      }
    }
    answered.clear();
    BrokerCosts costs = broker.costs;
    long work =
        (long)
            (costs.socketMessage
                + request.responseBytes * (costs.socketByte + costs.appendByte)
                + appends * costs.followerAppend);
    freeAt = broker.node().cpu().run(now, work) + broker.store.finishWrites();
    broker.purgatory.flush(freeAt);
    behind.onResponse(now, request.wasLimited(fetchers.socket), request.parkedNanos);
    if (failed != null) {
      rejoinAfter(fetchers.backoffNanos, failed);
    }
    inFlight = false;
    send();
  }

  /** Returns how many appends it took: none if the response only moved the high watermark. */
  private int append(PartitionFetchState followed) {
    Replica replica = followed.replica;
    if (followed.bytes > 0) {
      replica.oldBytesMissing = followed.oldBytesMissing;
      if (replica.log != followed.log) {
        replica.log = requireNonNull(followed.log);
        if (followed.leaderEpoch > 0) {
          broker.store.checkpointEpoch();
        }
      }
      broker.store.append(replica, followed.offset - replica.end, followed.bytes);
      replica.end = followed.offset;
      replica.endByte = followed.endByte;
    }
    if (followed.highWatermark > replica.highWatermark && replica.end > replica.highWatermark) {
      replica.raiseHighWatermark(
          Math.min(followed.highWatermark, replica.end),
          Math.min(followed.highWatermarkByte, replica.endByte));
    }
    long pause = fetchers.pauseAfter(replica, followed.bytes);
    if (pause > 0) {
      rejoinAfter(pause, List.of(followed));
    } else {
      request.updated.add(followed);
    }
    return followed.bytes > 0 ? 1 : 0;
  }

  private void truncate(PartitionFetchState followed) {
    followed.replica.truncateTo(followed.offset);
    if (!broker.context.has(Feature.ASYNC_EPOCH_TRUNCATION)) {
      broker.store.checkpointEpoch();
    }
    followed.forget();
    joining.add(new PartitionFetchState(followed.replica));
  }

  private void rejoinAfter(long delayNanos, List<PartitionFetchState> partitions) {
    partitions.forEach(PartitionFetchState::pause);
    broker
        .node()
        .after(
            delayNanos,
            () -> {
              for (PartitionFetchState followed : partitions) {
                if (!followed.forgotten) {
                  followed.forget();
                  add(followed.replica);
                }
              }
            });
  }
}
