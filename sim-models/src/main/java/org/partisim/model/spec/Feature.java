package org.partisim.model.spec;

/** Behaviour that changed between Kafka releases, with the first release that has it. */
public enum Feature {
  /** KAFKA-5642: the controller sends ZooKeeper requests without waiting for each reply. */
  PIPELINED_ZOOKEEPER(1, 1),
  /** KIP-227: a fetch names only the partitions that changed. */
  FETCH_SESSIONS(1, 1),
  /** KIP-219: a client that is over its quota is answered at once, and then muted. */
  THROTTLE_AFTER_RESPONSE(2, 0),
  /** KIP-91: a batch is given up after delivery.timeout.ms, not request.timeout.ms. */
  DELIVERY_TIMEOUT(2, 1),
  /** KIP-345. */
  STATIC_MEMBERSHIP(2, 3),
  /** KIP-480: keyless records stay on a partition until it needs a new batch. */
  STICKY_PARTITIONER(2, 4),
  /** KIP-392. */
  FOLLOWER_FETCHING(2, 4),
  /** KIP-429. */
  COOPERATIVE_REBALANCING(2, 4),
  /** KIP-497: leaders ask the controller to change an ISR instead of writing to ZooKeeper. */
  ALTER_PARTITION(2, 7),
  /** KAFKA-15046: for each segment, files and directories are synced while the log is locked. */
  SYNCS_UNDER_LOG_LOCK(3, 0),
  /** The KRaft controller returns leadership to preferred replicas. */
  KRAFT_PREFERRED_ELECTION(3, 2),
  /** KIP-794: keyless records move on after {@code batch.size} bytes and avoid slow brokers. */
  UNIFORM_STICKY_PARTITIONER(3, 3),
  /** In KRaft, an ISR shrink alone leaves the leader epoch unchanged. */
  ISR_SHRINK_KEEPS_EPOCH(3, 6),
  /** KIP-890: a leader asks the coordinator whether a partition is in a transaction. */
  TRANSACTION_VERIFICATION(3, 6),
  /** KIP-405. */
  TIERED_STORAGE(3, 6),
  /** KIP-951: a not-leader answer names the new leader. */
  LEADER_HINTS(3, 7),
  /** KIP-580: the backoff between retries doubles. */
  EXPONENTIAL_RETRY_BACKOFF(3, 7),
  /** KIP-966: the high watermark stands still while the ISR is below its minimum. */
  STRICT_MIN_ISR(3, 7),
  /** Truncating a log no longer syncs the epoch checkpoint on the fetcher's thread. */
  ASYNC_EPOCH_TRUNCATION(3, 7),
  /** min.insync.replicas is capped at the replication factor. */
  EFFECTIVE_MIN_ISR(3, 7),
  /** Those syncs have moved to a background thread. */
  BACKGROUND_SEGMENT_SYNCS(3, 7),
  /** The KRaft controller obeys unclean.leader.election.enable. */
  KRAFT_UNCLEAN_ELECTION(3, 9),
  /** A record that opens a batch no longer asks the partitioner twice, as it did from 2.4. */
  PARTITIONER_ASKED_ONCE(4, 0),
  /** KAFKA-17182: a consumer does not fetch from a broker while it has any of its data buffered. */
  FETCH_AFTER_BUFFER(4, 0),
  /** KIP-848. */
  CONSUMER_PROTOCOL(4, 0),
  /** KIP-890: leaders add partitions to a transaction, where producers had to. */
  TRANSACTIONS_V2(4, 0),
  /** KRaft looks for expired sessions every eighth of the timeout. */
  PERIODIC_FENCING(4, 0),
  /** KIP-996: a voter asks for pre-votes before it stands. */
  PRE_VOTE(4, 0),
  /** KIP-966: replicas that left an ISR below its minimum may still lead. */
  ELIGIBLE_LEADER_REPLICAS(4, 1),
  /** A commit in the metadata log answers parked fetches. */
  COMMIT_WAKES_FETCHES(4, 1),
  /** KIP-932. */
  SHARE_GROUPS(4, 2),
  /** KAFKA-14915: one fetch may read several partitions from remote storage. */
  PARALLEL_REMOTE_READS(4, 2),
  /** A producer can prefer leaders in its own rack, and take buffer space as its batches fill. */
  RACK_AWARE_PRODUCER(4, 4);

  private final int major;
  private final int minor;

  Feature(int major, int minor) {
    this.major = major;
    this.minor = minor;
  }

  public KafkaVersion since() {
    return new KafkaVersion(major, minor);
  }
}
