package org.partisim.model.spec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;

class RecordFormatTest {
  @Property(seed = "1", tries = 200)
  void batchesAreAsLargeAsKafkas(
      @ForAll @IntRange(min = 1, max = 300) int records,
      @ForAll @IntRange(max = 100) int keyBytes,
      @ForAll @IntRange(max = 10_000) int valueBytes) {
    SimpleRecord[] batch = new SimpleRecord[records];
    Arrays.fill(
        batch,
        new SimpleRecord(0, keyBytes == 0 ? null : new byte[keyBytes], new byte[valueBytes]));
    int real = MemoryRecords.withRecords(Compression.NONE, batch).sizeInBytes();
    // A longer offset can tip a record's own length into one more byte.
    assertThat(real - RecordFormat.batch(records, RecordFormat.record(keyBytes, valueBytes)))
        .isIn(0L, Math.max(0L, records - 64L));
  }
}
