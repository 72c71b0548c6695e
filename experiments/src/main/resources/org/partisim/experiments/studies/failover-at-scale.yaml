version: 2
description: How long partitions are unavailable after a crash, a shutdown or the controller's loss, with ZooKeeper and KRaft, up to two million partitions.
charts: [unavailable_ms, failover_ms]
duration: 6min
warmup: 5s
replications: 2

# The brokers stay the same, so each holds from 15 to 30,000 replicas.
cluster:
  brokers: 200
  hardware: m7g.4xlarge
  controller-hardware: m7g.2xlarge

topics:
  t: {partitions: 1000, replication: 3, size: 0B}

# With ZooKeeper the controller is one of the brokers; with KRaft it is a machine of its own.
events:
  fault: {at: 10s, do: kill, target: broker}

sweep:
  topics.t.partitions: [1000, 10000, 100000, 500000, 2000000]
  cluster.metadata: [zookeeper, kraft]
  events.fault.do: [kill, shutdown]
  events.fault.target: [broker, controller]
