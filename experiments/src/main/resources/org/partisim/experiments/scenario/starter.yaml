# A scenario to start from. Save it, change the figures to your own, and run it:
#
#   partisim run my-cluster.yaml
#
# Only cluster and topics are required. docs/scenarios.md lists every key.
version: 2
description: Do three brokers carry the orders, and what does losing one cost?

duration: 60s             # simulated time, warm-up included
warmup: 10s               # left out of rates, latencies and utilisation
replications: 1           # runs per point; 3 or more give confidence intervals

cluster:
  metadata: kraft         # kraft, kraft-combined or zookeeper
  brokers: 3
  zones: 3
  hardware: m7g.2xlarge   # a preset, a profile file, or {preset: m7g.2xlarge, disk-size: 4TB}
  config:                 # Kafka's own names and units; its defaults hold for the rest
    min.insync.replicas: 2

topics:
  orders:
    partitions: 12
    replication: 3
    config:
      retention.ms: 12h   # decides the disk needed

producers:
  web:
    topic: orders
    count: 4              # processes
    rate: 10000/s         # for all four; also 10MB/s, max, or a table such as traffic.csv
    record-size: 1KiB     # or {min: 200B, max: 2KiB}
    keys: {count: 100000} # none, random, or a number of keys, with zipf: 1.1 if a few are hot
    config:
      acks: all
      linger.ms: 5

groups:
  billing:
    topics: [orders]
    consumers: 4
    processing: 100us     # your code's time for each record

events:                   # remove this to see the healthy cluster alone
  fault: {at: 25s, do: kill, target: broker}

sweep:                    # every combination is run
  topics.orders.partitions: [12, 48, 192]
  # cluster.hardware: [m7g.large, m7g.xlarge, m7g.2xlarge]

goals:                    # run checks them; plan finds the cheapest point that meets them
  steady_produce_latency_p99_ms: <= 50
  lost_records: <= 0
