package org.partisim.model.workload;

import static org.partisim.core.Time.MILLISECOND;

import com.google.common.primitives.Longs;
import org.partisim.core.Time;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.SystemCost;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Codec;
import org.partisim.model.spec.ProducerConfig;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.RecordFormat;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;
import org.partisim.model.spec.TopicSpec;

/**
 * How large one producer entry's batches are, as sent and as stored.
 *
 * <p>A codec gains little on a batch's first bytes, which have nothing before them to refer to. The
 * rest shrinks by as much as gives a full batch the producer's {@code compression-ratio}.
 */
public final class Batching {
  /** A batch waits about this long for the sender even when it does not linger. */
  private static final long LEAST_WAIT_NANOS = MILLISECOND;

  private final ProducerConfig config;
  private final TopicSpec topic;
  private final Codec sentWith;
  private final Codec storedWith;
  private final int recordBytes;
  private final int capacity;
  private final double warmUpBytes;
  private final double warmUpShare;
  private final double laterShare;

  public Batching(ClusterSpec cluster, TopicSpec topic, ProducerSpec spec) {
    this.topic = topic;
    config = ProducerConfig.of(cluster, spec);
    sentWith = Codec.of(spec);
    storedWith = sentWith.storedIn(cluster.settings().forTopic(topic.config()));
    recordBytes = recordBytes(spec, spec.recordSize().mean());
    capacity = capacityOf(config);
    double fullBytes = (double) capacity * recordBytes;
    double ratio = spec.compressionRatio();
    warmUpBytes = Math.min(spec.hardware().get(SystemCost.CODEC_WARM_UP), fullBytes / (2 * ratio));
    warmUpShare = 1 / Math.min(ratio, spec.hardware().get(SystemCost.CODEC_WARM_UP_RATIO));
    laterShare = (fullBytes / ratio - warmUpBytes * warmUpShare) / (fullBytes - warmUpBytes);
  }

  private static int recordBytes(ProducerSpec spec, double valueBytes) {
    return RecordFormat.record(
        spec.keys().present() ? spec.keyBytes() : 0, (int) Math.round(valueBytes));
  }

  /** Java fills a batch by its compressed size, and librdkafka by its size before compression. */
  private static int capacityOf(ProducerConfig config) {
    ProducerSpec spec = config.spec();
    Settings settings = config.settings();
    long limit =
        config.isJava()
            ? settings.number(Setting.BATCH_SIZE)
            : Math.min(
                settings.number(Setting.BATCH_SIZE), settings.number(Setting.MAX_REQUEST_SIZE));
    double ratio = config.isJava() && Codec.of(spec) != Codec.NONE ? spec.compressionRatio() : 1;
    double roomBytes = (limit - RecordFormat.BATCH_HEADER) * ratio;
    // A record that is too large for any batch only ends the one that it meets.
    int bytes = recordBytes(spec, spec.recordSize().meanWithin(Math.max(1, roomBytes)));
    int low = 1;
    int high =
        config.isJava() ? 1 << 28 : Math.min(1 << 28, settings.integer(Setting.BATCH_NUM_MESSAGES));
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (RecordFormat.batch(middle, bytes) - RecordFormat.BATCH_HEADER <= roomBytes) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  public Codec sentWith() {
    return sentWith;
  }

  public Codec storedWith() {
    return storedWith;
  }

  /** A record of the mean size, with its key and headers, before compression. */
  public int recordBytes() {
    return recordBytes;
  }

  /**
   * A process's buffer space, in batches if each reserves a whole one, and otherwise in records.
   */
  public long bufferUnits() {
    Settings settings = config.settings();
    long buffer = settings.number(Setting.BUFFER_MEMORY);
    if (config.reservesBatches()) {
      return Math.max(
          1,
          buffer
              / Math.max(settings.number(Setting.BATCH_SIZE), RecordFormat.batch(1, recordBytes)));
    }
    long mostRecords = config.isJava() ? 0 : settings.number(Setting.QUEUE_MAX_MESSAGES);
    return Longs.constrainToRange(
        buffer / recordBytes, 1, mostRecords == 0 ? Long.MAX_VALUE : mostRecords);
  }

  /** A broker decompresses each batch to validate it, and compresses it again for another codec. */
  public Codec.Cost brokerCodecs(Hardware broker) {
    Codec.Cost codecs = sentWith.toDecompress(broker);
    return storedWith == sentWith ? codecs : codecs.plus(storedWith.toCompress(broker));
  }

  /** The records in a full batch. */
  public int capacity() {
    return capacity;
  }

  /** A batch whose values are {@code extraBytes} larger, together, than those of the mean size. */
  public int batchBytes(Codec codec, long records, double extraBytes) {
    double plain =
        RecordFormat.batch(records, recordBytes) - RecordFormat.BATCH_HEADER + extraBytes;
    double packed =
        codec == Codec.NONE
            ? plain
            : Math.min(plain, warmUpBytes) * warmUpShare
                + Math.max(0, plain - warmUpBytes) * laterShare;
    return (int) (RecordFormat.BATCH_HEADER + packed);
  }

  /** About what a record takes on a broker at a rate, with its share of its batch's header. */
  public double storedRecordBytes(double recordsPerSecond) {
    double queues =
        (double) config.spec().count()
            * topic.count()
            * (config.scatters() ? topic.partitions() : 1);
    double gathered =
        recordsPerSecond
            / queues
            * Time.toSeconds(Math.max(LEAST_WAIT_NANOS, config.lingerNanos()));
    double records = Math.min(capacity, 1 + gathered);
    long whole = (long) records;
    int fewer = batchBytes(storedWith, whole, 0);
    return (fewer + (records - whole) * (batchBytes(storedWith, whole + 1, 0) - fewer)) / records;
  }
}
