version: 2
description: For slow jobs of uneven length, is a share group better than more partitions?
charts: [end_to_end_latency_p99_ms, consumed_records_per_s]
duration: 5min
warmup: 30s

cluster: {brokers: 3}

topics:
  jobs: {partitions: 6, replication: 3, size: 0B}

producers:
  web: {topic: jobs, rate: 120/s, record-size: 500B, keys: random}

# The work keeps half of the members busy.
groups:
  workers:
    topics: [jobs]
    consumers: 48
    processing: {mean: 200ms, deviation: 200ms}
    config: {max.poll.records: 10}

sweep:
  topics.jobs.partitions: [3, 6, 12, 24, 48, 96]
  groups.workers.type: [consumer, share]
