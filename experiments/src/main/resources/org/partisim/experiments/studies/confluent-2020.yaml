version: 2
description: Confluent's 2020 OpenMessaging benchmark, at its latency and its peak settings, with and without fsync.
duration: 240s
warmup: 60s
cluster:
  metadata: zookeeper
  kafka: 2.6
  brokers: 3
  hardware: i3en.2xlarge
  # The benchmark lasted minutes. A week of this traffic would not fit on these disks.
  config: {min.insync.replicas: 2, num.network.threads: 8, num.replica.fetchers: 8, log.retention.minutes: 30}
topics:
  t: {partitions: 100, replication: 3, size: 0B}
producers:
  p: {topic: t, count: 4, rate: 200000/s, arrivals: even, record-size: 1024B, config: {acks: all}}
groups:
  g: {topics: [t], consumers: 4, commit: every-poll}
sweep:
  together:
    producers.p.rate: [200000/s, 1000000/s]
    producers.p.config.linger.ms: [1, 10]
    producers.p.config.batch.size: [128KiB, 1MiB]
    groups.g.config.max.partition.fetch.bytes: [128KiB, 1MiB]
  cluster.config.log.flush.interval.messages:
    - {label: no fsync, value: null}
    - {label: fsync, value: 1}
charts: [produced_records_per_s, end_to_end_latency_p50_ms, end_to_end_latency_p99_ms]
