package org.partisim.model.client.producer;

import org.jspecify.annotations.Nullable;
import org.partisim.core.RandomStream;
import org.partisim.model.client.ClientContext;
import org.partisim.model.client.ClientSettings;
import org.partisim.model.infra.Backoff;
import org.partisim.model.infra.Socket;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.probe.ProducerProbe;
import org.partisim.model.profile.DataCost;
import org.partisim.model.profile.Hardware;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Compression;
import org.partisim.model.spec.ProducerConfig;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.RecordFormat;
import org.partisim.model.spec.RecordSize;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;
import org.partisim.model.workload.KeySet;
import org.partisim.model.workload.Spread;
import org.partisim.model.workload.Workload;

/** What the alike producers of one scenario entry share: settings, costs and keys. */
final class ProducerSetup {
  /** librdkafka's queue.buffering.max.messages. */
  private static final int LIBRDKAFKA_MAX_RECORDS = 100_000;

  final ProducerSpec spec;
  final ProducerProbe probe;
  final TopicFamily family;
  final Settings settings;
  final Socket socket;
  final Backoff retryBackoff;
  final @Nullable KeySet keys;

  /** Whether keys, if there are any, choose the partition. */
  final boolean hashesKeys;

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

  /** Buffer space: the Java client reserves it by the batch, librdkafka by the record. */
  final long bufferUnits;

  final boolean reservesBatches;

  /** The application thread's CPU per record, and the sender's costs, in nanoseconds. */
  final double recordNanos;

  final double acknowledgeNanos;
  final double halfBatchNanos;
  final double scanNanos;
  final double socketMessageNanos;
  final double socketByteNanos;
  final double brokerDecompressNanosPerByte;

  private final int recordBytes;
  private final double compressedShare;
  private final double sameKeyChance;
  private final Workload workload;

  ProducerSetup(ClientContext context, ProducerSpec spec, ProducerProbe probe) {
    this.spec = spec;
    this.probe = probe;
    workload = context.workload();
    ProducerConfig config = workload.config(spec);
    ClusterSpec cluster = context.cluster();
    family = context.history().family(spec.topic());
    settings = config.settings();
    socket = ClientSettings.socket(cluster, settings, spec.roundTripNanos());
    retryBackoff = ClientSettings.retryBackoff(settings);
    keys = spec.keys().present() ? workload.keys(spec) : null;
    sameKeyChance = keys == null ? 0 : keys.sameKeyChance();
    hashesKeys = config.hashesKeys();
    acks = config.acks();
    retries = config.retries();
    maxInFlight = config.maxInFlight();
    idempotent = config.idempotent();
    long resolution = context.resolutionNanos();
    lingerNanos = Math.max(settings.nanos(Setting.LINGER_MS), resolution);
    deliveryTimeoutNanos = config.deliveryTimeoutNanos() + resolution;
    maxRequestBytes = settings.number(Setting.MAX_REQUEST_SIZE);

    Compression compression = Compression.of(spec);
    compressedShare = 1 / compression.ratio();
    recordBytes =
        RecordFormat.record(
            keys == null ? 0 : spec.keyBytes(), (int) Math.round(spec.recordSize().meanBytes()));
    batchSize = settings.number(Setting.BATCH_SIZE);
    batchCapacity = capacity();
    oversized = batchBytes(1) >= batchSize;
    long buffer = settings.number(Setting.BUFFER_MEMORY);
    reservesBatches = spec.client() == Client.JAVA;
    bufferUnits =
        Math.max(
            1,
            reservesBatches
                ? buffer / Math.max(batchSize, RecordFormat.batch(1, recordBytes))
                : Math.min(LIBRDKAFKA_MAX_RECORDS, buffer / recordBytes));

    Hardware hardware = cluster.sharedHost() ? cluster.hardware() : spec.hardware();
    recordNanos =
        Math.max(
            1,
            hardware.cpuNanos(DataCost.SEND_RECORD)
                + recordBytes
                    * (hardware.cpuNanos(DataCost.SEND_KIB) / 1024
                        + compression.compressNanosPerByte(hardware)));
    acknowledgeNanos = hardware.cpuNanos(DataCost.ACKNOWLEDGE_RECORD);
    halfBatchNanos = hardware.cpuNanos(DataCost.SEND_BATCH) / 2;
    scanNanos = hardware.cpuNanos(DataCost.SENDER_SCAN_PARTITION);
    socketMessageNanos = hardware.cpuNanos(DataCost.SOCKET_MESSAGE);
    socketByteNanos = DataCost.socketNanosPerByte(hardware, cluster.tls());
    brokerDecompressNanosPerByte = compression.decompressNanosPerByte(cluster.hardware());
  }

  private int capacity() {
    int low = 1;
    int high = 1 << 28;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (batchBytes(middle) <= batchSize) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** A batch of records of the mean size, as sent. */
  long batchBytes(long records) {
    long plain = RecordFormat.batch(records, recordBytes);
    return compressedShare == 1
        ? plain
        : RecordFormat.BATCH_HEADER
            + (long) ((plain - RecordFormat.BATCH_HEADER) * compressedShare);
  }

  /** Gives a batch its size. The sum of its values is drawn from a lognormal with their moments. */
  void seal(ProducerBatch batch, RandomStream random) {
    RecordSize size = spec.recordSize();
    batch.valueBytes = batch.records * size.meanBytes();
    double extra = 0;
    if (size.deviationBytes() > 0) {
      double variance =
          StrictMath.log1p(
              size.deviationBytes()
                  * size.deviationBytes()
                  / (batch.valueBytes * size.meanBytes()));
      extra =
          batch.valueBytes
              * StrictMath.expm1(Math.sqrt(variance) * random.gaussian() - variance / 2);
      batch.valueBytes += extra;
    }
    batch.bytes = (int) (batchBytes(batch.records) + extra * compressedShare);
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
