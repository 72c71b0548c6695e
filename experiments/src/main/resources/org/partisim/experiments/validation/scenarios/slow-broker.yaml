# KIP-794's test: one of three brokers answers 20 ms late.
duration: 60s
warmup: 0s
replications: 5
cluster: {kafka: 3.3, brokers: 3, hosts: shared}
topics:
  t: {partitions: 3, replication: 1, size: 0B}
producers:
  p: {topic: t, rate: 2048/s, arrivals: even, record-size: 512B}
events:
  fault: {at: 0s, do: slow, target: broker-1, by: 20ms}
