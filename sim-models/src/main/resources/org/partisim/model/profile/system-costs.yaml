# How the operating system, the JVM and the codecs behave. SystemCost says what each figure means.
service-time-spread: 0.5      # assumed
receive-window: 1.3           # measured: 1.2 to 1.4 in the wire lab
send-window: 2                # Linux doubles a stated size
automatic-window: 3MiB        # Linux: half of the largest tcp_rmem
dirty-share: 0.075            # Linux starts write-back at 10% and slows writers from 15% to 20%
write-back-interval: 5s       # Linux's and ext4's default
write-back-stall: 10          # fitted
segment-sync-stall: 250       # fitted
unflushed-time: 15s           # half of the 30 s after which Linux writes a dirty page back
broker-allocation: 300MB/s    # measured: 190 to 460 MB in the lab
gc-pause-goal: 20ms           # Kafka's start script
gc-pause: 5ms                 # set by hand from the lab's pauses with one and two threads, as is gc-work
gc-work: 19ms                 # most of it copies the 5 MiB that always survive
gc-copy-kib: 2.2us            # measured
gc-spread: 0.3                # measured
gc-survival-replica: 4.5e-05  # measured: 9% at 2,000 replicas
gc-survival: 0.09             # measured at 2,000 replicas, and assumed to hold beyond
clean-record: 360ns           # measured: 716 ns per dirty record, which is read twice
clean-kib: 520ns              # measured: 1,040 ns per dirty KiB, likewise
codec-warm-up: 490B           # measured with Kafka's codecs on JSON events
codec-warm-up-ratio: 1.2      # measured: 1.08 with lz4 and 1.33 with zstd
