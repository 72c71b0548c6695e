# So small that nearly all its time is the program's start.
cluster: {brokers: 3}
topics:
  t: {partitions: 3, replication: 3}
producers:
  p: {topic: t, rate: 100/s, record-size: 1000B}
groups:
  g: {topics: [t], consumers: 1}
