version: 2
description: How long do a rolling deploy and a crash stop consumers, under each group protocol?
duration: 10min
replications: 3
cluster: {brokers: 3}
topics:
  orders: {partitions: 48, replication: 3, size: 0B}
producers:
  web: {topic: orders, rate: 60/s, record-size: 500B, keys: random, config: {linger.ms: 500}}
groups:
  # A backlog makes long batches, and an eager group stands still until the longest has ended.
  billing: {topics: [orders], consumers: 12, processing: 120ms}
events:
  deploy: {at: 30s, do: rolling-restart, group: billing, pause: 10s}
  crash: {at: 8min, do: kill-consumer, group: billing}
sweep:
  groups.billing.config:
    - {partition.assignment.strategy: range}
    - {partition.assignment.strategy: cooperative-sticky}
    - {group.protocol: consumer}
  groups.billing.static: [false, true]
charts: [unowned_partition_s, partitions_moved, max_lag_records, rebalance_ms]
