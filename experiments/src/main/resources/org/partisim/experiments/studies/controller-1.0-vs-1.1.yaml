version: 2
description: What pipelining its ZooKeeper requests gained the controller in Kafka 1.1, when a broker or the controller stops or crashes.
charts: [controller_busy_ms, election_ms]
duration: 5min
warmup: 5s
replications: 2

# The layout of the Kafka project's own experiments: five brokers and five ZooKeeper servers.
cluster:
  metadata: zookeeper
  kafka: 1.1
  brokers: 5
  controllers: 5

topics:
  t: {count: 500, partitions: 50, replication: 2, size: 0B}

events:
  fault: {at: 10s, do: shutdown, target: broker}

sweep:
  topics.t.count: [20, 100, 500, 1000]
  cluster.kafka: ["1.0", "1.1"]
  events.fault.do: [shutdown, kill]
  events.fault.target: [broker, controller]
