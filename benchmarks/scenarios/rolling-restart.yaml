# Every broker restarts in turn under load.
cluster: {brokers: 6, zones: 3, hardware: m7g.4xlarge, config: {min.insync.replicas: 2}}
topics:
  t: {partitions: 600, replication: 3}
producers:
  p: {topic: t, count: 10, rate: 50000/s, record-size: 1000B, keys: random, config: {linger.ms: 20}}
groups:
  g: {topics: [t], consumers: 12}
events:
  upgrade: {at: 20s, do: rolling-restart}
