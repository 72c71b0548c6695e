package org.partisim.benchmarks.costs;

import java.util.Locale;

/** The figures that are measured. Each is CPU time on one thread, unless it is called a delay. */
enum Cost {
  PRODUCE_REQUEST("KafkaApis", "to parse, handle and answer a produce request"),
  APPEND_BATCH("Partition", "per batch that a leader appends"),
  APPEND_RECORD("LogValidator", "per record that a leader validates"),
  APPEND_KIB("UnifiedLog", "per KiB that a leader checksums and writes to the page cache"),
  PRODUCE_PARK_PARTITION("DelayedProduce", "per partition of a request with acks=all"),
  PRODUCE_CHECK_PARTITION("DelayedProduce", "per partition of such a request in each check"),
  FETCH_REQUEST("KafkaApis", "to parse, handle and answer a fetch"),
  FETCH_SCAN_PARTITION("ReplicaManager", "per partition to walk a session and read its idle logs"),
  FETCH_DATA_PARTITION("LogSegment", "per partition that a fetch finds data in"),
  FETCH_ADVANCE_PARTITION("Partition", "per partition whose high watermark a fetch advances"),
  FETCH_PARK_PARTITION("DelayedOperationPurgatory", "per partition of a fetch that has to wait"),
  FETCH_CHECK_PARTITION("DelayedFetch", "per partition in each check of a waiting fetch"),
  FETCH_REREAD_PARTITION("DelayedFetch", "per partition to read again after waiting"),
  FETCH_PURGE_PARTITION("DelayedOperationPurgatory", "per partition to unwatch a completed fetch"),
  FOLLOWER_REQUEST("ReplicaFetcherThread", "to build a fetch and read its response"),
  FOLLOWER_SCAN_PARTITION("RemoteLeaderEndPoint", "per partition of the session to build a fetch"),
  FOLLOWER_APPEND("ReplicaFetcherThread", "per partition with data in a response"),
  FOLLOWER_ADVANCE_PARTITION("ReplicaFetcherThread", "per partition with only a high watermark"),
  FOLLOWER_APPEND_KIB("UnifiedLog", "per KiB that a follower checksums and writes"),

  SEND_RECORD("KafkaProducer", "per record, on the application's thread"),
  SEND_KIB("KafkaProducer", "per KiB copied into a batch, on the application's thread"),
  SEND_BATCH("RecordAccumulator", "per batch begun, on the application's thread"),
  SENDER_PASS("Sender", "per pass of the sender, with its select"),
  SENDER_SCAN_PARTITION("RecordAccumulator", "per partition queue in each pass"),
  SENDER_SCAN_BATCH("RecordAccumulator", "more per queue that holds a batch, in each pass"),
  SENDER_DRAIN_PARTITION("RecordAccumulator", "per partition of a broker that is drained"),
  SENDER_REQUEST("Sender", "to send a request and read its response, with the socket"),
  SENDER_BATCH("Sender", "per batch drained, sent and completed"),
  SENDER_KIB("Sender", "per KiB checksummed and written to the socket"),
  ACKNOWLEDGE_RECORD("ProducerBatch", "per record, for its future and an empty callback"),

  POLL_REQUEST("KafkaConsumer", "to send a fetch and read its response, with the socket"),
  POLL_SCAN_PARTITION("Fetcher", "per assigned partition in each fetch, with one poll"),
  POLL_CALL_PARTITION("SubscriptionState", "per assigned partition in each further poll"),
  POLL_DATA_PARTITION("FetchCollector", "per partition with data in a response"),
  POLL_RECORD("CompletedFetch", "per record returned by poll"),
  POLL_KIB("CompletedFetch", "per KiB read from the socket, checksummed and copied"),
  COMMIT_REQUEST("ConsumerCoordinator", "to send a commit and read its answer, with the socket"),
  COMMIT_OFFSET("ConsumerCoordinator", "per partition of a commit"),

  METADATA_REQUEST("KafkaApis", "to parse, handle and answer a Metadata request"),
  METADATA_WRITE_PARTITION("KRaftMetadataCache", "per partition that a broker describes"),
  METADATA_RESPONSE("Metadata", "for a client to take in a Metadata response"),
  METADATA_READ_PARTITION("Metadata", "per partition that a client takes in"),

  LZ4_BATCH("Lz4Compression", "per batch compressed"),
  LZ4_KIB("Lz4Compression", "per KiB compressed"),
  LZ4_DECOMPRESS_BATCH("Lz4Compression", "per batch decompressed"),
  LZ4_DECOMPRESS_KIB("Lz4Compression", "per KiB that comes out"),
  SNAPPY_BATCH("SnappyCompression", "per batch compressed"),
  SNAPPY_KIB("SnappyCompression", "per KiB compressed"),
  SNAPPY_DECOMPRESS_BATCH("SnappyCompression", "per batch decompressed"),
  SNAPPY_DECOMPRESS_KIB("SnappyCompression", "per KiB that comes out"),
  ZSTD_BATCH("ZstdCompression", "per batch compressed"),
  ZSTD_KIB("ZstdCompression", "per KiB compressed"),
  ZSTD_DECOMPRESS_BATCH("ZstdCompression", "per batch decompressed"),
  ZSTD_DECOMPRESS_KIB("ZstdCompression", "per KiB that comes out"),
  GZIP_BATCH("GzipCompression", "per batch compressed"),
  GZIP_KIB("GzipCompression", "per KiB compressed"),
  GZIP_DECOMPRESS_BATCH("GzipCompression", "per batch decompressed"),
  GZIP_DECOMPRESS_KIB("GzipCompression", "per KiB that comes out"),

  TLS_MESSAGE("SSLEngine", "per message encrypted or decrypted"),
  TLS_KIB("SSLEngine", "per KiB encrypted or decrypted"),

  SOCKET_MESSAGE("Selector", "to write or read a message on loopback, with the wait for it"),
  SOCKET_KIB("Selector", "per KiB written or read"),
  SENDFILE_PARTITION("FileRecords", "per partition whose data a fetch response sends from a file"),
  SENDFILE_KIB("FileRecords", "per KiB sent from the page cache"),
  THREAD_WAKE("ArrayBlockingQueue", "to wake another thread, sleep and be woken"),
  THREAD_HANDOFF("ArrayBlockingQueue", "delay until a sleeping thread has taken a request"),

  ROLL_SEGMENT("UnifiedLog", "to roll a segment, without its flush"),
  ROLL_SEGMENT_DELAY("UnifiedLog", "delay while a roll holds the log's lock"),
  LOAD_LOG("LogLoader", "to open a log after a clean shutdown"),
  LOAD_SEGMENT("LogLoader", "per segment opened"),
  RECOVER_SEGMENT("LogSegment", "more per segment that is rescanned after a crash"),
  RECOVER_BATCH("LogSegment", "per batch rescanned"),
  RECOVER_KIB("LogSegment", "per KiB rescanned from the page cache"),
  CLEAN_LOG("Cleaner", "to compact a log into one new segment"),
  CLEAN_RECORD("Cleaner", "per dirty record, when half of them are kept"),
  CLEAN_KIB("Cleaner", "per dirty KiB, when half of them are kept");

  /** The class that does most of the work. */
  final String timedClass;

  final String meaning;

  Cost(String timedClass, String meaning) {
    this.timedClass = timedClass;
    this.meaning = meaning;
  }

  /** The name in a costs file. */
  String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  Work times(double count) {
    return Work.NONE.and(this, count);
  }
}
