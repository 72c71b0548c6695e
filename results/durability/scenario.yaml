version: 1
description: What acks and the replication factor decide when one broker's host is lost, and later another
  is cut off.
seed: 1
duration: 180s
warmup: 10s
replications: 3
resolution: 0s
cluster:
  metadata: kraft
  kafka: 4.4
  brokers: 3
  controllers: 3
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
  config:
    min.insync.replicas: 2
  autoscale: none
topics:
  orders:
    count: 1
    partitions: 12
    replication: 3
    size: 0B
    config:
      retention.ms: 86400000
    autoscale: none
producers:
  web:
    topic: orders
    count: 1
    rate: 3000/s
    arrivals: poisson
    record-size: 500B
    keys:
      count: 10000
    key-size: 8B
    compression-ratio: 3
    client: java
    hardware:
      preset: c5n.2xlarge
      cores: 8
      cpu-speed: 0.7
      memory: 21GiB
      network: 1.25GB/s
      round-trip: 150us
      cross-zone-round-trip: 1ms
      disk-write: 437.5MB/s
      disk-read: 437.5MB/s
      disk-iops: 16000
      disk-size: 1TB
      fsync: 1ms
      max-map-count: 65530
      max-open-files: 100000
      price: 315.36
      disk-price: 0.08
      cross-zone-price: 0.02
    config:
      acks: all
events:
  host-lost:
    at: 20s
    do: freeze
    target: broker-1
  host-back:
    at: 60s
    do: start
    target: broker-1
  cut-off:
    at: 90s
    do: isolate
    target: broker-2
  healed:
    at: 130s
    do: heal
    target: broker-2
sweep:
  topics.orders.replication: [1, 2, 3]
  producers.web.config.acks: [1, all]
charts: [lost_records, unavailable_ms, produce_latency_p50_ms]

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
#   num.recovery.threads.per.data.dir: 2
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
#   group.consumer.assignment.interval.ms: 1000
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
# producers (java):
#   acks: all
#   enable.idempotence: true
#   retries: 2147483647
#   batch.size: 16384
#   linger.ms: 5
#   buffer.memory: 33554432
#   max.block.ms: 60000
#   max.request.size: 1048576
#   max.in.flight.requests.per.connection: 5
#   delivery.timeout.ms: 120000
#   compression.type: none
#   partitioner.class: default
#   partitioner.adaptive.partitioning.enable: true
#   partitioner.ignore.keys: false
#   sticky.partitioning.linger.ms: 10
#   send.buffer.bytes: 131072
#   request.timeout.ms: 30000
#   retry.backoff.ms: 100
#   retry.backoff.max.ms: 1000
#   reconnect.backoff.ms: 50
#   reconnect.backoff.max.ms: 1000
#   socket.connection.setup.timeout.ms: 10000
#   metadata.max.age.ms: 300000
