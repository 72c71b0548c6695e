# What a machine has unless its row in machines.txt, or its volume, says otherwise.
network-burst: 0              # it can't burst
round-trip: 225us             # fitted to StreamNative's benchmark on AWS
cross-zone-round-trip: 1ms    # assumed: typical between zones of one region
disk-burst: 0                 # it can't burst
disk-size: 1TB                # assumed
fsync: 1ms                    # assumed: typical of a network SSD volume
heap: 0                       # the usual for the machine's memory
max-socket-buffer: 212992B    # Linux's default
max-map-count: 65530          # Linux's default
max-open-files: 100000        # the least that Kafka's operations guide advises
disk-price: 0                 # local drives come with the machine
disk-throughput-price: 0
disk-iops-price: 0
remote-latency: 100ms         # assumed: the low end of what AWS's guide gives for S3
remote-stream: 85MB/s         # assumed: what that guide plans for each request
remote-price: 0.023           # assumed: S3 Standard's list price in us-east-1
