package org.partisim.model.profile;

/**
 * How the operating system, the JVM and the codecs behave. The values are in {@code
 * system-costs.yaml}.
 */
public enum SystemCost implements Figure {
  SERVICE_TIME_SPREAD(
      Quantity.NUMBER, "The share of a request's CPU time that is exponential rather than fixed."),
  RECEIVE_WINDOW(
      Quantity.NUMBER,
      "Bytes that a connection moves per round trip, over its stated receive buffer."),
  SEND_WINDOW(Quantity.NUMBER, "Bytes that a socket holds, over its stated send buffer."),
  AUTOMATIC_WINDOW(Quantity.BYTES, "The window of a socket whose buffers are not stated."),
  DIRTY_SHARE(
      Quantity.NUMBER,
      "The share of the page cache that a burst of writes may fill before writers are slowed."),
  WRITE_BACK_INTERVAL("Time between the file system's commits, each of which may stall appends."),
  WRITE_BACK_STALL(
      Quantity.NUMBER,
      "The length of such a stall on a half-busy disk, in fsyncs. It grows with the disk's queue."),
  SEGMENT_SYNC_STALL(
      Quantity.NUMBER,
      "How long the syncs with which Kafka 3.0 to 3.6 starts a segment take on a disk that is fully busy, in fsyncs."),
  UNFLUSHED_TIME("How much of the newest writes a lost host takes with it."),
  BROKER_ALLOCATION(
      Quantity.BYTE_RATE,
      "Garbage that a broker makes per second of CPU, beside the records that it receives."),
  GC_PAUSE_GOAL("The pause for which G1 sizes the young generation."),
  GC_PAUSE("A young collection's fixed time."),
  GC_WORK("Its CPU with nothing to copy, shared by the collector's threads."),
  GC_SPREAD(Quantity.NUMBER, "The standard deviation of pauses, as a share of their mean."),
  GC_COPY_KIB("Its CPU per KiB that survives."),
  GC_SURVIVAL_REPLICA(
      Quantity.NUMBER, "The share of the young generation that survives, per active replica."),
  GC_SURVIVAL(Quantity.NUMBER, "The most that this share reaches."),
  CLEAN_RECORD("The log cleaner's CPU for each record that it reads in a pass."),
  CLEAN_KIB("Its CPU for each KiB."),
  CODEC_WARM_UP(
      Quantity.BYTES, "The start of each batch, which a codec has nothing to compare with."),
  CODEC_WARM_UP_RATIO(Quantity.NUMBER, "The compression ratio of that start.");

  private final Quantity quantity;
  private final String meaning;

  SystemCost(String meaning) {
    this(Quantity.TIME, meaning);
  }

  SystemCost(Quantity quantity, String meaning) {
    this.quantity = quantity;
    this.meaning = meaning;
  }

  @Override
  public Quantity quantity() {
    return quantity;
  }

  @Override
  public String meaning() {
    return meaning;
  }
}
