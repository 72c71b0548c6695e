package org.partisim.model.spec;

import org.jspecify.annotations.Nullable;
import org.partisim.model.profile.DataCost;
import org.partisim.model.profile.Hardware;

/** What a producer's {@code compression.type} does, per byte before compression. */
public record Compression(double ratio, @Nullable DataCost cost) {
  public static Compression of(ProducerSpec producer) {
    DataCost cost =
        switch (producer.config().values().getOrDefault(Setting.COMPRESSION_TYPE, "none")) {
          case "lz4" -> DataCost.LZ4_KIB;
          case "snappy" -> DataCost.SNAPPY_KIB;
          case "zstd" -> DataCost.ZSTD_KIB;
          case "gzip" -> DataCost.GZIP_KIB;
          default -> null;
        };
    return new Compression(cost == null ? 1 : producer.compressionRatio(), cost);
  }

  public double compressNanosPerByte(Hardware hardware) {
    return cost == null ? 0 : hardware.cpuNanos(cost) / 1024;
  }

  /** CPU per compressed byte to undo it. */
  public double decompressNanosPerByte(Hardware hardware) {
    return compressNanosPerByte(hardware) * ratio / 4;
  }
}
