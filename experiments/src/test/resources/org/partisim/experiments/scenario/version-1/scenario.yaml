# Version 1 of the format, as first released. Later releases must read it unchanged.
version: 1
description: Every key of version 1.
seed: 7
duration: 5min
warmup: 30s
replications: 2
resolution: 1ms
cluster:
  metadata: kraft-combined
  kafka: 3.9
  brokers: 4
  controllers: 3
  zones: 2
  broker-zones: [1, 1, 2, 2]
  hardware: profile.yaml
  controller-hardware: {preset: m7g.large, fsync: 200us}
  hosts: separate
  tls: true
  config: {min.insync.replicas: 2, log.retention.hours: 24, log.dirs: /data}
  autoscale: {policy: cpu}
topics:
  shop.orders:
    replicas: [[1, 3], [4, 2]]
    weights: [3, 1]
  tenant: {count: 5, partitions: 4, replication: 3, config: {retention.ms: 1h}, autoscale: {policy: lag}}
producers:
  web:
    topic: shop.orders
    count: 2
    rate: {csv: traffic.csv, column: web, unit: KB/s, between: steps, scale: 2, speed: 10}
    arrivals: even
    record-size: {min: 100B, max: 900B}
    keys: {count: 1000, zipf: 1.1}
    key-size: 16B
    compression-ratio: 2.5
    client: librdkafka
    hardware: m5.large
    round-trip: 20ms
    config: {acks: -1, queue.buffering.max.ms: 10, compression.codec: LZ4}
  daily: {topic: tenant, rate: {cycle: {low: 10/s, high: 90/s, period: 4min, peak: 1min}}, record-size: {median: 1KB, p99: 5KB}}
  steps: {topic: tenant, rate: {steps: {0s: 10/s, 1min: 1MB/s}}, record-size: {mix: {100B: 3, 1KB: 1}}}
  ramp: {topic: tenant, rate: {ramp: {0s: 0/s, 1min: 60/s}}, record-size: {mean: 1KB, deviation: 100B}}
groups:
  billing:
    topics: [shop.orders, tenant]
    consumers: 3
    processing: 200us
    commit: every-poll
    static: true
    lag-limit: 500
    hardware: m5.large
    round-trip: 2ms
    config: {partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor}
    autoscale: {policy: keda, lagThreshold: 300}
events:
  lag: {at: 40s, do: slow, target: broker-2, by: 20ms}
  deploy: {at: 1min, do: rolling-restart, group: billing, pause: 5s}
  grow: {at: 2min, do: add-partitions, topic: tenant, to: 8}
  shrink: {at: 3min, do: remove-broker, target: broker-4, throttle: 10MB/s}
sweep:
  producers.web.count: {from: 2, to: 8, factor: 2}
  together:
    groups.billing.consumers: [3, 6]
    producers.daily.keys: [none, {label: keyed, value: {count: 10}}]
goals:
  lost_records: <= 0
charts: [produced_mb_per_s]
