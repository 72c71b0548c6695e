version: 2
description: Which assignor shares many small topics evenly, and which moves least when a consumer joins?
duration: 60s
replications: 5
cluster: {brokers: 3}
topics:
  # Range deals each topic alone, so only the first six members get anything.
  tenant: {count: 20, partitions: 6, replication: 3, size: 0B}
producers:
  apps: {topic: tenant, rate: 1500/s, record-size: 500B, keys: random, config: {linger.ms: 100}}
groups:
  # The load keeps seven and a half consumers busy.
  workers: {topics: [tenant], consumers: 10, processing: 5ms}
events:
  join: {at: 30s, do: add-consumer, group: workers}
sweep:
  groups.workers.config.partition.assignment.strategy: [range, round-robin, sticky, cooperative-sticky]
charts: [partitions_moved, max_lag_records, rebalance_ms, unowned_partition_s]
