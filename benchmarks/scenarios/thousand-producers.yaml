# Many slow clients: nearly every record is a request of its own.
cluster: {brokers: 6, zones: 3, hardware: m7g.4xlarge}
topics:
  t: {partitions: 120, replication: 3}
producers:
  p: {topic: t, count: 1000, rate: 50000/s, record-size: 1000B, keys: random}
groups:
  g: {topics: [t], consumers: 12}
