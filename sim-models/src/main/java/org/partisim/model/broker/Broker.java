package org.partisim.model.broker;

import com.google.common.collect.ImmutableList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Time;
import org.partisim.core.resource.Cores;
import org.partisim.model.infra.Node;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.probe.ReplicaView;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.DataPort;
import org.partisim.model.protocol.FetchLimits;
import org.partisim.model.protocol.FetchRequest;
import org.partisim.model.protocol.IsrChannel;
import org.partisim.model.protocol.ProduceRequest;
import org.partisim.model.protocol.ReplicationThrottle;
import org.partisim.model.protocol.Wire;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;
import org.partisim.model.storage.PageCache;
import org.partisim.model.storage.Transaction;

/** One broker: its parts, and the ways in to them. */
public final class Broker implements BrokerProcess, DataPort {
  final BrokerContext context;
  final Brokers cluster;
  final Settings settings;
  final BrokerCosts costs;
  final RequestThreads threads;
  final Purgatory purgatory;
  final LogStore store;
  final ReplicaFetchers fetchers;
  final IsrManager isr;
  final GarbageCollector heap;
  final ReplicationQuota leaderQuota;
  final ReplicationQuota followerQuota;

  final ReplicaManager replicas;
  final ClientQuotas quotas;
  final LogCleaner cleaner;
  final RemoteLogManager remote;

  final List<LeadershipListener> leadershipListeners = new ArrayList<>();

  /** Whether consumers are sent to a replica in their own zone (KIP-392). */
  final boolean rackAware;

  private final int id;
  private final Node node;
  private final ProduceHandler produce;
  private final RoleChanges roles;
  private final LogLoader loader;
  final LogRetention retention;
  private final List<FetchSession> consumerSessions = new ArrayList<>();
  private int servedPosition;
  private double busyNanosAtLastCharge;

  Broker(
      BrokerContext context,
      Brokers cluster,
      int id,
      BrokerCosts costs,
      double oldBytes,
      double oldBytesPerSecond) {
    this.context = context;
    this.cluster = cluster;
    this.id = id;
    this.costs = costs;
    ClusterSpec spec = context.cluster();
    settings = spec.settings();
    rackAware = spec.fetchesFromFollowers();
    node =
        context
            .network()
            .server("broker-" + (id + 1), context.network().host(spec.hardware()), spec.zoneOf(id));
    replicas = new ReplicaManager(this);
    threads = new RequestThreads(context, node, settings, costs);
    purgatory = new Purgatory(threads, costs);
    store =
        new LogStore(
            context,
            node,
            new PageCache(
                node.host().pageCacheBytes() / (spec.sharedHost() ? spec.brokers() : 1),
                oldBytes,
                oldBytesPerSecond));
    leaderQuota = new ReplicationQuota(context.simulation(), settings);
    followerQuota = new ReplicationQuota(context.simulation(), settings);
    heap =
        new GarbageCollector(
            node,
            context.simulation().random("heap of " + node.name()),
            () -> replicas.active().size());
    quotas = new ClientQuotas(this);
    cleaner = new LogCleaner(this);
    remote = new RemoteLogManager(this);
    produce = new ProduceHandler(this);
    fetchers = new ReplicaFetchers(this);
    isr = new IsrManager(this);
    roles = new RoleChanges(this);
    loader = new LogLoader(this);
    retention = new LogRetention(this);
    retention.start();
    new LogFlusher(this).start();
    node.onStop(consumerSessions::clear);
  }

  @Override
  public int id() {
    return id;
  }

  @Override
  public Node node() {
    return node;
  }

  @Override
  public DataPort data() {
    return this;
  }

  /** Its replica of a partition, for instruments; null if it has none. */
  public @Nullable ReplicaView replica(int partition) {
    return replicas.load(partition);
  }

  @Override
  public long highWatermark(int partition) {
    Replica replica = replicas.ifActive(partition);
    return replica == null ? 0 : replica.highWatermark;
  }

  @Override
  public long offsetSince(int partition, long time) {
    Replica replica = replicas.open(partition);
    return replica == null ? 0 : Math.min(replica.highWatermark, replica.log.offsetSentSince(time));
  }

  @Override
  public long handle(long requestBytes, long workNanos) {
    return threads.handle(requestBytes, (double) workNanos, 0);
  }

  @Override
  public void receive(ProduceRequest request) {
    produce.receive(request);
  }

  @Override
  public void append(ProduceRequest request) {
    produce.append(request);
  }

  @Override
  public FetchRequest.Session openSession(FetchRequest request) {
    boolean consumer = request.limits.follower() == FetchLimits.CONSUMER;
    // Followers have first claim on the cache of sessions.
    int slots = settings.integer(Setting.FETCH_SESSION_SLOTS) - fetchers.threadCount();
    if (consumerSessions.size() >= slots) {
      consumerSessions.removeIf(session -> !session.isLive());
    }
    FetchSession session =
        new FetchSession(
            this,
            request,
            request.limits.incremental() && !(consumer && consumerSessions.size() >= slots));
    if (consumer) {
      consumerSessions.add(session);
    }
    return session;
  }

  @Override
  public long describe(int partitions, long responseBytes) {
    return threads.handle(
        Wire.METADATA_REQUEST,
        costs.fetchRequest + partitions * costs.metadataPartition,
        responseBytes);
  }

  @Override
  public int servedPosition() {
    return servedPosition;
  }

  @Override
  public void serve(int position) {
    servedPosition = Math.max(servedPosition, position);
  }

  @Override
  public void apply(List<PartitionState> states, Runnable done) {
    roles.apply(states, done);
  }

  @Override
  public void stopFollowing(IntList partitions) {
    roles.stopFollowing(partitions);
  }

  @Override
  public void proposeIsrThrough(IsrChannel channel) {
    isr.use(channel);
  }

  @Override
  public void closeLogs(Runnable done) {
    loader.close(done);
  }

  @Override
  public void loadLogs(Runnable done) {
    loader.load(done);
  }

  @Override
  public void throttleReplication(ReplicationThrottle throttle) {
    leaderQuota.set(throttle.bytesPerSecond(), throttle.leaderSide());
    followerQuota.set(throttle.bytesPerSecond(), throttle.followerSide());
  }

  @Override
  public void delayProduceResponses(long nanos) {
    produce.delayResponses(nanos);
  }

  public long produceDelayNanos() {
    return produce.responseDelayNanos;
  }

  @Override
  public boolean leads(int partition) {
    Replica replica = replicas.load(partition);
    return replica != null && replica.isLeader();
  }

  @Override
  public void onInternalLeadership(LeadershipListener listener) {
    leadershipListeners.add(listener);
  }

  @Override
  public void appendLocally(int partition, int records, int bytes, Consumer<Boolean> done) {
    produce.appendLocally(partition, records, bytes, null, done);
  }

  @Override
  public void appendMarker(int partition, Transaction transaction, Consumer<Boolean> done) {
    produce.appendLocally(partition, 1, Wire.TRANSACTION_MARKER, transaction, done);
  }

  /** The stalls that keep coming back, with the kinds in the same order for every broker. */
  public List<Stalls> stalls() {
    return ImmutableList.<Stalls>builder()
        .add(heap.stalls(context.now()))
        .addAll(store.stalls(replicas.active()))
        .build();
  }

  /** Starts the next span, once every broker on this machine has charged the last. */
  void markIdleWork() {
    busyNanosAtLastCharge = node.host().cores().busyNanos();
  }

  /** Counts the CPU of a span's background work and empty fetch rounds, which are not events. */
  void chargeIdleWork(long elapsedNanos) {
    if (!node.isRunning()) {
      return;
    }
    double work =
        costs.brokerSecond * Time.toSeconds(elapsedNanos) + fetchers.idleShare() * elapsedNanos;
    consumerSessions.removeIf(session -> !session.isLive());
    for (FetchSession session : consumerSessions) {
      work += session.idleShare() * elapsedNanos;
    }
    // It delays nothing, so it can only have had the time that other work left.
    Cores cores = node.host().cores();
    double spare = (elapsedNanos - (cores.busyNanos() - busyNanosAtLastCharge)) * cores.count();
    node.cpu().charge((long) Math.max(0, Math.min(work, spare)));
  }
}
