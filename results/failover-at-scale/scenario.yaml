version: 1
description: How long partitions are unavailable after a crash, a shutdown or the controller's loss, with
  ZooKeeper and KRaft, up to two million partitions.
seed: 1
duration: 6min
warmup: 5s
replications: 2
resolution: 0s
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
    network: 937.5MB/s
    round-trip: 150us
    cross-zone-round-trip: 1ms
    disk-write: 625MB/s
    disk-read: 625MB/s
    disk-iops: 16000
    disk-size: 1TB
    fsync: 1ms
    max-map-count: 65530
    max-open-files: 100000
    price: 476.54
    disk-price: 0.08
    cross-zone-price: 0.02
  controller-hardware:
    preset: m7g.2xlarge
    cores: 8
    cpu-speed: 1
    memory: 32GiB
    network: 468.75MB/s
    round-trip: 150us
    cross-zone-round-trip: 1ms
    disk-write: 312.5MB/s
    disk-read: 312.5MB/s
    disk-iops: 16000
    disk-size: 1TB
    fsync: 1ms
    max-map-count: 65530
    max-open-files: 100000
    price: 238.27
    disk-price: 0.08
    cross-zone-price: 0.02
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
charts: [failover_ms, unavailable_ms]

# Kafka's defaults, which hold wherever a config map doesn't say otherwise.
# cluster and topics:
#   num.network.threads: 3
#   num.io.threads: 8
#   socket.send.buffer.bytes: 102400
#   socket.receive.buffer.bytes: 102400
#   replica.socket.receive.buffer.bytes: 65536
#   num.replica.fetchers: 1
#   replica.fetch.wait.max.ms: 500
#   replica.fetch.min.bytes: 1
#   replica.fetch.max.bytes: 1048576
#   replica.fetch.response.max.bytes: 10485760
#   replica.fetch.backoff.ms: 1000
#   replica.socket.timeout.ms: 30000
#   replica.lag.time.max.ms: 30000
#   replica.selector.class: (none)
#   num.recovery.threads.per.data.dir: 1 in Kafka 3.9; 2 in Kafka 4.4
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
#   group.consumer.heartbeat.interval.ms: 5000
#   group.consumer.session.timeout.ms: 45000
#   group.consumer.assignment.interval.ms: 0 in Kafka 3.9; 1000 in Kafka 4.4
#   offsets.topic.num.partitions: 50
#   offsets.topic.replication.factor: 3
#   min.insync.replicas: 1
#   unclean.leader.election.enable: false
#   log.flush.interval.messages: 9223372036854775807
#   log.flush.interval.ms: 9223372036854775807
#   log.retention.ms: 604800000
#   log.retention.bytes: -1
#   message.max.bytes: 1048588
#   log.roll.ms: 604800000
#   log.segment.bytes: 1073741824
