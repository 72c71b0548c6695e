package org.partisim.model.spec;

/** The sizes of records and batches in Kafka's format, in bytes. */
public final class RecordFormat {
  public static final int BATCH_HEADER = 61;

  private RecordFormat() {}

  /** One of a batch's first 64 records. Later ones take a byte more for their offset. */
  public static int record(int keyBytes, int valueBytes) {
    // Attributes, timestamp delta, offset delta and header count take a byte each.
    int body = 4 + varint(keyBytes) + keyBytes + varint(valueBytes) + valueBytes;
    return varint(body) + body;
  }

  /** A whole uncompressed batch of alike records. */
  public static long batch(long records, int recordBytes) {
    return BATCH_HEADER
        + records * recordBytes
        + Math.max(0, records - 64)
        + Math.max(0, records - 8192);
  }

  private static int varint(int value) {
    return Math.max(1, (39 - Integer.numberOfLeadingZeros(value)) / 7);
  }
}
