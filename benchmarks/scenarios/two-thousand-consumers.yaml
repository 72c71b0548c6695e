# One very large group, which rebalances once.
cluster: {brokers: 12, zones: 3, hardware: m7g.4xlarge}
topics:
  t: {partitions: 4000, replication: 3}
producers:
  p: {topic: t, count: 4, rate: 20000/s, record-size: 1000B, keys: random, config: {linger.ms: 20}}
groups:
  g: {topics: [t], consumers: 2000}
events:
  loss: {at: 20s, do: stop-consumer, group: g}
