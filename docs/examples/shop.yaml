# What `partisim import` made of the files beside this one, with its placeholders filled in and
# the goals added. The guides use it.
version: 2
description: Does the shop's cluster hold its peak, and what is the least that would?

cluster:
  metadata: kraft
  kafka: 4.4
  brokers: 3
  controllers: 3
  hardware: m7g.2xlarge
  config:
    num.io.threads: 8
    num.replica.fetchers: 2

topics:
  orders:
    partitions: 6
    replication: 3
    replicas: [[1, 2, 3], [2, 3, 1], [3, 1, 2], [1, 3, 2], [2, 1, 3], [3, 2, 1]]
    weights: [0.233, 0.154, 0.153, 0.156, 0.15, 0.154]
    config:
      min.insync.replicas: 2
      retention.ms: 86400000

producers:
  orders:
    topic: orders
    count: 2
    rate: 2000/s
    record-size: 2KiB
    keys: {count: 100000}
    config:
      acks: all
      batch.size: 65536
      linger.ms: 20

groups:
  billing:
    topics: [orders]
    consumers: 3
    processing: 500us

goals:
  end_to_end_latency_p99_ms: <= 200
  headroom: ">= 0.3"
