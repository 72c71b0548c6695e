package org.partisim.model.broker;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import org.partisim.model.infra.Socket;
import org.partisim.model.metadata.Topic;
import org.partisim.model.profile.Hardware;
import org.partisim.model.protocol.ClientQuota;
import org.partisim.model.protocol.FetchLimits;
import org.partisim.model.protocol.ReadLimit;
import org.partisim.model.spec.Feature;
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

  /** By thread, the partitions that it follows, active or dormant. */
  private int[] followed;

  private boolean shutDown;

  ReplicaFetchers(Broker broker) {
    this.broker = broker;
    Settings settings = broker.settings;
    Hardware hardware = broker.context.cluster().hardware();
    threadsPerLeader = settings.integer(Setting.NUM_REPLICA_FETCHERS);
    backoffNanos = settings.nanos(Setting.REPLICA_FETCH_BACKOFF_MS);
    limits =
        new FetchLimits(
            broker.id(),
            ReadLimit.LOG_END,
            -1,
            Math.max(1, settings.number(Setting.REPLICA_FETCH_MIN_BYTES)),
            settings.nanos(Setting.REPLICA_FETCH_WAIT_MAX_MS),
            settings.number(Setting.REPLICA_FETCH_MAX_BYTES),
            settings.number(Setting.REPLICA_FETCH_RESPONSE_MAX_BYTES),
            broker.context.has(Feature.FETCH_SESSIONS),
            ClientQuota.NONE,
            null);
    socket =
        Socket.withTimeout(settings.nanos(Setting.REPLICA_SOCKET_TIMEOUT_MS))
            .withResponses(
                Socket.Buffers.of(
                    hardware,
                    settings.number(Setting.SOCKET_SEND_BUFFER_BYTES),
                    hardware,
                    settings.number(Setting.REPLICA_SOCKET_RECEIVE_BUFFER_BYTES)));
    followed = new int[broker.context.cluster().brokers() * threadsPerLeader];
    broker
        .node()
        .onStop(
            () -> {
              shutDown = false;
              threads.clear();
              Arrays.fill(followed, 0);
            });
  }

  /** Changes how many partitions it follows from a leader. */
  void count(int leader, int partition, int change) {
    int thread = threadOf(leader, partition);
    if (thread >= followed.length) {
      followed = Arrays.copyOf(followed, (leader + 1) * threadsPerLeader);
    }
    followed[thread] += change;
  }

  /**
   * Kafka adds the partition's number to a constant of its topic (AbstractFetcherManager). A leader
   * that has every third partition therefore keeps only one of three threads busy.
   */
  private int threadOf(int leader, int partition) {
    if (threadsPerLeader == 1) {
      return leader;
    }
    Topic topic = broker.context.history().topicOf(partition);
    int hash = 31 * topic.name().hashCode() + topic.indexOf(partition);
    return leader * threadsPerLeader + Math.abs(hash % threadsPerLeader);
  }

  int threadCount() {
    return threads.size();
  }

  /** The partitions in one thread's session. */
  int sessionSize(int thread) {
    return thread < followed.length ? followed[thread] : 0;
  }

  /** Starts to fetch for a replica whose state names a leader. */
  void follow(Replica replica) {
    if (!shutDown) {
      replica.following = true;
      count(replica.state.leader(), replica.partition, 1);
      threadFor(replica).follow(replica);
    }
  }

  /** The same for a replica that has just become active, and was being followed before. */
  void adopt(Replica replica) {
    if (shutDown) {
      unfollow(replica);
    } else {
      threadFor(replica).adopt(replica);
    }
  }

  /** Call it before the replica takes a state with another leader. */
  void unfollow(Replica replica) {
    if (replica.following) {
      replica.following = false;
      count(replica.state.leader(), replica.partition, -1);
    }
    if (replica.fetchState != null) {
      replica.fetchState.forget();
      replica.fetchState = null;
    }
  }

  /** Stops fetching for the rest of the process's life. */
  void shutDown() {
    shutDown = true;
    broker.replicas.active().forEach(this::unfollow);
  }

  boolean isShutDown() {
    return shutDown;
  }

  private ReplicaFetcher threadFor(Replica replica) {
    int leader = replica.state.leader();
    return threads.computeIfAbsent(
        threadOf(leader, replica.partition),
        thread -> new ReplicaFetcher(broker, this, broker.context.processes().get(leader), thread));
  }

  /**
   * The share of a core that this broker spends on fetch rounds that find nothing, at both ends.
   */
  double idleShare() {
    BrokerCosts costs = broker.costs;
    double work = 0;
    for (Broker other : broker.cluster.all()) {
      for (int thread = 0; thread < threadsPerLeader; thread++) {
        int asked = sessionSize(other.id() * threadsPerLeader + thread);
        int served = other.fetchers.sessionSize(broker.id() * threadsPerLeader + thread);
        work +=
            Math.min(asked, 1) * (2 * costs.socketMessage + costs.followerRequest)
                + asked * costs.followerScanPartition;
        work += costs.emptyRounds(Math.min(served, 1), served);
      }
    }
    return work / limits.maxWaitNanos();
  }
}
