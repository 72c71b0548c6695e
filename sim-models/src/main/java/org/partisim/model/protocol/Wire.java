package org.partisim.model.protocol;

/** Sizes on the wire, in bytes, for the newest protocol versions and short names. */
public final class Wire {

  public static final int PRODUCE_REQUEST = 55;
  public static final int PRODUCE_REQUEST_PARTITION = 8;
  public static final int PRODUCE_RESPONSE = 35;
  public static final int PRODUCE_RESPONSE_PARTITION = 33;
  public static final int FETCH_REQUEST = 70;
  public static final int FETCH_REQUEST_PARTITION = 33;
  public static final int FETCH_RESPONSE = 40;
  public static final int FETCH_RESPONSE_PARTITION = 39;
  public static final int METADATA_REQUEST = 55;

  /** A batch with one control record. */
  public static final int TRANSACTION_MARKER = 78;

  private Wire() {}

  /** About the size of a Metadata response: what matters for its transfer time. */
  public static long metadataResponse(long partitions, int replication) {
    return 126 + partitions * (18 + 8L * replication);
  }
}
