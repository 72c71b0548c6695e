# Eighteen brokers with three days of data restart one at a time.
duration: 30min
cluster: {brokers: 18, zones: 3, hardware: m7g.2xlarge, config: {min.insync.replicas: 2, log.retention.hours: 72}}
topics:
  t: {partitions: 540, replication: 3}
producers:
  p: {topic: t, count: 20, rate: 200MB/s, record-size: 1KB, config: {linger.ms: 20, batch.size: 131072}}
groups:
  g: {topics: [t], consumers: 30}
events:
  roll: {at: 20s, do: rolling-restart}
