# A topic for each tenant, every one of them written and read.
cluster: {brokers: 30, zones: 3, hardware: m7g.4xlarge}
topics:
  t: {count: 50000, partitions: 1, replication: 3}
producers:
  p: {topic: t, count: 4, rate: 20000/s, record-size: 1000B, config: {linger.ms: 20}}
groups:
  g: {topics: [t], consumers: 10}
