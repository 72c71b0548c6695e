# Every one of 40,000 partitions has traffic.
cluster: {brokers: 24, zones: 3, hardware: m7g.4xlarge, config: {log.retention.hours: 24}}
topics:
  t: {count: 400, partitions: 100, replication: 3}
producers:
  p: {topic: t, count: 40, rate: 100000/s, record-size: 1KB, keys: random, config: {linger.ms: 100}}
groups:
  g: {topics: [t], consumers: 200}
