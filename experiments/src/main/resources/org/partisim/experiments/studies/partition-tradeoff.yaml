version: 2
description: Throughput, overhead and leader failover as partitions grow, with ZooKeeper and with KRaft.
# Throughput is read from the steady_ columns, which end when the broker is killed.
duration: 60s
warmup: 6s
replications: 3
cluster:
  brokers: 3
  hardware: i3en.2xlarge
  config: {min.insync.replicas: 2, log.retention.hours: 1, log.roll.hours: 1}
topics:
  events: {partitions: 100, replication: 3, size: 0B}
producers:
  app: {topic: events, count: 2, rate: max, record-size: 1KiB, config: {linger.ms: 5}}
events:
  crash: {at: 12s, do: kill, target: broker}
sweep:
  topics.events.partitions: [1, 10, 100, 300, 1000, 3000, 10000]
  cluster.metadata: [zookeeper, kraft]
  producers.app.keys: [none, random]
charts: [produced_mb_per_s, broker_heap_mb, election_ms]
