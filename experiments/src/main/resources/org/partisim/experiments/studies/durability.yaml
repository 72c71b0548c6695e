version: 2
description: What acks and the replication factor decide when one broker's host is lost, and later another is cut off.
charts: [lost_records, unavailable_ms, produce_latency_p50_ms]
duration: 180s
replications: 3

cluster:
  brokers: 3
  config: {min.insync.replicas: 2}   # Kafka caps it at the replication factor

topics:
  orders: {partitions: 12, replication: 3, size: 0B, config: {retention.ms: 86400000}}

producers:
  web:
    topic: orders
    rate: 3000/s
    record-size: 500B
    keys: {count: 10000}
    config: {acks: all}

# A lost host takes its unflushed writes with it. A cut-off leader goes on taking writes.
events:
  host-lost: {at: 20s, do: freeze, target: broker-1}
  host-back: {at: 60s, do: start, target: broker-1}
  cut-off: {at: 90s, do: isolate, target: broker-2}
  healed: {at: 130s, do: heal, target: broker-2}

sweep:
  topics.orders.replication: [1, 2, 3]
  producers.web.config.acks: [1, all]
