# One member joins, leaves or dies in an idle group.
duration: 90s
replications: 20
cluster: {brokers: 3, controllers: 1, hardware: lab-2-core, hosts: shared}
topics:
  t: {partitions: 24, replication: 3, size: 0B}
groups:
  g: {topics: [t], consumers: 4}
events:
  change: {at: 20s, do: add-consumer, group: g}
