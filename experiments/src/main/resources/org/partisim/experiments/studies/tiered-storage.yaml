version: 2
description: What does keeping less on the brokers' disks do to the bill, and to the time that adding a broker takes?
charts: [monthly_cost_usd, reassignment_ms, disk_needed_gb]
duration: 60s

cluster:
  brokers: 6
  zones: 3
  config: {min.insync.replicas: 2}

topics:
  clicks: {partitions: 48, replication: 3, config: {retention.ms: 7d, remote.storage.enable: true}}

producers:
  web: {topic: clicks, count: 3, rate: 30MB/s, config: {linger.ms: 20, batch.size: 131072}}

groups:
  analytics: {topics: [clicks], consumers: 6}

events:
  grow: {at: 20s, do: add-broker, throttle: 100MB/s}

sweep:
  topics.clicks.config.local.retention.ms: [1h, 6h, 1d, 3d]
  topics.clicks.config.remote.storage.enable: [false, true]
