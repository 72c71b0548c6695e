# What a broker pays to change its replicas, on a core of cpu-speed 1. See ReplicaCost.
become-leader: 220us    # assumed
become-follower: 140us  # assumed
update-replica: 140us   # assumed
create-log: 1ms         # assumed
load-log: 1ms           # assumed
recover-kib: 2us        # assumed: 500 MB/s
