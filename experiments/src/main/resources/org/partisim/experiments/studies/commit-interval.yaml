version: 2
description: What does the commit interval of an exactly-once stage cost in latency?
charts: [pipeline_latency_p99_ms, pipeline_latency_p50_ms, broker_cpu_cores]
duration: 60s

cluster:
  brokers: 3
  zones: 3
  config: {min.insync.replicas: 2}

topics:
  orders: {partitions: 24, replication: 3, size: 0B}
  enriched: {partitions: 24, replication: 3, size: 0B}

producers:
  web: {topic: orders, rate: 1000/s, record-size: 500B, keys: random}

groups:
  enrich:
    topics: [orders]
    consumers: 4
    processing: 1ms
    output: {topic: enriched, transaction: {interval: 100ms}}
  billing: {topics: [enriched], consumers: 2, config: {isolation.level: read_committed}}

sweep:
  groups.enrich.output.transaction.interval: [10ms, 30ms, 100ms, 300ms, 1s, 3s]
