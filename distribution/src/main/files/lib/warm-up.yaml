# bin/partisim runs this once, to learn which classes a run loads and keep them ready to map.
duration: 3s
warmup: 1s
replications: 2
cluster: {brokers: 3}
topics:
  orders: {partitions: 3, replication: 3}
producers:
  web: {topic: orders, rate: 100/s, record-size: 1KiB, keys: random, config: {linger.ms: 5}}
groups:
  billing: {topics: [orders], consumers: 2}
events:
  fault: {at: 2s, do: shutdown, target: broker}
sweep:
  cluster.metadata: [zookeeper, kraft]
