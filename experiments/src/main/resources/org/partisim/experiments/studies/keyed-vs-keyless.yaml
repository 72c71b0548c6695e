version: 2
description: Why keyed throughput collapses on many partitions while keyless does not, and what a larger buffer buys.
duration: 12s
warmup: 4s
replications: 3
cluster:
  brokers: 3
  controllers: 1
  hardware: {preset: lab-2-core, disk-write: 4GB/s, fsync: 0ms}   # logs in memory, as measured
  hosts: shared
  config: {min.insync.replicas: 2, log.retention.minutes: 10, log.segment.bytes: 100MB}
topics:
  events: {partitions: 30, replication: 3, size: 0B}
producers:
  app: {topic: events, rate: max, record-size: 200B}
sweep:
  topics.events.partitions: [3, 30, 100, 300, 500, 700, 1000, 2000]
  together:
    producers.app.keys: [none, random, random]
    producers.app.config.buffer.memory: [32MiB, 32MiB, 256MiB]
charts: [produced_records_per_s, batch_bytes_mean]
