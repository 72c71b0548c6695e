# bin/partisim runs this once, to learn which classes a run loads and keep them ready to map.
# It is long enough for fast-forward to skip most of it.
duration: 5min
warmup: 1s
replications: 2
cluster: {brokers: 3}
topics:
  orders: {partitions: 3, replication: 3}
producers:
  web: {topic: orders, rate: 500/s, record-size: 1KiB, keys: random, config: {linger.ms: 5}}
groups:
  billing: {topics: [orders], consumers: 2}
events:
  fault: {at: 298s, do: shutdown, target: broker}
sweep:
  cluster.metadata: [zookeeper, kraft]
