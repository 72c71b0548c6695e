# AWS's MSK tests, from the charts in aws-samples/performance-testing-framework-for-apache-kafka.
duration: 120s
warmup: 30s
cluster:
  metadata: zookeeper
  kafka: 2.8
  brokers: 3
  zones: 3
  hardware: m5.large
  config: {min.insync.replicas: 2, num.network.threads: 5, num.replica.fetchers: 2}
topics:
  t: {partitions: 72, replication: 3, config: {retention.ms: 1h}}
producers:
  p:
    topic: t
    count: 6
    rate: 8MiB/s
    arrivals: even
    record-size: 1024B
    hardware: &client {preset: c5n.2xlarge, cores: 2, memory: 5GiB, network: 3Gbit/s}
    config: {acks: all, linger.ms: 5, batch.size: 262114, buffer.memory: 2147483648}
groups:
  a: {topics: [t], consumers: 6, hardware: *client, config: {receive.buffer.bytes: 2097152}}
  b: {topics: [t], consumers: 6, hardware: *client, config: {receive.buffer.bytes: 2097152}}
