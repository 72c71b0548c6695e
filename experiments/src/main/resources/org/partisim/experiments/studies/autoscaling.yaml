version: 2
description: Does KEDA settle as the load rises and falls, and what does each lagThreshold cost in lag and machines?
duration: 2h
resolution: 1s
cluster: {brokers: 3}
topics:
  jobs: {partitions: 60, replication: 3, size: 0B}
producers:
  # The load needs 4 consumers at first, and 30 at its peak.
  web: {topic: jobs, record-size: 500B, keys: random, rate: {cycle: {low: 200/s, high: 1500/s, period: 1h}}}
groups:
  workers:
    topics: [jobs]
    consumers: 5
    processing: 20ms
    autoscale: {policy: keda, lagThreshold: 100, minReplicaCount: 1}
sweep:
  groups.workers.autoscale.lagThreshold: [30, 100, 300, 1000, 3000]
  groups.workers.config.group.protocol: [classic, consumer]
charts: [consumer_hours, max_lag_records, scaling_reversals, lag_above_limit_s]
