package org.partisim.model.spec;

import static org.partisim.model.spec.Setting.Scope.BROKER;
import static org.partisim.model.spec.Setting.Scope.CONSUMER;
import static org.partisim.model.spec.Setting.Scope.PRODUCER;
import static org.partisim.model.spec.Setting.Type.BYTES;
import static org.partisim.model.spec.Setting.Type.COUNT;
import static org.partisim.model.spec.Setting.Type.DECIMAL;
import static org.partisim.model.spec.Setting.Type.FLAG;
import static org.partisim.model.spec.Setting.Type.MILLIS;
import static org.partisim.model.spec.Setting.Type.SECONDS;
import static org.partisim.model.spec.Setting.Type.TEXT;

import com.google.common.base.Splitter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every Kafka setting that the model acts on: its name, unit, least value, default and meaning.
 *
 * <p>A default is a value followed by its exceptions: {@code "0; 4.0=5; librdkafka=5"} is 0, but 5
 * from Kafka 4.0 and with librdkafka.
 */
public enum Setting {
  ACKS(
      PRODUCER,
      "acks",
      TEXT,
      0,
      "1; 3.0=all; librdkafka=all",
      "Replicas that must have a batch before it is acknowledged: 0, 1 or all."),
  ENABLE_IDEMPOTENCE(
      PRODUCER,
      "enable.idempotence",
      FLAG,
      0,
      "false; 3.0=true; librdkafka=false",
      "Brokers drop retried duplicates and keep order. Needs acks=all and retries."),
  RETRIES(
      PRODUCER,
      "retries",
      COUNT,
      0,
      "0; 2.1=2147483647; librdkafka=2147483647",
      "Attempts after the first."),
  BATCH_SIZE(
      PRODUCER,
      "batch.size",
      BYTES,
      0,
      "16384; librdkafka=1000000",
      "Size of a full batch, and the buffer space that each batch reserves."),
  LINGER_MS(
      PRODUCER,
      "linger.ms",
      MILLIS,
      0,
      "0; 4.0=5; librdkafka=5",
      "How long a batch waits for more records."),
  BUFFER_MEMORY(
      PRODUCER,
      "buffer.memory",
      BYTES,
      1,
      "33554432; librdkafka=1073741824",
      "Space for unacknowledged batches; send blocks when it runs out."),
  MAX_BLOCK_MS(
      PRODUCER,
      "max.block.ms",
      MILLIS,
      0,
      "60000",
      "How long send waits for buffer space before the record fails."),
  MAX_REQUEST_SIZE(
      PRODUCER,
      "max.request.size",
      BYTES,
      1,
      "1048576; librdkafka=1000000",
      "Largest produce request."),
  MAX_IN_FLIGHT(
      PRODUCER,
      "max.in.flight.requests.per.connection",
      COUNT,
      1,
      "5; librdkafka=1000000",
      "Unanswered requests per broker."),
  DELIVERY_TIMEOUT_MS(
      PRODUCER,
      "delivery.timeout.ms",
      MILLIS,
      0,
      "120000; librdkafka=300000",
      "Age at which a batch is given up. For librdkafka, 0 is never."),
  COMPRESSION_TYPE(
      PRODUCER, "compression.type", TEXT, 0, "none", "none, gzip, snappy, lz4 or zstd."),
  PARTITIONER_CLASS(
      PRODUCER,
      "partitioner.class",
      TEXT,
      0,
      "default",
      "default, round-robin or sticky (the one before Kafka 3.3), or Kafka's class for it."),
  ADAPTIVE_PARTITIONING(
      PRODUCER,
      "partitioner.adaptive.partitioning.enable",
      FLAG,
      0,
      "true",
      "Keyless records prefer partitions with short queues (from Kafka 3.3)."),
  IGNORE_KEYS(
      PRODUCER,
      "partitioner.ignore.keys",
      FLAG,
      0,
      "false",
      "Partition keyed records as if they had no key."),
  STICKY_LINGER_MS(
      PRODUCER,
      "sticky.partitioning.linger.ms",
      MILLIS,
      0,
      "10",
      "How long librdkafka keeps keyless records on one partition; twice linger.ms unless it is stated."),

  TRANSACTION_TIMEOUT_MS(
      PRODUCER,
      "transaction.timeout.ms",
      MILLIS,
      1,
      "60000",
      "A transaction that has been open for this long is aborted."),
  RACK_AWARE_PARTITIONING(
      PRODUCER,
      "partitioner.rack.aware",
      FLAG,
      0,
      "false",
      "Keyless records go to leaders in the zone of the producer's client.rack (from Kafka 4.4)."),
  BUFFER_ALLOCATION(
      PRODUCER,
      "buffer.memory.allocation.strategy",
      TEXT,
      0,
      "full",
      "incremental has a batch take only the buffer space that it fills (from Kafka 4.4)."),
  LIBRDKAFKA_PARTITIONER(
      PRODUCER,
      "partitioner",
      TEXT,
      0,
      "consistent_random",
      "How librdkafka places keys: by CRC32 (consistent), as Java does (murmur2), or not at all (random)."),
  BATCH_NUM_MESSAGES(
      PRODUCER,
      "batch.num.messages",
      COUNT,
      1,
      "10000",
      "Most records in one of librdkafka's batches."),
  QUEUE_MAX_MESSAGES(
      PRODUCER,
      "queue.buffering.max.messages",
      COUNT,
      0,
      "100000",
      "Most records that librdkafka holds unacknowledged; 0 is no limit."),
  SEND_BUFFER_BYTES(
      PRODUCER,
      "send.buffer.bytes",
      BYTES,
      -1,
      "131072; librdkafka=-1",
      "Socket buffer, which limits the bytes sent per round trip; -1 is automatic."),

  REQUEST_TIMEOUT_MS(
      Scope.CLIENT,
      "request.timeout.ms",
      MILLIS,
      1,
      "30000",
      "Wait for an answer before the connection is closed."),
  SOCKET_TIMEOUT_MS(
      Scope.CLIENT,
      "socket.timeout.ms",
      MILLIS,
      1,
      "60000",
      "The same for librdkafka, which only passes request.timeout.ms on to the broker."),
  RETRY_BACKOFF_MS(
      Scope.CLIENT,
      "retry.backoff.ms",
      MILLIS,
      0,
      "100",
      "First pause before a retry or another metadata request."),
  RETRY_BACKOFF_MAX_MS(
      Scope.CLIENT,
      "retry.backoff.max.ms",
      MILLIS,
      0,
      "1000",
      "Longest such pause (from Kafka 3.7)."),
  RECONNECT_BACKOFF_MS(
      Scope.CLIENT,
      "reconnect.backoff.ms",
      MILLIS,
      0,
      "50; librdkafka=100",
      "First pause before connecting again."),
  RECONNECT_BACKOFF_MAX_MS(
      Scope.CLIENT,
      "reconnect.backoff.max.ms",
      MILLIS,
      0,
      "1000; librdkafka=10000",
      "Longest such pause."),
  CONNECTION_SETUP_TIMEOUT_MS(
      Scope.CLIENT,
      "socket.connection.setup.timeout.ms",
      MILLIS,
      1,
      "127000; 2.7=10000; librdkafka=30000",
      "Wait for a silent host to accept a connection."),
  METADATA_MAX_AGE_MS(
      Scope.CLIENT,
      "metadata.max.age.ms",
      MILLIS,
      0,
      "300000",
      "Metadata is refreshed at least this often."),

  METADATA_REFRESH_INTERVAL_MS(
      Scope.CLIENT,
      "topic.metadata.refresh.interval.ms",
      MILLIS,
      -1,
      "300000",
      "The same for librdkafka; -1 is never."),
  RECEIVE_BUFFER_BYTES(
      CONSUMER,
      "receive.buffer.bytes",
      BYTES,
      -1,
      "65536; librdkafka=-1",
      "Socket buffer, which limits the bytes fetched per round trip; -1 is automatic."),
  FETCH_MIN_BYTES(CONSUMER, "fetch.min.bytes", BYTES, 0, "1", "Data that a fetch waits for."),
  FETCH_MAX_WAIT_MS(CONSUMER, "fetch.max.wait.ms", MILLIS, 0, "500", "How long it waits."),
  FETCH_MAX_BYTES(CONSUMER, "fetch.max.bytes", BYTES, 0, "52428800", "Largest fetch response."),
  MAX_PARTITION_FETCH_BYTES(
      CONSUMER,
      "max.partition.fetch.bytes",
      BYTES,
      0,
      "1048576",
      "Most data per partition in a fetch response."),
  QUEUED_MIN_MESSAGES(
      CONSUMER,
      "queued.min.messages",
      COUNT,
      1,
      "100000",
      "Records that librdkafka fetches ahead."),
  QUEUED_MAX_KBYTES(CONSUMER, "queued.max.messages.kbytes", COUNT, 1, "65536", "The same in KiB."),
  FETCH_QUEUE_BACKOFF_MS(
      CONSUMER,
      "fetch.queue.backoff.ms",
      MILLIS,
      0,
      "1000",
      "How long it stops fetching when it has that much."),
  AUTO_OFFSET_RESET(
      CONSUMER,
      "auto.offset.reset",
      TEXT,
      0,
      "latest",
      "Where a consumer goes on once retention has deleted its next record: latest, or else the oldest."),
  ISOLATION_LEVEL(
      CONSUMER,
      "isolation.level",
      TEXT,
      0,
      "read_uncommitted; librdkafka=read_committed",
      "read_committed waits for each transaction to end, and skips those that were aborted."),
  SHARE_ISOLATION_LEVEL(
      CONSUMER,
      "share.isolation.level",
      TEXT,
      0,
      "read_uncommitted",
      "The same for a share group."),
  SHARE_LOCK_MS(
      CONSUMER,
      "share.record.lock.duration.ms",
      MILLIS,
      1,
      "30000",
      "A share group's own value for the brokers' group.share.record.lock.duration.ms."),
  SHARE_LOCKS(
      CONSUMER,
      "share.partition.max.record.locks",
      COUNT,
      1,
      "2000",
      "Its own value for group.share.partition.max.record.locks."),
  SHARE_DELIVERIES(
      CONSUMER,
      "share.delivery.count.limit",
      COUNT,
      1,
      "5",
      "Its own value for group.share.delivery.count.limit."),
  MAX_POLL_RECORDS(CONSUMER, "max.poll.records", COUNT, 1, "500", "Most records from one poll."),
  MAX_POLL_INTERVAL_MS(
      CONSUMER,
      "max.poll.interval.ms",
      MILLIS,
      1,
      "300000",
      "A member that polls less often leaves its group."),
  CLIENT_RACK(
      Scope.CLIENT,
      "client.rack",
      TEXT,
      0,
      "",
      "auto for the client's own zone, or zone-N; lets a consumer fetch from a follower there."),
  GROUP_PROTOCOL(CONSUMER, "group.protocol", TEXT, 0, "classic", "classic or consumer."),
  ASSIGNMENT_STRATEGY(
      CONSUMER,
      "partition.assignment.strategy",
      TEXT,
      0,
      "range",
      "Assignors of the classic protocol; the first is used."),
  GROUP_REMOTE_ASSIGNOR(
      CONSUMER,
      "group.remote.assignor",
      TEXT,
      0,
      "uniform",
      "Assignor of the consumer protocol: uniform or range."),
  HEARTBEAT_INTERVAL_MS(
      CONSUMER,
      "heartbeat.interval.ms",
      MILLIS,
      1,
      "3000",
      "Time between a classic member's heartbeats."),
  SESSION_TIMEOUT_MS(
      CONSUMER,
      "session.timeout.ms",
      MILLIS,
      1,
      "10000; 3.0=45000; librdkafka=45000",
      "Silence after which a classic member is expelled."),
  AUTO_COMMIT_INTERVAL_MS(
      CONSUMER,
      "auto.commit.interval.ms",
      MILLIS,
      0,
      "5000",
      "Time between automatic offset commits."),

  NUM_NETWORK_THREADS(
      BROKER,
      "num.network.threads",
      COUNT,
      1,
      "3",
      "Threads that read requests and write responses."),
  INTER_BROKER_LISTENER_NAME(
      BROKER,
      "inter.broker.listener.name",
      TEXT,
      0,
      "",
      "Naming one gives replication a listener, and network threads, of its own."),
  NUM_IO_THREADS(BROKER, "num.io.threads", COUNT, 1, "8", "Threads that handle requests."),
  SOCKET_SEND_BUFFER_BYTES(
      BROKER,
      "socket.send.buffer.bytes",
      BYTES,
      -1,
      "102400",
      "Socket buffer for responses; -1 is automatic."),
  SOCKET_RECEIVE_BUFFER_BYTES(
      BROKER,
      "socket.receive.buffer.bytes",
      BYTES,
      -1,
      "102400",
      "Socket buffer for requests; -1 is automatic."),
  BROKER_FETCH_MAX_BYTES(
      BROKER,
      "fetch.max.bytes",
      BYTES,
      1024,
      "2147483647; 2.5=57671680",
      "Largest fetch response that a broker gives anyone."),
  FETCH_SESSION_SLOTS(
      BROKER,
      "max.incremental.fetch.session.cache.slots",
      COUNT,
      0,
      "1000",
      "Fetch sessions that a broker keeps. Further consumers list every partition in each fetch."),
  REPLICA_SOCKET_RECEIVE_BUFFER_BYTES(
      BROKER,
      "replica.socket.receive.buffer.bytes",
      BYTES,
      -1,
      "65536",
      "A follower's socket buffer; -1 is automatic."),
  NUM_REPLICA_FETCHERS(
      BROKER, "num.replica.fetchers", COUNT, 1, "1", "Fetcher threads per source broker."),
  REPLICA_FETCH_WAIT_MAX_MS(
      BROKER,
      "replica.fetch.wait.max.ms",
      MILLIS,
      1,
      "500",
      "How long a follower's fetch waits for data."),
  REPLICA_FETCH_MIN_BYTES(
      BROKER, "replica.fetch.min.bytes", BYTES, 0, "1", "Data that it waits for."),
  REPLICA_FETCH_MAX_BYTES(
      BROKER,
      "replica.fetch.max.bytes",
      BYTES,
      0,
      "1048576",
      "Most data per partition in a follower's fetch."),
  REPLICA_FETCH_RESPONSE_MAX_BYTES(
      BROKER,
      "replica.fetch.response.max.bytes",
      BYTES,
      0,
      "10485760",
      "Largest response to a follower."),
  REPLICA_FETCH_BACKOFF_MS(
      BROKER,
      "replica.fetch.backoff.ms",
      MILLIS,
      1,
      "1000",
      "Pause for a partition after a fetch error."),
  REPLICA_SOCKET_TIMEOUT_MS(
      BROKER, "replica.socket.timeout.ms", MILLIS, 1, "30000", "A follower's wait for an answer."),
  REPLICA_LAG_TIME_MAX_MS(
      BROKER,
      "replica.lag.time.max.ms",
      MILLIS,
      2,
      "10000; 2.5=30000",
      "A follower behind for this long leaves the ISR."),
  REPLICATION_QUOTA_WINDOW_NUM(
      BROKER,
      "replication.quota.window.num",
      COUNT,
      1,
      "11",
      "Samples over which a move's throttle measures the rate."),
  REPLICATION_QUOTA_WINDOW_SECONDS(
      BROKER, "replication.quota.window.size.seconds", SECONDS, 1, "1", "The length of each."),
  REPLICA_SELECTOR_CLASS(
      BROKER,
      "replica.selector.class",
      TEXT,
      0,
      "",
      "RackAwareReplicaSelector sends consumers to a replica in their zone."),
  LOG_DIRS(
      BROKER,
      "log.dirs",
      TEXT,
      0,
      "",
      "Only their number counts, for the recovery threads. The hardware describes all disks together."),
  NUM_RECOVERY_THREADS(
      BROKER,
      "num.recovery.threads.per.data.dir",
      COUNT,
      1,
      "1; 4.0=2",
      "Threads that load and recover logs at start-up."),
  FLUSH_SCHEDULER_INTERVAL_MS(
      BROKER,
      "log.flush.scheduler.interval.ms",
      MILLIS,
      0,
      "9223372036854775807",
      "Time between the background checks of flush.ms, which does nothing without them."),
  RETENTION_CHECK_INTERVAL_MS(
      BROKER,
      "log.retention.check.interval.ms",
      MILLIS,
      1,
      "300000",
      "Time between looks for segments to delete."),
  AUTO_LEADER_REBALANCE(
      BROKER,
      "auto.leader.rebalance.enable",
      FLAG,
      0,
      "true",
      "Leadership returns to preferred replicas."),
  LEADER_IMBALANCE_CHECK_SECONDS(
      BROKER,
      "leader.imbalance.check.interval.seconds",
      SECONDS,
      1,
      "300",
      "How often that is checked."),
  LEADER_IMBALANCE_PERCENTAGE(
      BROKER,
      "leader.imbalance.per.broker.percentage",
      COUNT,
      0,
      "10",
      "Imbalance that the ZooKeeper controller tolerates."),
  CONTROLLED_SHUTDOWN(
      BROKER,
      "controlled.shutdown.enable",
      FLAG,
      0,
      "true",
      "A stopping broker hands over its partitions first."),
  BROKER_HEARTBEAT_INTERVAL_MS(
      BROKER,
      "broker.heartbeat.interval.ms",
      MILLIS,
      1,
      "2000",
      "Time between heartbeats to the KRaft controller."),
  BROKER_SESSION_TIMEOUT_MS(
      BROKER,
      "broker.session.timeout.ms",
      MILLIS,
      1,
      "9000",
      "Silence after which KRaft fences a broker."),
  QUORUM_FETCH_TIMEOUT_MS(
      BROKER,
      "controller.quorum.fetch.timeout.ms",
      MILLIS,
      1,
      "2000",
      "Silence after which a voter starts an election."),
  QUORUM_ELECTION_TIMEOUT_MS(
      BROKER,
      "controller.quorum.election.timeout.ms",
      MILLIS,
      1,
      "1000",
      "Wait before a failed election is tried again."),
  QUORUM_APPEND_LINGER_MS(
      BROKER,
      "controller.quorum.append.linger.ms",
      MILLIS,
      0,
      "25",
      "How long metadata records wait to be written together."),
  ZOOKEEPER_SESSION_TIMEOUT_MS(
      BROKER,
      "zookeeper.session.timeout.ms",
      MILLIS,
      1,
      "6000; 2.5=18000",
      "Silence after which ZooKeeper ends a broker's session."),
  ZOOKEEPER_MAX_IN_FLIGHT(
      BROKER,
      "zookeeper.max.in.flight.requests",
      COUNT,
      1,
      "10",
      "The controller's unanswered ZooKeeper requests (from Kafka 1.1)."),
  TICK_TIME(BROKER, "tickTime", MILLIS, 1, "3000", "ZooKeeper ends sessions on these ticks."),
  GROUP_INITIAL_REBALANCE_DELAY_MS(
      BROKER,
      "group.initial.rebalance.delay.ms",
      MILLIS,
      0,
      "3000",
      "An empty classic group waits this long for more members."),
  GROUP_MIN_SESSION_TIMEOUT_MS(
      BROKER,
      "group.min.session.timeout.ms",
      MILLIS,
      0,
      "6000",
      "The shortest session with which a classic member may join."),
  GROUP_APPEND_LINGER_MS(
      BROKER,
      "group.coordinator.append.linger.ms",
      MILLIS,
      -1,
      "0; 4.0=5; 4.2=-1",
      "How long a coordinator's write waits for others; -1 adapts, and is taken as none."),
  GROUP_CONSUMER_HEARTBEAT_INTERVAL_MS(
      BROKER,
      "group.consumer.heartbeat.interval.ms",
      MILLIS,
      1,
      "5000",
      "Time between heartbeats in the consumer protocol."),
  GROUP_CONSUMER_SESSION_TIMEOUT_MS(
      BROKER,
      "group.consumer.session.timeout.ms",
      MILLIS,
      1,
      "45000",
      "Silence after which its member is expelled."),
  GROUP_CONSUMER_ASSIGNMENT_INTERVAL_MS(
      BROKER,
      "group.consumer.assignment.interval.ms",
      MILLIS,
      0,
      "0; 4.3=1000",
      "Least time between two computed assignments."),
  QUOTA_WINDOW_NUM(
      BROKER,
      "quota.window.num",
      COUNT,
      1,
      "11",
      "Samples over which a client's quota measures the rate."),
  QUOTA_WINDOW_SECONDS(BROKER, "quota.window.size.seconds", SECONDS, 1, "1", "The length of each."),
  TRANSACTION_MAX_TIMEOUT_MS(
      BROKER,
      "transaction.max.timeout.ms",
      MILLIS,
      1,
      "900000",
      "The longest transaction.timeout.ms that a producer may have."),
  TRANSACTION_CLEANUP_INTERVAL_MS(
      BROKER,
      "transaction.abort.timed.out.transaction.cleanup.interval.ms",
      MILLIS,
      1,
      "10000",
      "Time between looks for transactions that have timed out."),
  TRANSACTION_VERIFICATION(
      BROKER,
      "transaction.partition.verification.enable",
      FLAG,
      0,
      "true",
      "Under the first transaction protocol, leaders check new partitions with the coordinator (from Kafka 3.6)."),
  ADD_PARTITIONS_BACKOFF_MS(
      BROKER,
      "add.partitions.to.txn.retry.backoff.ms",
      MILLIS,
      1,
      "20",
      "A leader's pause before it asks a busy transaction coordinator again."),
  ADD_PARTITIONS_BACKOFF_MAX_MS(
      BROKER,
      "add.partitions.to.txn.retry.backoff.max.ms",
      MILLIS,
      0,
      "100",
      "How long it keeps asking before the producer has to retry."),
  TRANSACTION_TOPIC_PARTITIONS(
      BROKER,
      "transaction.state.log.num.partitions",
      COUNT,
      1,
      "50",
      "Partitions of __transaction_state."),
  TRANSACTION_TOPIC_REPLICATION(
      BROKER,
      "transaction.state.log.replication.factor",
      COUNT,
      1,
      "3",
      "Its replicas, at most one per broker."),
  TRANSACTION_TOPIC_MIN_ISR(
      BROKER, "transaction.state.log.min.isr", COUNT, 1, "2", "Its min.insync.replicas."),
  GROUP_SHARE_LOCK_MS(
      BROKER,
      "group.share.record.lock.duration.ms",
      MILLIS,
      1,
      "30000",
      "How long a member of a share group has to acknowledge the records that it took."),
  GROUP_SHARE_LOCKS(
      BROKER,
      "group.share.partition.max.record.locks",
      COUNT,
      1,
      "200; 4.1=2000",
      "How far beyond a partition's oldest unacknowledged record a share group may read."),
  GROUP_SHARE_DELIVERIES(
      BROKER,
      "group.share.delivery.count.limit",
      COUNT,
      1,
      "5",
      "Deliveries after which a record is given up."),
  GROUP_SHARE_MAX_SIZE(
      BROKER, "group.share.max.size", COUNT, 1, "200", "Most members of a share group."),
  GROUP_SHARE_HEARTBEAT_INTERVAL_MS(
      BROKER,
      "group.share.heartbeat.interval.ms",
      MILLIS,
      1,
      "5000",
      "Time between their heartbeats."),
  GROUP_SHARE_SESSION_TIMEOUT_MS(
      BROKER,
      "group.share.session.timeout.ms",
      MILLIS,
      1,
      "45000",
      "Silence after which one is expelled."),
  SHARE_APPEND_LINGER_MS(
      BROKER,
      "share.coordinator.append.linger.ms",
      MILLIS,
      -1,
      "10; 4.1=5; 4.2=-1",
      "How long a share coordinator's write waits for others; -1 adapts, and is taken as none."),
  SHARE_TOPIC_PARTITIONS(
      BROKER,
      "share.coordinator.state.topic.num.partitions",
      COUNT,
      1,
      "50",
      "Partitions of __share_group_state."),
  SHARE_TOPIC_REPLICATION(
      BROKER,
      "share.coordinator.state.topic.replication.factor",
      COUNT,
      1,
      "3",
      "Its replicas, at most one per broker."),
  SHARE_TOPIC_MIN_ISR(
      BROKER, "share.coordinator.state.topic.min.isr", COUNT, 1, "2", "Its min.insync.replicas."),
  CLEANER_THREADS(BROKER, "log.cleaner.threads", COUNT, 1, "1", "Threads that compact logs."),
  CLEANER_BUFFER_BYTES(
      BROKER,
      "log.cleaner.dedupe.buffer.size",
      BYTES,
      1024,
      "134217728",
      "Their memory for keys, which limits how much one pass cleans."),
  CLEANER_BACKOFF_MS(
      BROKER,
      "log.cleaner.backoff.ms",
      MILLIS,
      0,
      "15000",
      "Their pause when no log needs cleaning."),
  CLEANER_BYTES_PER_SECOND(
      BROKER,
      "log.cleaner.io.max.bytes.per.second",
      DECIMAL,
      1,
      "1.7976931348623157E308",
      "The most that they read and write together."),
  REMOTE_TASK_INTERVAL_MS(
      BROKER,
      "remote.log.manager.task.interval.ms",
      MILLIS,
      1,
      "30000",
      "Time between looks for segments to upload."),
  REMOTE_COPIER_THREADS(
      BROKER,
      "remote.log.manager.copier.thread.pool.size",
      COUNT,
      1,
      "10",
      "Threads that upload segments."),
  REMOTE_COPY_BYTES_PER_SECOND(
      BROKER,
      "remote.log.manager.copy.max.bytes.per.second",
      BYTES,
      1,
      "9223372036854775807",
      "The most that a broker uploads."),
  REMOTE_READER_THREADS(
      BROKER,
      "remote.log.reader.threads",
      COUNT,
      1,
      "10",
      "Threads that read from remote storage."),
  REMOTE_FETCH_BYTES_PER_SECOND(
      BROKER,
      "remote.log.manager.fetch.max.bytes.per.second",
      BYTES,
      1,
      "9223372036854775807",
      "The most that they read."),
  OFFSETS_TOPIC_PARTITIONS(
      BROKER,
      "offsets.topic.num.partitions",
      COUNT,
      1,
      "50",
      "Partitions of __consumer_offsets, which spread groups over coordinators."),
  OFFSETS_TOPIC_REPLICATION(
      BROKER,
      "offsets.topic.replication.factor",
      COUNT,
      1,
      "3",
      "Its replicas, at most one per broker."),

  MIN_INSYNC_REPLICAS(
      "min.insync.replicas",
      "min.insync.replicas",
      COUNT,
      1,
      "1",
      "Smallest ISR that accepts acks=all."),
  UNCLEAN_LEADER_ELECTION(
      "unclean.leader.election.enable",
      "unclean.leader.election.enable",
      FLAG,
      0,
      "false",
      "A replica outside the ISR may lead."),
  FLUSH_MESSAGES(
      "log.flush.interval.messages",
      "flush.messages",
      COUNT,
      1,
      "9223372036854775807",
      "Records appended to a log between fsyncs."),
  FLUSH_MS(
      "log.flush.interval.ms",
      "flush.ms",
      MILLIS,
      0,
      "9223372036854775807",
      "Time between a log's background fsyncs, if log.flush.scheduler.interval.ms is set."),
  RETENTION_MS(
      "log.retention.ms",
      "retention.ms",
      MILLIS,
      -1,
      "604800000",
      "Age at which records are deleted; -1 is never."),
  RETENTION_BYTES(
      "log.retention.bytes",
      "retention.bytes",
      BYTES,
      -1,
      "-1",
      "Size of a partition at which records are deleted; -1 is none."),
  CLEANUP_POLICY(
      "log.cleanup.policy",
      "cleanup.policy",
      TEXT,
      0,
      "delete",
      "delete, compact, or both with a comma between."),
  MIN_DIRTY_RATIO(
      "log.cleaner.min.cleanable.ratio",
      "min.cleanable.dirty.ratio",
      DECIMAL,
      0,
      "0.5",
      "The share of a log that must be new before it is compacted again."),
  MIN_COMPACTION_LAG_MS(
      "log.cleaner.min.compaction.lag.ms",
      "min.compaction.lag.ms",
      MILLIS,
      0,
      "0",
      "Records younger than this are not compacted."),
  MAX_COMPACTION_LAG_MS(
      "log.cleaner.max.compaction.lag.ms",
      "max.compaction.lag.ms",
      MILLIS,
      1,
      "9223372036854775807",
      "A log is compacted once it has new records this old."),
  REMOTE_STORAGE(
      Scope.TOPIC,
      "remote.storage.enable",
      "remote.storage.enable",
      FLAG,
      0,
      "false",
      "Closed segments are uploaded to remote storage (from Kafka 3.6)."),
  LOCAL_RETENTION_MS(
      "log.local.retention.ms",
      "local.retention.ms",
      MILLIS,
      -2,
      "-2",
      "Age at which uploaded records leave the disk; -2 is retention.ms."),
  LOCAL_RETENTION_BYTES(
      "log.local.retention.bytes",
      "local.retention.bytes",
      BYTES,
      -2,
      "-2",
      "Size of a partition at which they do; -2 is retention.bytes."),
  FILE_DELETE_DELAY_MS(
      "log.segment.delete.delay.ms",
      "file.delete.delay.ms",
      MILLIS,
      0,
      "60000",
      "How long a deleted segment stays on disk."),
  MAX_MESSAGE_BYTES(
      "message.max.bytes",
      "max.message.bytes",
      BYTES,
      0,
      "1000012; 2.5=1048588",
      "Largest record that a broker takes; a scenario with larger ones is refused."),
  TOPIC_COMPRESSION_TYPE(
      "compression.type",
      "compression.type",
      TEXT,
      0,
      "producer",
      "The codec that batches are stored with: producer, uncompressed, or one to recompress them with."),
  SEGMENT_MS(
      "log.roll.ms", "segment.ms", MILLIS, 1, "604800000", "Age at which a log starts a new file."),
  SEGMENT_BYTES(
      "log.segment.bytes", "segment.bytes", BYTES, 1024, "1073741824", "Size of a log file.");

  /** Whose setting it is. */
  public enum Scope {
    PRODUCER,
    CONSUMER,
    /** Producers and consumers. */
    CLIENT,
    /** Brokers, controllers and ZooKeeper. */
    BROKER,
    /** A topic's, for which the brokers have no default. */
    TOPIC
  }

  /** How the value is written. All but decimals, flags and text are whole numbers. */
  public enum Type {
    COUNT,
    BYTES,
    MILLIS,
    SECONDS,
    DECIMAL,
    FLAG,
    TEXT
  }

  private final Scope scope;
  private final String key;
  private final @Nullable String topicKey;
  private final Type type;
  private final long minimum;
  private final String defaults;
  private final String meaning;

  Setting(Scope scope, String key, Type type, long minimum, String defaults, String meaning) {
    this(scope, key, null, type, minimum, defaults, meaning);
  }

  /** A broker setting that a topic may override under {@code topicKey}. */
  Setting(String key, String topicKey, Type type, long minimum, String defaults, String meaning) {
    this(BROKER, key, topicKey, type, minimum, defaults, meaning);
  }

  Setting(
      Scope scope,
      String key,
      @Nullable String topicKey,
      Type type,
      long minimum,
      String defaults,
      String meaning) {
    this.scope = scope;
    this.key = key;
    this.topicKey = topicKey;
    this.type = type;
    this.minimum = minimum;
    this.defaults = defaults;
    this.meaning = meaning;
  }

  public Scope scope() {
    return scope;
  }

  /** Kafka's name for it. */
  public String key() {
    return key;
  }

  /** Its name in a topic's settings, if it has one. */
  public @Nullable String topicKey() {
    return topicKey;
  }

  public Type type() {
    return type;
  }

  public long minimum() {
    return minimum;
  }

  public String meaning() {
    return meaning;
  }

  public String defaultFor(KafkaVersion kafka, Client client) {
    if (!defaults.contains("; ")) {
      return defaults;
    }
    List<String> clauses = Splitter.on("; ").splitToList(defaults);
    String value = clauses.get(0);
    for (String clause : clauses.subList(1, clauses.size())) {
      String condition = clause.substring(0, clause.indexOf('='));
      boolean holds =
          Character.isDigit(condition.charAt(0))
              ? kafka.atLeast(
                  new KafkaVersion(
                      condition.charAt(0) - '0', Integer.parseInt(condition.substring(2))))
              : condition.equals(Names.of(client));
      if (holds) {
        value = clause.substring(condition.length() + 1);
      }
    }
    return value;
  }
}
