# The OpenMessaging Benchmark set-up that StreamNative and Confluent published in 2020.
duration: 240s
warmup: 60s
cluster:
  metadata: zookeeper
  kafka: 2.6
  brokers: 3
  hardware: i3en.2xlarge
  config: {min.insync.replicas: 2, num.network.threads: 8, num.replica.fetchers: 8}
topics:
  t: {partitions: 100, replication: 3, size: 0B}
producers:
  p: {topic: t, count: 2, rate: 200000/s, arrivals: even, record-size: 1024B, config: {acks: all, batch.size: 1048576, linger.ms: 1}}
groups:
  g: {topics: [t], consumers: 2, commit: every-poll, config: {max.partition.fetch.bytes: 131072}}
