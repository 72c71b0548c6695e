# What a broker pays to change its replicas, on a core of cpu-speed 1. See ReplicaCost.
# The first three are costs of compiled code; control-costs.yaml says how they were set.
become-leader: 241us    # fitted
become-follower: 140us  # tuned
update-replica: 134us   # fitted
create-log: 1ms         # assumed
load-log: 491us         # measured
roll-segment: 607us     # measured
load-segment: 380us     # published: 40,000 segments took 14 to 17 s on one thread (apache/kafka pull request 1215)
recover-kib: 422ns      # measured: 268 ns, and 2.46 us for each batch of 16 KiB
