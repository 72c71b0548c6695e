package org.partisim.benchmarks.costs;

import com.google.common.io.Closer;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.internals.BufferPool;
import org.apache.kafka.clients.producer.internals.ProducerInterceptors;
import org.apache.kafka.clients.producer.internals.ProducerMetadata;
import org.apache.kafka.clients.producer.internals.RecordAccumulator;
import org.apache.kafka.clients.producer.internals.Sender;
import org.apache.kafka.clients.producer.internals.SenderMetricsRegistry;
import org.apache.kafka.clients.producer.internals.TransactionManager;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.internals.ClusterResourceListeners;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.LogContext;
import org.jspecify.annotations.Nullable;

/**
 * A real producer whose sender has no thread, and takes one pass at a time on the caller's. It has
 * Kafka's default settings, except that batches linger until they are flushed.
 */
final class SteppedProducer {
  private static final int HOUR_MS = 3_600_000;
  private static final int BACKOFF_MS = 100;
  private static final int BATCH_BYTES = 16 << 10;
  private static final String METRIC_GROUP = "producer-metrics";

  final Producer<byte[], byte[]> producer;
  final RecordAccumulator accumulator;
  final Sender sender;
  private final Method runOnce;

  SteppedProducer(String bootstrapServer, Topic topic, Closer closer) throws Exception {
    ProducerConfig config =
        new ProducerConfig(
            Map.of(
                "bootstrap.servers", bootstrapServer,
                "key.serializer", ByteArraySerializer.class,
                "value.serializer", ByteArraySerializer.class));
    LogContext log = new LogContext();
    Metrics metrics = closer.register(new Metrics());
    ApiVersions versions = new ApiVersions();
    ProducerMetadata metadata =
        new ProducerMetadata(
            BACKOFF_MS, BACKOFF_MS, HOUR_MS, HOUR_MS, log, new ClusterResourceListeners());
    ClientUtils.maybeBootstrapMetadataSynchronously(config, List.of(bootstrapServer), metadata);
    TransactionManager idempotence =
        new TransactionManager(log, null, HOUR_MS, BACKOFF_MS, versions, metadata, false);
    accumulator =
        new RecordAccumulator(
            log,
            BATCH_BYTES,
            Compression.NONE,
            HOUR_MS,
            BACKOFF_MS,
            BACKOFF_MS,
            2 * HOUR_MS,
            new RecordAccumulator.PartitionerConfig(true, 0, false, ""),
            metrics,
            METRIC_GROUP,
            Time.SYSTEM,
            idempotence,
            new BufferPool(32 << 20, BATCH_BYTES, metrics, Time.SYSTEM, METRIC_GROUP));
    SenderMetricsRegistry senderMetrics = new SenderMetricsRegistry(metrics);
    NetworkClient client =
        closer.register(
            ClientUtils.createNetworkClient(
                config,
                List.of(bootstrapServer),
                metrics,
                "producer",
                log,
                versions,
                Time.SYSTEM,
                5,
                metadata,
                Sender.throttleTimeSensor(senderMetrics),
                null));
    sender =
        new Sender(
            log,
            client,
            metadata,
            accumulator,
            false,
            1 << 20,
            (short) -1,
            Integer.MAX_VALUE,
            senderMetrics,
            Time.SYSTEM,
            30_000,
            BACKOFF_MS,
            idempotence);
    producer =
        assemble(
            config,
            log,
            metrics,
            new ByteArraySerializer(),
            new ByteArraySerializer(),
            metadata,
            accumulator,
            idempotence,
            sender,
            new ProducerInterceptors<>(List.of(), metrics),
            null,
            Time.SYSTEM,
            null,
            Optional.empty());
    runOnce = Sender.class.getDeclaredMethod("runOnce");
    runOnce.setAccessible(true);

    metadata.add(topic.name(), System.currentTimeMillis());
    while (!idempotence.hasProducerId() || metadata.fetch().topics().isEmpty()) {
      sender.wakeup();
      pass();
    }
  }

  /** Calls the one constructor that takes a sender and starts no thread, which isn't public. */
  @SuppressWarnings("unchecked")
  private static Producer<byte[], byte[]> assemble(@Nullable Object... parts)
      throws ReflectiveOperationException {
    Constructor<?> constructor =
        Arrays.stream(KafkaProducer.class.getDeclaredConstructors())
            .filter(each -> List.of(each.getParameterTypes()).contains(Sender.class))
            .findFirst()
            .orElseThrow();
    constructor.setAccessible(true);
    return (Producer<byte[], byte[]>) constructor.newInstance(parts);
  }

  /** One pass of the sender, which ends by waiting for the network or a wake-up. */
  void pass() throws ReflectiveOperationException {
    runOnce.invoke(sender);
  }
}
