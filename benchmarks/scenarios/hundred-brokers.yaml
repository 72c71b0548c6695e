# A gigabyte a second, with every broker fetching from most of the others.
cluster: {brokers: 100, zones: 3, hardware: m7g.4xlarge}
topics:
  t: {partitions: 2000, replication: 3}
producers:
  p: {topic: t, count: 20, rate: 1000000/s, record-size: 1000B, keys: random, config: {linger.ms: 100, batch.size: 131072}}
groups:
  g: {topics: [t], consumers: 100}
