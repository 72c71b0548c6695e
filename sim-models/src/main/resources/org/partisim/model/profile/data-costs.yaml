# What moving records costs on a core of cpu-speed 1. DataCost says what each figure means.
# "Measured" is Kafka's own class timed alone, as docs/measurements/kafka-costs.csv has it. The two
# slowdowns then scale the costs per request, partition, batch and record, but not those per KiB.
# "Fitted" is to the reference cases that are not held out; docs/validation.md has the method.
shared-host-slowdown: 1.6         # fitted
broker-second: 10ms               # measured: 6 to 13 ms in threads that handle no requests
socket-message: 12.7us            # measured
socket-kib: 239ns                 # measured
network-request: 30us             # fitted
sendfile-partition: 16.6us        # measured
tls-kib: 484ns                    # measured
thread-handoff: 45us              # fitted
produce-request: 28.5us           # measured
append-batch: 13.2us              # measured
append-record: 71.9ns             # measured
append-kib: 938ns                 # measured
produce-park-partition: 1.38us    # measured
produce-check-partition: 64.9ns   # measured
fetch-request: 13.2us             # measured
fetch-scan-partition: 2.74us      # measured
fetch-park-partition: 856ns       # measured: parking and purging together
fetch-check-partition: 310ns      # measured
fetch-reread-partition: 1.43us    # measured
fetch-data-partition: 14.2us      # measured
fetch-advance-partition: 2.33us   # measured
follower-request: 11.5us          # measured
follower-scan-partition: 693ns    # measured
follower-append: 12.9us           # measured
follower-append-kib: 1.36us       # measured
send-record: 263ns                # measured
send-key: 160ns                   # measured in place on a shared machine, where it took 300 ns
send-kib: 187ns                   # measured
send-batch: 832ns                 # measured
sender-pass: 3.06us               # measured
sender-scan-partition: 94.3ns     # measured
sender-drain-partition: 87.3ns    # measured
sender-request: 46.3us            # measured
sender-batch: 2.58us              # measured
sender-kib: 673ns                 # measured
acknowledge-record: 46.7ns        # measured
librdkafka-record: 510ns          # measured in place
librdkafka-contention: 47ns       # fitted to one report: 1.5 million records/s on 3 brokers, 680,000 on 20 (librdkafka issue 3626)
librdkafka-request: 50us          # measured in place
librdkafka-scan-partition: 200ns  # measured in place
librdkafka-send-record: 210ns     # measured in place
librdkafka-kib: 770ns             # measured in place
poll-request: 76.2us              # measured
poll-record: 130ns                # measured
poll-kib: 782ns                   # measured
poll-scan-partition: 690ns        # measured
poll-call-partition: 151ns        # measured
poll-data-partition: 4.03us       # measured
metadata-partition: 293ns         # measured: the mean of writing and reading
lz4-batch: 21.5us                 # measured
lz4-kib: 1.26us                   # measured
lz4-decompress-batch: 5.1us       # measured
lz4-decompress-kib: 293ns         # measured
snappy-batch: 8.04us              # measured
snappy-kib: 1.29us                # measured
snappy-decompress-batch: 3.98us   # measured
snappy-decompress-kib: 797ns      # measured
zstd-batch: 63.1us                # measured
zstd-kib: 2.83us                  # measured
zstd-decompress-batch: 14.3us     # measured
zstd-decompress-kib: 772ns        # measured
gzip-batch: 26.4us                # measured
gzip-kib: 15.3us                  # measured
gzip-decompress-batch: 11.9us     # measured
gzip-decompress-kib: 2.25us       # measured
