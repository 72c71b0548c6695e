package org.partisim.model.broker;

import static org.partisim.core.Time.SECOND;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import org.partisim.model.infra.Socket;
import org.partisim.model.protocol.FetchLimits;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/** A broker's fetcher threads, and how many partitions it follows from each leader. */
final class ReplicaFetchers {
  final FetchLimits limits;
  final Socket socket;
  final long backoffNanos;

  private final Broker broker;
  private final int threadsPerLeader;
  private final Int2ObjectOpenHashMap<ReplicaFetcher> threads = new Int2ObjectOpenHashMap<>();
  private int[] followedFrom;
  private double throttleNanosPerByte;
  private long throttledUntil;
  private boolean shutDown;

  ReplicaFetchers(Broker broker) {
    this.broker = broker;
    Settings settings = broker.settings;
    threadsPerLeader = settings.integer(Setting.NUM_REPLICA_FETCHERS);
    backoffNanos = settings.nanos(Setting.REPLICA_FETCH_BACKOFF_MS);
    limits =
        new FetchLimits(
            broker.id(),
            -1,
            Math.max(1, settings.number(Setting.REPLICA_FETCH_MIN_BYTES)),
            settings.nanos(Setting.REPLICA_FETCH_WAIT_MAX_MS),
            settings.number(Setting.REPLICA_FETCH_MAX_BYTES),
            settings.number(Setting.REPLICA_FETCH_RESPONSE_MAX_BYTES));
    socket =
        Socket.withTimeout(settings.nanos(Setting.REPLICA_SOCKET_TIMEOUT_MS))
            .withResponseWindow(
                Socket.window(
                    settings.number(Setting.SOCKET_SEND_BUFFER_BYTES),
                    settings.number(Setting.REPLICA_SOCKET_RECEIVE_BUFFER_BYTES)));
    followedFrom = new int[broker.context.cluster().brokers()];
    broker
        .node()
        .onStop(
            () -> {
              shutDown = false;
              threads.clear();
              Arrays.fill(followedFrom, 0);
              broker.replicas.values().forEach(replica -> replica.followed = null);
            });
  }

  /** Changes how many partitions, with or without an object, it follows from a leader. */
  void count(int leader, int change) {
    if (leader >= followedFrom.length) {
      followedFrom = Arrays.copyOf(followedFrom, leader + 1);
    }
    followedFrom[leader] += change;
  }

  private int followedFrom(int leader) {
    return leader < followedFrom.length ? followedFrom[leader] : 0;
  }

  /** The partitions in each session with a leader. */
  int sessionSize(int leader) {
    return (followedFrom(leader) + threadsPerLeader - 1) / threadsPerLeader;
  }

  /** Starts to fetch for a replica whose state names a leader. */
  void follow(Replica replica) {
    if (!shutDown) {
      count(replica.state.leader(), 1);
      threadFor(replica).add(replica);
    }
  }

  /** Stops fetching for the rest of the process's life. */
  void shutDown() {
    shutDown = true;
    broker.replicas.values().forEach(this::unfollow);
  }

  /** The same for a replica that has been counted, and followed, since the run began. */
  void adopt(Replica replica) {
    threadFor(replica).include(replica);
  }

  void unfollow(Replica replica) {
    ReplicaFetcher.PartitionFetchState followed = replica.followed;
    if (followed != null) {
      count(followed.leader(), -1);
      followed.forget();
      replica.followed = null;
    }
  }

  private ReplicaFetcher threadFor(Replica replica) {
    int leader = replica.state.leader();
    // Kafka hashes topic and partition; mixing keeps the threads apart from the leaders' rotation.
    int thread = Math.floorMod(HashCommon.mix(replica.partition), threadsPerLeader);
    return threads.computeIfAbsent(
        leader * threadsPerLeader + thread,
        key -> new ReplicaFetcher(broker, this, broker.context.processes().get(leader)));
  }

  void throttle(long bytesPerSecond) {
    throttleNanosPerByte = bytesPerSecond == 0 ? 0 : (double) SECOND / bytesPerSecond;
  }

  /** Counts bytes fetched against the throttle, and returns how long their partition must pause. */
  long pauseAfter(Replica replica, long bytes) {
    if (throttleNanosPerByte == 0 || replica.state.isInIsr(broker.id())) {
      return 0;
    }
    long now = broker.context.now();
    // Like Kafka's quota window, it saves up what went unused, here for a second at most.
    throttledUntil = Math.max(throttledUntil, now - SECOND) + (long) (bytes * throttleNanosPerByte);
    return Math.max(0, throttledUntil - now);
  }

  /**
   * The share of a core that this broker spends on fetch rounds that find nothing, at both ends.
   */
  double idleShare() {
    BrokerCosts costs = broker.costs;
    double work = 0;
    for (Broker other : broker.cluster.all()) {
      int followed = followedFrom(other.id());
      int served = other.fetchers.followedFrom(broker.id());
      work +=
          Math.min(followed, threadsPerLeader) * 2 * costs.socketMessage
              + followed * costs.followerScanPartition;
      work += costs.emptyRounds(Math.min(served, threadsPerLeader), served);
    }
    return work / limits.maxWaitNanos();
  }
}
