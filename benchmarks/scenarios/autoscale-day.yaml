# A daily cycle whose peak needs 200 consumers, at a coarse resolution.
resolution: 1s
cluster: {brokers: 3}
topics:
  t: {partitions: 300, replication: 3}
producers:
  p: {topic: t, rate: {cycle: {low: 200/s, high: 2000/s}}, record-size: 200B, keys: random, config: {linger.ms: 100}}
groups:
  g: {topics: [t], consumers: 1, processing: 100ms, autoscale: {policy: keda, lagThreshold: 100}}
