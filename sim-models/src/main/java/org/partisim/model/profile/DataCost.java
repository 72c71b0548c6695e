package org.partisim.model.profile;

/** What moving records costs. The values and their origins are in {@code data-costs.yaml}. */
public enum DataCost implements Figure {
  SHARED_HOST_SLOWDOWN(
      Quantity.NUMBER,
      "How many times slower brokers and clients are when they share a machine, and so its caches."),
  BROKER_SECOND("CPU that an idle broker uses each second."),
  SOCKET_MESSAGE("CPU to read or write one request or response, at either end."),
  SOCKET_KIB("CPU per KiB that crosses a socket, at either end."),
  NETWORK_REQUEST(
      "Network thread's further CPU per request: selecting, queueing, metrics and waking."),
  SENDFILE_PARTITION("Network thread's CPU per partition whose data it sends from a file."),
  TLS_KIB("CPU per KiB encrypted or decrypted."),
  THREAD_HANDOFF("Delay, not CPU, while a request passes between a broker's threads."),
  PRODUCE_REQUEST("Leader's CPU per produce request."),
  APPEND_BATCH("Leader's CPU per batch appended."),
  APPEND_RECORD("Leader's CPU per record validated."),
  APPEND_KIB("Leader's CPU per KiB checksummed and written to the page cache."),
  PRODUCE_PARK_PARTITION("Leader's CPU per batch of a request that waits for the ISR."),
  PRODUCE_CHECK_PARTITION(
      "Leader's CPU per batch of that request, each time one of them is committed."),
  FETCH_REQUEST("Broker's CPU per fetch request."),
  FETCH_SCAN_PARTITION(
      "Broker's CPU per partition of a fetch session, to walk it and read every log."),
  FETCH_PARK_PARTITION(
      "Broker's CPU per partition to watch and later unwatch a fetch that has to wait."),
  FETCH_CHECK_PARTITION("Broker's CPU per partition each time it checks a waiting fetch."),
  FETCH_REREAD_PARTITION("Broker's CPU per partition to read again once a fetch has waited."),
  FETCH_DATA_PARTITION("Broker's CPU per partition that a fetch returns data for."),
  FETCH_ADVANCE_PARTITION(
      "Leader's CPU per partition in which a follower's fetch reports progress."),
  FOLLOWER_REQUEST("Follower's CPU per fetch."),
  FOLLOWER_SCAN_PARTITION("Follower's CPU per partition to build a fetch."),
  FOLLOWER_APPEND("Follower's CPU per partition with data in a response."),
  FOLLOWER_APPEND_KIB("Follower's CPU per KiB checksummed and written to the page cache."),
  SEND_RECORD("Java producer's CPU per record, on the application's thread."),
  SEND_KEY("What a key adds to that, for its hash and the search for its partition's queue."),
  SEND_KIB("Its CPU per KiB copied into a batch."),
  SEND_BATCH("Its CPU per batch begun."),
  SENDER_PASS("CPU per pass of its sender thread."),
  SENDER_SCAN_PARTITION("The sender's CPU per partition queue in each pass."),
  SENDER_DRAIN_PARTITION("The sender's CPU per partition of a broker that it drains."),
  SENDER_REQUEST("The sender's CPU to send a request and read its response."),
  SENDER_BATCH("The sender's CPU per batch sent and completed."),
  SENDER_KIB("The sender's CPU per KiB checksummed and written to the socket."),
  ACKNOWLEDGE_RECORD("The sender's CPU per record, for its future and callback."),
  LIBRDKAFKA_RECORD(
      "librdkafka's CPU per record on the application's thread, with its delivery report."),
  LIBRDKAFKA_CONTENTION(
      "What each of its broker threads adds to that, by competing for the queues' locks."),
  LIBRDKAFKA_REQUEST("A broker thread's CPU per request."),
  LIBRDKAFKA_SCAN_PARTITION("A broker thread's CPU per partition of its own, in each request."),
  LIBRDKAFKA_SEND_RECORD("A broker thread's CPU per record."),
  LIBRDKAFKA_KIB("A broker thread's CPU per KiB."),
  POLL_REQUEST("Consumer's CPU to send a fetch and read its response."),
  POLL_RECORD("Consumer's CPU per record returned by poll."),
  POLL_KIB("Consumer's CPU per KiB read from the socket and checksummed."),
  POLL_SCAN_PARTITION("Consumer's CPU per assigned partition to build a fetch."),
  POLL_CALL_PARTITION("Java consumer's CPU per assigned partition in each poll."),
  POLL_DATA_PARTITION("Consumer's CPU per partition with data in a response."),
  METADATA_PARTITION("CPU per partition to write or read a Metadata response."),
  LZ4_BATCH("CPU per batch compressed with lz4."),
  LZ4_KIB("CPU per KiB compressed with lz4."),
  LZ4_DECOMPRESS_BATCH("CPU per batch decompressed with lz4."),
  LZ4_DECOMPRESS_KIB("CPU per KiB that comes out of lz4."),
  SNAPPY_BATCH("CPU per batch compressed with snappy."),
  SNAPPY_KIB("CPU per KiB compressed with snappy."),
  SNAPPY_DECOMPRESS_BATCH("CPU per batch decompressed with snappy."),
  SNAPPY_DECOMPRESS_KIB("CPU per KiB that comes out of snappy."),
  ZSTD_BATCH("CPU per batch compressed with zstd."),
  ZSTD_KIB("CPU per KiB compressed with zstd."),
  ZSTD_DECOMPRESS_BATCH("CPU per batch decompressed with zstd."),
  ZSTD_DECOMPRESS_KIB("CPU per KiB that comes out of zstd."),
  GZIP_BATCH("CPU per batch compressed with gzip."),
  GZIP_KIB("CPU per KiB compressed with gzip."),
  GZIP_DECOMPRESS_BATCH("CPU per batch decompressed with gzip."),
  GZIP_DECOMPRESS_KIB("CPU per KiB that comes out of gzip.");

  private final Quantity quantity;
  private final String meaning;

  DataCost(String meaning) {
    this(Quantity.TIME, meaning);
  }

  DataCost(Quantity quantity, String meaning) {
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
