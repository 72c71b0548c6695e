# What a broker holds. See FootprintCost.
base-heap: 152MB         # fitted to the lab's idle brokers; 128 MiB of it is the log cleaner's buffer
replica-heap: 19KB       # fitted to the lab's idle brokers
segment-heap: 2KB        # assumed
metadata-heap: 500B      # assumed; the lab's brokers held every partition, so it can't tell this from replica-heap
base-open-files: 142     # fitted to the lab's idle brokers
base-memory-maps: 390    # fitted to the lab's idle brokers
