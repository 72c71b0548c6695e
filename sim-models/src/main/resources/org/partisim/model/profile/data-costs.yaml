# What moving records costs on a core of cpu-speed 1. DataCost says what each figure means.
broker-second: 60ms             # measured: three idle lab brokers used about 0.2 cores
socket-message: 25us            # assumed
socket-kib: 500ns               # assumed
tls-kib: 1us                    # assumed: AES-GCM in the JVM at about 1 GB/s
thread-handoff: 60us            # assumed
produce-request: 60us           # assumed
append-batch: 64.3us              # assumed
append-record: 350ns            # assumed
append-kib: 1.61us               # assumed
fetch-request: 30us             # assumed
fetch-scan-partition: 1500ns       # assumed
fetch-park-partition: 11.7us    # assumed
fetch-check-partition: 400ns    # assumed
fetch-data-partition: 10us      # assumed
follower-scan-partition: 400ns  # assumed: KAFKA-9039 reports 0.26 to 0.52 us
follower-append: 30us           # assumed
send-record: 850ns              # assumed
send-kib: 200ns                 # assumed
send-batch: 15us                # assumed
sender-scan-partition: 346ns    # assumed
poll-record: 300ns              # assumed
poll-scan-partition: 300ns      # assumed
poll-data-partition: 5us        # assumed
metadata-partition: 2us         # assumed
lz4-kib: 2500ns                 # assumed: 400 MB/s
snappy-kib: 3us                 # assumed: 340 MB/s
zstd-kib: 6us                   # assumed: 170 MB/s
gzip-kib: 25us                  # assumed: 40 MB/s
