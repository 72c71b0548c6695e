package org.partisim.benchmarks.costs;

import java.util.Arrays;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;

/** The size of a step: so many batches, each of so many records of so many bytes. */
record Batches(int count, int recordsEach, int recordBytes) {
  static final int KEY_BYTES = 8;

  int records() {
    return count * recordsEach;
  }

  double kib() {
    return records() * (KEY_BYTES + recordBytes) / 1024.0;
  }

  Batches atMost(int partitions) {
    return new Batches(Math.min(count, partitions), recordsEach, recordBytes);
  }

  /** One of the batches, as an idempotent producer would send it. */
  MemoryRecords build(int firstSequence) {
    SimpleRecord[] records = new SimpleRecord[recordsEach];
    Arrays.fill(
        records,
        new SimpleRecord(System.currentTimeMillis(), new byte[KEY_BYTES], new byte[recordBytes]));
    return MemoryRecords.withIdempotentRecords(
        Compression.NONE, 1, (short) 0, firstSequence, records);
  }
}
