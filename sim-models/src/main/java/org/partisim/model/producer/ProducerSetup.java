package org.partisim.model.producer;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import org.jspecify.annotations.Nullable;
import org.partisim.core.RandomStream;
import org.partisim.model.client.ClientSettings;
import org.partisim.model.client.Compression;
import org.partisim.model.keys.KeySet;
import org.partisim.model.keys.Spread;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.network.Backoff;
import org.partisim.model.network.Socket;
import org.partisim.model.profile.DataCost;
import org.partisim.model.profile.Hardware;
import org.partisim.model.protocol.Environment;
import org.partisim.model.protocol.ProduceRequest;
import org.partisim.model.protocol.Wire;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.RecordSize;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/** What the alike producers of one scenario entry share: settings, costs and keys. */
final class ProducerSetup {
  /** librdkafka's queue.buffering.max.messages. */
  private static final int LIBRDKAFKA_MAX_RECORDS = 100_000;

  final ProducerSpec spec;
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
  private final Int2ObjectOpenHashMap<Spread> spreads = new Int2ObjectOpenHashMap<>();

  ProducerSetup(Environment env, ProducerSpec spec) {
    this.spec = spec;
    ClusterSpec cluster = env.cluster();
    family = env.history().family(spec.topic());
    settings = cluster.settings(spec.config(), spec.client());
    socket = ClientSettings.socket(cluster, settings, spec.roundTripNanos());
    retryBackoff = ClientSettings.retryBackoff(settings);
    keys = spec.keys().present() ? new KeySet(spec.keys(), spec.client()) : null;
    sameKeyChance = keys == null ? 0 : keys.sameKeyChance();
    hashesKeys =
        keys != null
            && !settings.flag(Setting.IGNORE_KEYS)
            && !settings.text(Setting.PARTITIONER_CLASS).equals("round-robin");

    // Idempotence brings acks=all and retries with it, unless those are stated to be otherwise.
    boolean demanded =
        settings.isStated(Setting.ENABLE_IDEMPOTENCE) && settings.flag(Setting.ENABLE_IDEMPOTENCE);
    String statedAcks = demanded ? "all" : settings.text(Setting.ACKS);
    acks = statedAcks.equals("all") ? ProduceRequest.ALL : Integer.parseInt(statedAcks);
    retries =
        demanded && !settings.isStated(Setting.RETRIES)
            ? Integer.MAX_VALUE
            : settings.integer(Setting.RETRIES);
    maxInFlight =
        Math.min(settings.integer(Setting.MAX_IN_FLIGHT), demanded ? 5 : Integer.MAX_VALUE);
    idempotent =
        settings.flag(Setting.ENABLE_IDEMPOTENCE)
            && acks == ProduceRequest.ALL
            && retries > 0
            && maxInFlight <= 5;
    long resolution = env.scenario().resolutionNanos();
    lingerNanos = Math.max(settings.nanos(Setting.LINGER_MS), resolution);
    deliveryTimeoutNanos = settings.nanos(Setting.DELIVERY_TIMEOUT_MS) + resolution;
    maxRequestBytes = settings.number(Setting.MAX_REQUEST_SIZE);

    Compression compression = Compression.of(spec);
    compressedShare = 1 / compression.ratio();
    recordBytes =
        Wire.record(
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
                ? buffer / Math.max(batchSize, Wire.batch(1, recordBytes))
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
    long plain = Wire.batch(records, recordBytes);
    return compressedShare == 1
        ? plain
        : Wire.BATCH_HEADER + (long) ((plain - Wire.BATCH_HEADER) * compressedShare);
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
    return spreads.computeIfAbsent(
        partitions, count -> Spread.of(family.spec(), hashesKeys ? keys : null, count));
  }

  /** The chance that a record shares its key with one of some others in its partition. */
  double sameKeyAmong(int records, int partitions) {
    double withOne = Math.min(1, sameKeyChance * (hashesKeys ? partitions : 1));
    return 1 - StrictMath.pow(1 - withOne, records);
  }
}
