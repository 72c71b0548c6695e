version: 1
description: What pipelining its ZooKeeper requests gained the controller in Kafka 1.1, when a broker
  or the controller stops or crashes.
seed: 1
duration: 5min
warmup: 5s
replications: 2
resolution: 0s
cluster:
  metadata: zookeeper
  kafka: 1.1
  brokers: 5
  controllers: 5
  zones: 1
  hardware:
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
  controller-hardware:
    preset: m7g.large
    cores: 2
    cpu-speed: 1
    memory: 8GiB
    network: 117.125MB/s
    round-trip: 150us
    cross-zone-round-trip: 1ms
    disk-write: 78.75MB/s
    disk-read: 78.75MB/s
    disk-iops: 16000
    disk-size: 1TB
    fsync: 1ms
    max-map-count: 65530
    max-open-files: 100000
    price: 59.57
    disk-price: 0.08
    cross-zone-price: 0.02
  hosts: separate
  tls: false
  autoscale: none
topics:
  t:
    count: 500
    partitions: 50
    replication: 2
    size: 0B
    autoscale: none
events:
  fault:
    at: 10s
    do: shutdown
    target: broker
sweep:
  topics.t.count: [20, 100, 500, 1000]
  cluster.kafka: [1.0, 1.1]
  events.fault.do: [shutdown, kill]
  events.fault.target: [broker, controller]
charts: [controller_busy_ms, election_ms]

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
#   replica.lag.time.max.ms: 10000
#   replica.selector.class: (none)
#   num.recovery.threads.per.data.dir: 1
#   auto.leader.rebalance.enable: true
#   leader.imbalance.check.interval.seconds: 300
#   leader.imbalance.per.broker.percentage: 10
#   controlled.shutdown.enable: true
#   broker.heartbeat.interval.ms: 2000
#   broker.session.timeout.ms: 9000
#   controller.quorum.fetch.timeout.ms: 2000
#   controller.quorum.election.timeout.ms: 1000
#   controller.quorum.append.linger.ms: 25
#   zookeeper.session.timeout.ms: 6000
#   zookeeper.max.in.flight.requests: 10
#   tickTime: 3000
#   group.initial.rebalance.delay.ms: 3000
#   group.consumer.heartbeat.interval.ms: 5000
#   group.consumer.session.timeout.ms: 45000
#   group.consumer.assignment.interval.ms: 0
#   offsets.topic.num.partitions: 50
#   offsets.topic.replication.factor: 3
#   min.insync.replicas: 1
#   unclean.leader.election.enable: false
#   log.flush.interval.messages: 9223372036854775807
#   log.flush.interval.ms: 9223372036854775807
#   log.retention.ms: 604800000
#   log.retention.bytes: -1
#   message.max.bytes: 1000012
#   log.roll.ms: 604800000
#   log.segment.bytes: 1073741824
