# A day of keyed traffic that peaks at 150 MB/s.
duration: 24h
cluster: {brokers: 6, zones: 3, hardware: m7g.2xlarge, config: {min.insync.replicas: 2, log.retention.hours: 72}}
topics:
  t: {partitions: 60, replication: 3}
producers:
  p: {topic: t, count: 10, rate: {cycle: {low: 30MB/s, high: 150MB/s}}, record-size: 1KB, keys: random, config: {linger.ms: 20, batch.size: 65536}}
groups:
  g: {topics: [t], consumers: 12}
