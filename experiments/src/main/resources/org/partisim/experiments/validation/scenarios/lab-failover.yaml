# A broker fails under a trickle of writes.
duration: 80s
warmup: 5s
replications: 10
cluster:
  metadata: kraft
  brokers: 3
  controllers: 1
  hardware: lab-2-core
  hosts: shared
  config: {min.insync.replicas: 2, auto.leader.rebalance.enable: false}
topics:
  t: {partitions: 1000, replication: 3, size: 0B}
producers:
  canary: {topic: t, rate: 100/s, arrivals: even, record-size: 100B, keys: {count: 24}}
events:
  fault: {at: 10s, do: kill, target: broker}
