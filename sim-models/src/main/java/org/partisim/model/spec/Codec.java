package org.partisim.model.spec;

import com.google.common.collect.ImmutableList;
import java.util.Locale;
import org.partisim.model.profile.DataCost;
import org.partisim.model.profile.Hardware;

/** A value of {@code compression.type}, with the CPU that it costs. */
public enum Codec {
  NONE(),
  LZ4(
      DataCost.LZ4_BATCH,
      DataCost.LZ4_KIB,
      DataCost.LZ4_DECOMPRESS_BATCH,
      DataCost.LZ4_DECOMPRESS_KIB),
  SNAPPY(
      DataCost.SNAPPY_BATCH,
      DataCost.SNAPPY_KIB,
      DataCost.SNAPPY_DECOMPRESS_BATCH,
      DataCost.SNAPPY_DECOMPRESS_KIB),
  ZSTD(
      DataCost.ZSTD_BATCH,
      DataCost.ZSTD_KIB,
      DataCost.ZSTD_DECOMPRESS_BATCH,
      DataCost.ZSTD_DECOMPRESS_KIB),
  GZIP(
      DataCost.GZIP_BATCH,
      DataCost.GZIP_KIB,
      DataCost.GZIP_DECOMPRESS_BATCH,
      DataCost.GZIP_DECOMPRESS_KIB);

  /** CPU for each batch, and for each of its bytes before compression. */
  public record Cost(double batchNanos, double byteNanos) {
    public static final Cost FREE = new Cost(0, 0);

    public Cost plus(Cost other) {
      return new Cost(batchNanos + other.batchNanos, byteNanos + other.byteNanos);
    }
  }

  private final ImmutableList<DataCost> costs;

  Codec(DataCost... costs) {
    this.costs = ImmutableList.copyOf(costs);
  }

  /** The codec that a producer sends with. */
  public static Codec of(ProducerSpec producer) {
    return named(producer.config().values().getOrDefault(Setting.COMPRESSION_TYPE, "none"));
  }

  /** The codec that a topic with these settings stores such batches with. */
  public Codec storedIn(Settings topic) {
    String name = topic.text(Setting.TOPIC_COMPRESSION_TYPE);
    return name.equals("producer") ? this : named(name);
  }

  private static Codec named(String name) {
    return name.equals("uncompressed") ? NONE : valueOf(name.toUpperCase(Locale.ROOT));
  }

  public Cost toCompress(Hardware hardware) {
    return cost(hardware, 0);
  }

  public Cost toDecompress(Hardware hardware) {
    return cost(hardware, 2);
  }

  private Cost cost(Hardware hardware, int first) {
    return this == NONE
        ? Cost.FREE
        : new Cost(
            hardware.cpuNanos(costs.get(first)), hardware.cpuNanos(costs.get(first + 1)) / 1024);
  }
}
