version: 2
description: How long partitions are unavailable after a crash, a shutdown or the controller's loss, with
  ZooKeeper and KRaft, up to two million partitions.
seed: 1
duration: 6min
warmup: 5s
start: busiest
replications: 2
resolution: 0s
fast-forward: true
cluster:
  metadata: kraft
  brokers: 200
  controllers: 3
  zones: 1
  hardware:
    preset: m7g.4xlarge
    cores: 16
    cpu-speed: 1
    memory: 64GiB
    heap: 0B
    network: 937.5MB/s
    network-burst: 1.875GB/s
    round-trip: 225us
    cross-zone-round-trip: 1ms
    disk-burst: 1.25GB/s
    disk-size: auto
    fsync: 1ms
    max-socket-buffer: 208KiB
    max-map-count: 65530
    max-open-files: 100000
    price: 476.54
    disk-price: 0.08
    disk-throughput-price: 0.04
    disk-iops-price: 0.005
    cross-zone-price: 0.02
    remote-latency: 100ms
    remote-stream: 85MB/s
    remote-price: 0.023
  controller-hardware:
    preset: m7g.2xlarge
    cores: 8
    cpu-speed: 1
    memory: 32GiB
    heap: 0B
    network: 468.75MB/s
    network-burst: 1.875GB/s
    round-trip: 225us
    cross-zone-round-trip: 1ms
    disk-burst: 1.25GB/s
    disk-size: auto
    fsync: 1ms
    max-socket-buffer: 208KiB
    max-map-count: 65530
    max-open-files: 100000
    price: 238.27
    disk-price: 0.08
    disk-throughput-price: 0.04
    disk-iops-price: 0.005
    cross-zone-price: 0.02
    remote-latency: 100ms
    remote-stream: 85MB/s
    remote-price: 0.023
  hosts: separate
  tls: false
  autoscale: none
topics:
  t:
    count: 1
    partitions: 1000
    replication: 3
    size: 0B
    autoscale: none
events:
  fault:
    at: 10s
    do: kill
    target: broker
sweep:
  topics.t.partitions: [1000, 10000, 100000, 500000, 2000000]
  cluster.metadata: [zookeeper, kraft]
  events.fault.do: [kill, shutdown]
  events.fault.target: [broker, controller]
charts: [unavailable_ms, failover_ms]

# Kafka's defaults, which hold wherever a config map doesn't say otherwise.
# cluster and topics:
#   num.network.threads: 3
#   inter.broker.listener.name: (none)
#   num.io.threads: 8
#   socket.send.buffer.bytes: 102400
#   socket.receive.buffer.bytes: 102400
#   fetch.max.bytes: 57671680
#   max.incremental.fetch.session.cache.slots: 1000
#   replica.socket.receive.buffer.bytes: 65536
#   num.replica.fetchers: 1
#   replica.fetch.wait.max.ms: 500
#   replica.fetch.min.bytes: 1
#   replica.fetch.max.bytes: 1048576
#   replica.fetch.response.max.bytes: 10485760
#   replica.fetch.backoff.ms: 1000
#   replica.socket.timeout.ms: 30000
#   replica.lag.time.max.ms: 30000
#   replication.quota.window.num: 11
#   replication.quota.window.size.seconds: 1
#   replica.selector.class: (none)
#   log.dirs: (none)
#   num.recovery.threads.per.data.dir: 1 in Kafka 3.9; 2 in Kafka 4.4
#   log.flush.scheduler.interval.ms: 9223372036854775807
#   log.retention.check.interval.ms: 300000
#   auto.leader.rebalance.enable: true
#   leader.imbalance.check.interval.seconds: 300
#   leader.imbalance.per.broker.percentage: 10
#   controlled.shutdown.enable: true
#   broker.heartbeat.interval.ms: 2000
#   broker.session.timeout.ms: 9000
#   controller.quorum.fetch.timeout.ms: 2000
#   controller.quorum.election.timeout.ms: 1000
#   controller.quorum.append.linger.ms: 25
#   zookeeper.session.timeout.ms: 18000
#   zookeeper.max.in.flight.requests: 10
#   tickTime: 3000
#   group.initial.rebalance.delay.ms: 3000
#   group.min.session.timeout.ms: 6000
#   group.coordinator.append.linger.ms: 0 in Kafka 3.9; -1 in Kafka 4.4
#   group.consumer.heartbeat.interval.ms: 5000
#   group.consumer.session.timeout.ms: 45000
#   group.consumer.assignment.interval.ms: 0 in Kafka 3.9; 1000 in Kafka 4.4
#   quota.window.num: 11
#   quota.window.size.seconds: 1
#   transaction.max.timeout.ms: 900000
#   transaction.abort.timed.out.transaction.cleanup.interval.ms: 10000
#   transaction.partition.verification.enable: true
#   add.partitions.to.txn.retry.backoff.ms: 20
#   add.partitions.to.txn.retry.backoff.max.ms: 100
#   transaction.state.log.num.partitions: 50
#   transaction.state.log.replication.factor: 3
#   transaction.state.log.min.isr: 2
#   group.share.record.lock.duration.ms: 30000
#   group.share.partition.max.record.locks: 200 in Kafka 3.9; 2000 in Kafka 4.4
#   group.share.delivery.count.limit: 5
#   group.share.max.size: 200
#   group.share.heartbeat.interval.ms: 5000
#   group.share.session.timeout.ms: 45000
#   share.coordinator.append.linger.ms: 10 in Kafka 3.9; -1 in Kafka 4.4
#   share.coordinator.state.topic.num.partitions: 50
#   share.coordinator.state.topic.replication.factor: 3
#   share.coordinator.state.topic.min.isr: 2
#   log.cleaner.threads: 1
#   log.cleaner.dedupe.buffer.size: 134217728
#   log.cleaner.backoff.ms: 15000
#   log.cleaner.io.max.bytes.per.second: 1.7976931348623157E308
#   remote.log.manager.task.interval.ms: 30000
#   remote.log.manager.copier.thread.pool.size: 10
#   remote.log.manager.copy.max.bytes.per.second: 9223372036854775807
#   remote.log.reader.threads: 10
#   remote.log.manager.fetch.max.bytes.per.second: 9223372036854775807
#   offsets.topic.num.partitions: 50
#   offsets.topic.replication.factor: 3
#   min.insync.replicas: 1
#   unclean.leader.election.enable: false
#   log.flush.interval.messages: 9223372036854775807
#   log.flush.interval.ms: 9223372036854775807
#   log.retention.ms: 604800000
#   log.retention.bytes: -1
#   log.cleanup.policy: delete
#   log.cleaner.min.cleanable.ratio: 0.5
#   log.cleaner.min.compaction.lag.ms: 0
#   log.cleaner.max.compaction.lag.ms: 9223372036854775807
#   log.local.retention.ms: -2
#   log.local.retention.bytes: -2
#   log.segment.delete.delay.ms: 60000
#   message.max.bytes: 1048588
#   compression.type: producer
#   log.roll.ms: 604800000
#   log.segment.bytes: 1073741824
