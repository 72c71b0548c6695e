package org.partisim.model.capacity;

import com.google.common.primitives.Doubles;
import org.partisim.core.Time;
import org.partisim.model.broker.BrokerCosts;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.profile.Hardware;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Codec;
import org.partisim.model.spec.ProducerConfig;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Setting;
import org.partisim.model.workload.Batching;
import org.partisim.model.workload.Load;
import org.partisim.model.workload.Spread;
import org.partisim.model.workload.Workload;

/** How one producer entry batches its records when it is pressed to its limit. */
final class Sending {
  /** An append this large adds entries to both index files, so a flush syncs three files. */
  private static final int FILES_PER_SYNC = 3;

  /**
   * Skew counts for less in librdkafka, which can send a hot partition's batches in a row. Fitted.
   */
  private static final double LIBRDKAFKA_SKEW = 0.6;

  final Load load;
  final ProducerConfig config;
  final Batching batching;
  final Hardware machine;

  /** The records in an average batch. */
  final double fill;

  /** The records that one process can have sent and not yet seen acknowledged. */
  final double mostOutstanding;

  /** Whether it is the buffer that keeps batches nearly empty. */
  final boolean starved;

  /**
   * Whether its records always wait out their linger, since too few are outstanding to fill a
   * batch.
   */
  final boolean lingers;

  /** All that it sends. */
  final Throughput whole = new Throughput();

  /** The batches that one process fills at a time. */
  final double openBatches;

  private final double batchesPerRequest;

  /** The records in an average batch, as far as the bytes on disks and between brokers go. */
  private final double storedFill;

  Sending(
      Situation situation,
      Load load,
      Spread spread,
      BrokerCosts costs,
      SmallBatches.Unhurried unhurried) {
    this.load = load;
    ProducerSpec spec = load.producer();
    Workload workload = situation.layout().workload();
    ClusterSpec cluster = situation.scenario().cluster();
    config = workload.config(spec);
    batching = workload.batching(spec);
    machine = cluster.sharedHost() ? cluster.hardware() : spec.hardware();
    // The busiest partition sets the pace of requests, and the others send what they have by then.
    openBatches = config.scatters() ? (double) load.topic().count() * spread.partitions() : 1;
    double skew = config.scatters() ? spread.largestShare() * spread.partitions() : 1;
    double units = (double) batching.bufferUnits();
    double waitingBatches =
        Math.max(
            1,
            units / (Math.min(config.maxInFlight(), ProducerConfig.MOST_IDEMPOTENT_IN_FLIGHT) + 1));
    double byBuffer =
        config.reservesBatches()
            ? gathered(waitingBatches / openBatches)
            : units / (2 * openBatches);
    double byConcurrency = spec.concurrency() / openBatches;
    double perOpenBatch =
        load.recordsPerSecond()
            / spec.count()
            / (config.scatters() ? openBatches : load.topic().count());
    double byLinger = 1 + perOpenBatch * Time.toSeconds(config.lingerNanos());

    fill =
        Math.max(
            1,
            Math.min(
                batching.capacity()
                    / (config.isJava() ? skew : StrictMath.pow(skew, LIBRDKAFKA_SKEW)),
                Doubles.min(
                    byBuffer,
                    byConcurrency,
                    unhurried.inRequests().contains(spec.name())
                        ? byLinger
                        : Double.POSITIVE_INFINITY)));
    storedFill = unhurried.inBytes().contains(spec.name()) ? Math.min(fill, byLinger) : fill;
    starved = config.reservesBatches() && byBuffer < batching.capacity() / 4.0;
    mostOutstanding = Math.min(spec.concurrency(), config.reservesBatches() ? units * fill : units);
    // A Java producer that waits for memory sends at once.
    lingers =
        mostOutstanding < batching.capacity() * openBatches / skew
            && (!config.isJava() || mostOutstanding == spec.concurrency());
    batchesPerRequest =
        config.isJava()
            ? Math.max(1, Math.min(waitingBatches, mostOutstanding / fill) / cluster.brokers())
            : 1;
    describe(situation.layout().history().family(load.topic().name()), cluster.hardware(), costs);
  }

  /**
   * The records that a batch gathers, when the buffer runs out once this share of the partitions
   * has one: a record then either finds an open batch or has to wait.
   */
  private static double gathered(double share) {
    return share >= 1 ? Double.POSITIVE_INFINITY : -StrictMath.log(1 - share) / share;
  }

  private void describe(TopicFamily family, Hardware broker, BrokerCosts costs) {
    whole.records = load.recordsPerSecond();
    whole.batches = whole.records / fill;
    whole.bytes = bytes(batching.storedWith(), whole.records, storedFill);
    whole.leastBytes = bytes(batching.storedWith(), whole.records, batching.capacity());
    whole.pinnedBytes =
        config.hashesKeys() || !load.topic().weights().isEmpty() ? whole.leastBytes : 0;
    whole.syncs = FILES_PER_SYNC * Math.min(whole.batches, whole.records / family.flushRecords());
    whole.lockedNanos =
        whole.records
                * (costs.appendRecord
                    + batching.recordBytes() * batching.brokerCodecs(broker).byteNanos())
            + whole.bytes * costs.appendByte;
  }

  private double bytes(Codec codec, double records, double perBatch) {
    long fewer = (long) perBatch;
    int bytes = batching.batchBytes(codec, fewer, 0);
    int perRecord = perBatch > fewer ? batching.batchBytes(codec, fewer + 1, 0) - bytes : 0;
    return records * (bytes + (perBatch - fewer) * perRecord) / perBatch;
  }

  /** The bytes of a part of its traffic as they are sent. */
  double sentBytes(Throughput part) {
    return bytes(batching.sentWith(), part.records, fill);
  }

  /** The requests that carry its traffic to one broker. */
  double requests(Throughput toBroker) {
    double bySize = sentBytes(toBroker) / config.settings().number(Setting.MAX_REQUEST_SIZE);
    return Math.min(
        toBroker.batches,
        Math.max(bySize, toBroker.batches / Math.min(batchesPerRequest, toBroker.partitions)));
  }

  boolean waitsForFollowers() {
    return config.acks() == ProducerConfig.ALL;
  }
}
