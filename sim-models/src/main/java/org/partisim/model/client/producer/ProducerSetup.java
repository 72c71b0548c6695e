package org.partisim.model.client.producer;

import org.jspecify.annotations.Nullable;
import org.partisim.core.RandomStream;
import org.partisim.model.client.ClientContext;
import org.partisim.model.client.ClientSettings;
import org.partisim.model.infra.Backoff;
import org.partisim.model.infra.Socket;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.probe.ProducerProbe;
import org.partisim.model.profile.Hardware;
import org.partisim.model.protocol.ClientQuota;
import org.partisim.model.protocol.ProduceRequest;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Codec;
import org.partisim.model.spec.Distribution;
import org.partisim.model.spec.ProducerConfig;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;
import org.partisim.model.workload.Batching;
import org.partisim.model.workload.KeySet;
import org.partisim.model.workload.Spread;
import org.partisim.model.workload.Workload;

/** What the alike producers of one scenario entry share: settings, costs and keys. */
final class ProducerSetup {
  final ProducerSpec spec;
  final ProducerConfig config;
  final ProducerProbe probe;
  final TopicFamily family;
  final Settings settings;
  final Socket socket;
  final Backoff retryBackoff;
  final ProducerCosts costs;
  final Batching batching;
  final ProduceRequest.Header header;
  final @Nullable KeySet keys;

  /** Whether keys, if there are any, choose the partition. */
  final boolean hashesKeys;

  final boolean java;
  final int acks;
  final boolean idempotent;
  final int retries;
  final int maxInFlight;
  final long lingerNanos;
  final long deliveryTimeoutNanos;
  final long maxRequestBytes;
  final long batchSize;

  /** Records in a full batch. */
  final int batchCapacity;

  /** Whether one record alone fills a batch. */
  final boolean oversized;

  /** Buffer space, in batches if each reserves a whole one, and otherwise in records. */
  final long bufferUnits;

  final boolean reservesBatches;

  private final double sameKeyChance;
  private final Workload workload;

  ProducerSetup(ClientContext context, ProducerSpec spec, ProducerProbe probe) {
    this.spec = spec;
    this.probe = probe;
    workload = context.workload();
    config = workload.config(spec);
    batching = workload.batching(spec);
    ClusterSpec cluster = context.cluster();
    Hardware machine = context.machine(spec.hardware());
    family = context.history().family(spec.topic());
    settings = config.settings();
    socket = ClientSettings.socket(cluster, settings, machine, spec.roundTripNanos());
    retryBackoff = ClientSettings.retryBackoff(settings);
    costs = new ProducerCosts(machine, config, batching, cluster);
    keys = spec.keys().present() ? workload.keys(spec) : null;
    sameKeyChance = keys == null ? 0 : keys.sameKeyChance();
    hashesKeys = config.hashesKeys();
    java = config.isJava();
    acks = config.acks();
    retries = config.retries();
    maxInFlight = config.maxInFlight();
    idempotent = config.idempotent();
    long resolution = context.resolutionNanos();
    lingerNanos = Math.max(config.lingerNanos(), resolution);
    deliveryTimeoutNanos = config.deliveryTimeoutNanos() + resolution;
    maxRequestBytes = settings.number(Setting.MAX_REQUEST_SIZE);
    batchSize = settings.number(Setting.BATCH_SIZE);
    batchCapacity = batching.capacity();
    oversized = java ? batchBytes(1) >= batchSize : batchCapacity == 1;
    reservesBatches = config.reservesBatches();
    bufferUnits = batching.bufferUnits();
    header = header(cluster.hardware());
  }

  private ProduceRequest.Header header(Hardware broker) {
    Codec.Cost codecs = batching.brokerCodecs(broker);
    return new ProduceRequest.Header(
        acks,
        idempotent,
        codecs.batchNanos(),
        codecs.byteNanos() * batching.recordBytes(),
        ClientQuota.ofProducers(spec.name(), spec.quota()));
  }

  /** A batch of records of the mean size, as sent. */
  long batchBytes(long records) {
    return batching.batchBytes(batching.sentWith(), records, 0);
  }

  /** Gives a batch its size. */
  void seal(ProducerBatch batch, RandomStream random) {
    Distribution size = spec.recordSize();
    double usual = batch.records * size.mean();
    batch.valueBytes = size.deviation() == 0 ? usual : size.draw(batch.records, random);
    double extra = batch.valueBytes - usual;
    batch.bytes = batching.batchBytes(batching.sentWith(), batch.records, extra);
    batch.storedBytes =
        batching.storedWith() == batching.sentWith()
            ? batch.bytes
            : batching.batchBytes(batching.storedWith(), batch.records, extra);
  }

  Spread spread(int partitions) {
    return workload.spread(spec, partitions);
  }

  /** The chance that a record shares its key with one of some others in its partition. */
  double sameKeyAmong(int records, int partitions) {
    double withOne = Math.min(1, sameKeyChance * (hashesKeys ? partitions : 1));
    return 1 - StrictMath.pow(1 - withOne, records);
  }
}
