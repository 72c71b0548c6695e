# One producer, no consumers, logs in memory.
duration: 9s
warmup: 3s
replications: 3
cluster:
  brokers: 3
  controllers: 1
  hardware: {preset: lab-2-core, disk-write: 4GB/s, fsync: 0ms}
  hosts: shared
  config: {min.insync.replicas: 2}
topics:
  t: {partitions: 30, replication: 3, size: 0B}
producers:
  p: {topic: t, rate: 2000/s, arrivals: even, record-size: 200B, keys: random, config: {acks: all, linger.ms: 5}}
