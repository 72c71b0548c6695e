# What moving records costs on a core of cpu-speed 1. DataCost says what each figure means.
# Fitted figures are what `partisim calibrate --reference` gives; docs/validation.md has the command.
# "Loosely" marks those that the measurements fix only together with others.
broker-second: 60ms             # measured: three idle lab brokers used about 0.2 cores
socket-message: 19.6us          # fitted
socket-kib: 568ns               # fitted
tls-kib: 1us                    # assumed: AES-GCM in the JVM at about 1 GB/s
thread-handoff: 79.2us          # set by hand; the measurements can't tell it from socket-message
produce-request: 60us           # assumed
append-batch: 80.1us            # fitted loosely
append-record: 120ns            # assumed
append-kib: 1.77us              # fitted
fetch-request: 30us             # assumed
fetch-scan-partition: 1.8us     # set by hand; the measurements can't tell it from fetch-park-partition
fetch-park-partition: 10.6us    # fitted
fetch-check-partition: 298ns    # fitted
fetch-data-partition: 10us      # assumed
follower-scan-partition: 400ns  # assumed: KAFKA-9039 reports 0.26 to 0.52 us
follower-append: 30us           # assumed
send-record: 814ns              # fitted loosely
acknowledge-record: 600ns       # assumed, so that a producer's process uses about as much CPU as a real one
send-kib: 200ns                 # assumed
send-batch: 15us                # assumed
sender-scan-partition: 293ns    # fitted
poll-record: 300ns              # assumed
poll-scan-partition: 300ns      # assumed
poll-data-partition: 5us        # assumed
metadata-partition: 2us         # assumed
lz4-kib: 2500ns                 # assumed: 400 MB/s
snappy-kib: 3us                 # assumed: 340 MB/s
zstd-kib: 6us                   # assumed: 170 MB/s
gzip-kib: 25us                  # assumed: 40 MB/s
