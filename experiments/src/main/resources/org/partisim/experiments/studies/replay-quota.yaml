version: 2
description: Does a quota protect live traffic while another group reads six hours of a topic again?
charts: [produce_latency_p99_ms, catch_up_ms, broker_disk_utilisation]
duration: 60s

cluster:
  brokers: 3
  hardware: {preset: m7g.xlarge, disk-size: 2TB, disk-write: 125MB/s, disk-read: 125MB/s}
  config: {min.insync.replicas: 2}

topics:
  orders: {partitions: 12, replication: 3, config: {retention.ms: 12h}}

producers:
  web: {topic: orders, count: 4, rate: 30MB/s, record-size: 2KiB, config: {batch.size: 65536}}

groups:
  billing: {topics: [orders], consumers: 3}
  audit: {topics: [orders], consumers: 12, quota: {consumer_byte_rate: none}}

events:
  again: {at: 20s, do: replay, group: audit, by: 6h}

sweep:
  groups.audit.quota.consumer_byte_rate: [20MB/s, 40MB/s, 80MB/s, none]
