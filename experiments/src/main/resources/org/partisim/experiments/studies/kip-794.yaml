version: 2
description: KIP-794's test of the keyless partitioners against one slow broker.
duration: 60s
warmup: 0s
replications: 5
cluster: {kafka: 3.3, brokers: 3, hosts: shared}
topics:
  t: {partitions: 3, replication: 1, size: 0B}
producers:
  p: {topic: t, rate: 2048/s, arrivals: even, record-size: 512B}
events:
  slow: {at: 0s, do: slow, target: broker-1, by: 20ms}
sweep:
  producers.p.config:
    - {label: sticky before 3.3, value: {partitioner.class: sticky}}
    - {label: uniform, value: {partitioner.adaptive.partitioning.enable: false}}
    - {label: adaptive, value: {}}
charts: [produce_latency_mean_ms, produce_latency_p99_ms]
