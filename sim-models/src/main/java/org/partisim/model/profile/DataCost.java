package org.partisim.model.profile;

/** What moving records costs. The values and their origins are in {@code data-costs.yaml}. */
public enum DataCost implements Figure {
  BROKER_SECOND("CPU that an idle broker uses each second."),
  SOCKET_MESSAGE("CPU to read or write one request or response, at either end."),
  SOCKET_KIB("CPU per KiB that crosses a socket, at either end."),
  TLS_KIB("CPU per KiB encrypted or decrypted."),
  THREAD_HANDOFF("Delay, not CPU, while a request passes between a broker's threads."),
  PRODUCE_REQUEST("Leader's CPU per produce request."),
  APPEND_BATCH("Leader's CPU per batch appended and acknowledged."),
  APPEND_RECORD("Leader's CPU per record validated."),
  APPEND_KIB("CPU per KiB checksummed and written to the page cache, at leader and follower."),
  FETCH_REQUEST("Broker's CPU per fetch request."),
  FETCH_SCAN_PARTITION(
      "Broker's CPU per partition of a fetch session, each time it reads them all."),
  FETCH_PARK_PARTITION(
      "Broker's CPU per partition to watch and later unwatch a fetch that has to wait."),
  FETCH_CHECK_PARTITION("Broker's CPU per partition each time it checks a waiting fetch in vain."),
  FETCH_DATA_PARTITION("Broker's CPU per partition that a fetch returns data for."),
  FOLLOWER_SCAN_PARTITION("Follower's CPU per partition to build a fetch."),
  FOLLOWER_APPEND("Follower's CPU per partition with data in a response."),
  SEND_RECORD("Producer's CPU per record, on the application's thread."),
  ACKNOWLEDGE_RECORD(
      "Producer's CPU per record on the sender's thread, for its future and callback."),
  SEND_KIB("Producer's CPU per KiB copied and checksummed."),
  SEND_BATCH("Producer's CPU per batch, split between the application's thread and the sender."),
  SENDER_SCAN_PARTITION("Producer's CPU per partition queue in each pass of the sender."),
  POLL_RECORD("Consumer's CPU per record returned by poll."),
  POLL_SCAN_PARTITION("Consumer's CPU per assigned partition to build a fetch."),
  POLL_DATA_PARTITION("Consumer's CPU per partition with data in a response."),
  METADATA_PARTITION("CPU per partition to write or read a Metadata response."),
  LZ4_KIB("CPU per KiB compressed with lz4; decompression takes a quarter, as for the next three."),
  SNAPPY_KIB("CPU per KiB compressed with snappy."),
  ZSTD_KIB("CPU per KiB compressed with zstd."),
  GZIP_KIB("CPU per KiB compressed with gzip.");

  private final String meaning;

  DataCost(String meaning) {
    this.meaning = meaning;
  }

  /** CPU per byte through a socket, at one end. */
  public static double socketNanosPerByte(Hardware hardware, boolean tls) {
    return (hardware.cpuNanos(SOCKET_KIB) + (tls ? hardware.cpuNanos(TLS_KIB) : 0)) / 1024;
  }

  @Override
  public Quantity quantity() {
    return Quantity.TIME;
  }

  @Override
  public String meaning() {
    return meaning;
  }
}
