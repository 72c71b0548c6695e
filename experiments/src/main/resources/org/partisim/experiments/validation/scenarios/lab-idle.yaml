# What partitions cost with no traffic.
duration: 20s
warmup: 5s
cluster: {metadata: kraft, brokers: 3, controllers: 1, hardware: lab-2-core, hosts: shared}
topics:
  t: {partitions: 1000, replication: 3, size: 0B}
