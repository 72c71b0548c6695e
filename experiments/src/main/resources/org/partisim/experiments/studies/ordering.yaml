version: 2
description: What total order on one partition costs in throughput, and how far hot keys limit what more partitions give.
duration: 20s
warmup: 5s
cluster:
  brokers: 6
  hardware: i3en.2xlarge
  config: {min.insync.replicas: 2, num.replica.fetchers: 2, log.retention.minutes: 30}
topics:
  events: {partitions: 1, replication: 3, size: 0B}
producers:
  app: {topic: events, count: 8, rate: max, record-size: 1KiB, config: {batch.size: 128KiB, buffer.memory: 256MiB}}
groups:
  workers: {topics: [events], consumers: 96, processing: 50us}
sweep:
  topics.events.partitions: [1, 2, 4, 6, 12, 24, 48, 96]
  producers.app.keys:
    - {label: even keys, value: {count: 100000}}
    - {label: hot keys, value: {count: 100000, zipf: 1.2}}
charts: [produced_mb_per_s, consumed_records_per_s, hot_partition_share]
