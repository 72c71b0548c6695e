package org.partisim.model.protocol;

/** Sizes on the wire, in bytes, for the newest protocol versions and short names. */
public final class Wire {
  public static final int BATCH_HEADER = 61;
  public static final int PRODUCE_REQUEST = 55;
  public static final int PRODUCE_REQUEST_PARTITION = 8;
  public static final int PRODUCE_RESPONSE = 35;
  public static final int PRODUCE_RESPONSE_PARTITION = 33;
  public static final int FETCH_REQUEST = 70;
  public static final int FETCH_REQUEST_PARTITION = 33;
  public static final int FETCH_RESPONSE = 40;
  public static final int FETCH_RESPONSE_PARTITION = 39;
  public static final int METADATA_REQUEST = 55;

  private Wire() {}

  /** About the size of a Metadata response: what matters for its transfer time. */
  public static long metadataResponse(long partitions, int replication) {
    return 126 + partitions * (18 + 8L * replication);
  }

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
