package org.partisim.benchmarks.costs;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.io.Closer;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import kafka.network.RequestChannel;
import kafka.server.DelayedFetch;
import kafka.server.KafkaApis;
import kafka.server.KafkaConfig;
import kafka.server.ReplicaManager;
import org.apache.kafka.common.memory.MemoryPool;
import org.apache.kafka.common.message.ApiMessageType.ListenerType;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.network.ClientInformation;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.RequestContext;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.image.MetadataDelta;
import org.apache.kafka.image.MetadataImage;
import org.apache.kafka.image.MetadataProvenance;
import org.apache.kafka.metadata.KRaftMetadataCache;
import org.apache.kafka.network.Request;
import org.apache.kafka.network.Response;
import org.apache.kafka.network.SendResponse;
import org.apache.kafka.network.metrics.RequestChannelMetrics;
import org.apache.kafka.server.DelayedActionQueue;
import org.apache.kafka.server.FetchManager;
import org.apache.kafka.server.FetchSession;
import org.apache.kafka.server.FetchSessionCacheShard;
import org.apache.kafka.server.SimpleApiVersionManager;
import org.apache.kafka.server.common.DirectoryEventHandler;
import org.apache.kafka.server.common.KRaftVersion;
import org.apache.kafka.server.common.RequestLocal;
import org.apache.kafka.server.purgatory.DelayedOperationPurgatory;
import org.apache.kafka.server.quota.QuotaFactory;
import org.apache.kafka.server.util.KafkaScheduler;
import org.apache.kafka.server.util.timer.SystemTimer;
import org.apache.kafka.storage.internals.log.LogDirFailureChannel;
import org.apache.kafka.storage.internals.log.LogManager;
import org.apache.kafka.storage.log.metrics.BrokerTopicStats;
import scala.Option;

/**
 * A broker's request handling, replica manager and logs, without its sockets, threads and
 * coordinators. The caller's thread does the work of the network thread and the I/O thread.
 */
final class SteppedBroker {
  final KafkaConfig config;
  final QuotaFactory.QuotaManagers quotas;
  final ReplicaManager replicas;

  private final KRaftMetadataCache metadata;
  private final KafkaApis apis;
  private final RequestChannelMetrics requestMetrics =
      new RequestChannelMetrics(ListenerType.BROKER);
  private final RequestLocal requestLocal = RequestLocal.withThreadConfinedCaching();
  private final ListenerName listener = new ListenerName(ClusterImage.CLIENT_LISTENER);
  private final InetAddress address = InetAddress.getLoopbackAddress();
  private final Map<ApiKeys, SendResponse> responses = new EnumMap<>(ApiKeys.class);
  private final Method reap;

  /** Starts a broker that knows the cluster, but doesn't yet hold its replicas. */
  SteppedBroker(int id, MetadataDelta cluster, Closer closer) throws Exception {
    config =
        new KafkaConfig(
            Map.of(
                "node.id",
                id,
                "process.roles",
                "broker",
                "controller.listener.names",
                "CONTROLLER",
                "controller.quorum.voters",
                "9@localhost:9",
                "auto.create.topics.enable",
                false,
                "log.dirs",
                Rig.scratchFolder(closer).toString()));
    Metrics metrics = closer.register(new Metrics());
    quotas = QuotaFactory.instantiate(config, metrics, Time.SYSTEM, "", "broker");
    closer.register(quotas::shutdown);
    metadata = new KRaftMetadataCache(id, () -> KRaftVersion.LATEST_PRODUCTION);
    metadata.setImage(cluster.apply(new MetadataProvenance(1, 1, 0, true)));
    replicas = replicaManager(metrics, closer);
    apis = apis(metrics);
    reap = DelayedOperationPurgatory.class.getDeclaredMethod("advanceClock", long.class);
    reap.setAccessible(true);
  }

  private ReplicaManager replicaManager(Metrics metrics, Closer closer) throws IOException {
    KafkaScheduler scheduler = new KafkaScheduler(1);
    BrokerTopicStats stats = new BrokerTopicStats();
    LogDirFailureChannel failures = new LogDirFailureChannel(1);
    LogManager logs =
        kafka.log.LogManager.apply(
            config, Set.of(), metadata, scheduler, Time.SYSTEM, stats, failures);
    // This purgatory has no reaper thread, so that purge() can time the reaper's work.
    DelayedOperationPurgatory<DelayedFetch> fetches =
        new DelayedOperationPurgatory<>(
            "Fetch", new SystemTimer("Fetch"), config.nodeId(), 0, false, true);
    ReplicaManager manager =
        new ReplicaManager(
            config,
            metrics,
            Time.SYSTEM,
            scheduler,
            logs,
            Option.empty(),
            quotas,
            metadata,
            failures,
            null,
            stats,
            Option.empty(),
            Option.apply(fetches),
            Option.empty(),
            Option.empty(),
            Option.empty(),
            Option.empty(),
            () -> ClusterImage.BROKER_EPOCH,
            Option.empty(),
            DirectoryEventHandler.NOOP,
            new DelayedActionQueue());
    closer.register(
        () -> {
          manager.shutdown(false);
          logs.allLogs().forEach(log -> log.closeQuietly());
        });
    return manager;
  }

  private KafkaApis apis(Metrics metrics) {
    RequestChannel channel =
        new RequestChannel(1, Time.SYSTEM, requestMetrics) {
          @Override
          public void sendResponse(Response response) {
            super.sendResponse(response);
            response.request().responseDequeueTimeNanos(System.nanoTime());
            response.request().updateRequestMetrics(0, Optional.empty());
            responses.put(response.request().header().apiKey(), (SendResponse) response);
          }
        };
    FetchSessionCacheShard sessions = new FetchSessionCacheShard(1000, 0, Integer.MAX_VALUE, 0);
    return new KafkaApis(
        channel,
        null,
        replicas,
        null,
        null,
        null,
        null,
        config.nodeId(),
        config,
        metadata,
        metadata,
        metrics,
        Option.empty(),
        quotas,
        new FetchManager(Time.SYSTEM, new FetchSession.FetchSessionCache(List.of(sessions))),
        null,
        replicas.brokerTopicStats(),
        "costs",
        Time.SYSTEM,
        null,
        new SimpleApiVersionManager(ListenerType.BROKER, false, metadata::features),
        null,
        null);
  }

  /** Creates its logs, and becomes their leader or follower. */
  void openReplicas(MetadataDelta cluster) {
    MetadataImage image = metadata.currentImage();
    replicas.applyDelta(cluster.topicsDelta(), image);
  }

  static RequestHeader headerOf(AbstractRequest request) {
    return new RequestHeader(request.apiKey(), request.version(), "costs", 0);
  }

  /** Parses and handles a request, and returns what that used. */
  Usage handle(AbstractRequest request) throws Exception {
    ByteBuffer bytes = Wire.carry(request.toSend(headerOf(request)));
    Usage start = Usage.soFar();
    RequestContext context =
        new RequestContext(
            RequestHeader.parse(bytes),
            "connection",
            address,
            KafkaPrincipal.ANONYMOUS,
            listener,
            SecurityProtocol.PLAINTEXT,
            ClientInformation.EMPTY,
            false);
    Request received =
        new Request(0, context, System.nanoTime(), MemoryPool.NONE, bytes, requestMetrics);
    received.requestDequeueTimeNanos(System.nanoTime());
    apis.handle(received, requestLocal);
    return Usage.since(start);
  }

  boolean hasAnswered(ApiKeys api) {
    return responses.containsKey(api);
  }

  ByteBuffer takeResponse(ApiKeys api) throws IOException {
    SendResponse response = responses.remove(api);
    checkState(response != null, "The broker has not answered the %s request.", api);
    return Wire.carry(response.responseSend());
  }

  /** Removes completed fetches from the purgatory's watch lists, as its reaper thread does. */
  void purge() throws ReflectiveOperationException {
    reap.invoke(replicas.delayedFetchPurgatory(), 0L);
  }
}
