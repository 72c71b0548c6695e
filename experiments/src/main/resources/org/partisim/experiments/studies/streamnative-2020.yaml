version: 2
description: StreamNative's 2020 OpenMessaging benchmark, at peak and at 200,000 records/s, from 1 to 10,000 partitions.
duration: 240s
warmup: 60s
cluster:
  metadata: zookeeper
  kafka: 2.6
  brokers: 3
  hardware: i3en.2xlarge
  # The benchmark lasted minutes. A week of this traffic would not fit on these disks.
  config: {min.insync.replicas: 2, num.network.threads: 8, num.replica.fetchers: 8, log.retention.minutes: 10, log.roll.ms: 30min}
topics:
  t: {partitions: 100, replication: 3, size: 0B}
producers:
  p: {topic: t, count: 2, rate: 200000/s, arrivals: even, record-size: 1024B, config: {acks: all, batch.size: 1MiB, linger.ms: 1}}
groups:
  g: {topics: [t], consumers: 2, commit: every-poll, config: {max.partition.fetch.bytes: 128KiB}}
sweep:
  topics.t.partitions: [1, 100, 2000, 5000, 10000]
  producers.p.rate: [200000/s, 700000/s]
charts: [produced_records_per_s, consumed_records_per_s, produce_latency_p50_ms]
