# Kafkaesque's latency tests of 2019. The hardware is inferred: i3.4xlarge, with i3en's disk standing in.
duration: 60s
warmup: 10s
cluster:
  metadata: zookeeper
  kafka: 2.3
  brokers: 3
  hardware: {preset: i3en.2xlarge, cores: 16, memory: 122GiB, network: 5Gbit/s}
  config: {min.insync.replicas: 2}
topics:
  t: {partitions: 6, replication: 3, size: 0B}
producers:
  p: {topic: t, rate: 50000/s, arrivals: even, record-size: 100B, config: {acks: all, linger.ms: 1, batch.size: 131072}}
groups:
  g: {topics: [t], consumers: 1, commit: every-poll}
