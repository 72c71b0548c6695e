# What the control plane's work costs on a core of cpu-speed 1. See ControlCost.
# Costs per partition, record or request are those of compiled code; cold-slowdown scales the first.
# "Fitted" is to the lab's failover cases, by the command in docs/failover.md. "Tuned" was set by
# hand against the same cases, which don't determine it apart from the others.
process-start: 3s                # assumed
shutdown-start: 73.6ms           # fitted
control-message: 50us            # assumed
kraft-broker-change: 33ms        # fitted
kraft-record: 3.04us             # fitted, loosely
kraft-replay-record: 1us         # assumed
kraft-copy-partition: 30ns       # assumed
zk-broker-change: 158ms          # fitted
zk-controlled-shutdown: 288ms    # fitted
zk-controller-start: 257ms       # fitted
zk-load-partition: 20us          # assumed
zk-change-partition: 15us        # tuned
zk-client-request: 25us          # tuned
zk-server-request: 20us          # assumed
zk-send-partition: 1us           # assumed
leader-and-isr-partition: 10us   # assumed
update-metadata-partition: 2us   # assumed
cold-slowdown: 5                 # assumed
warm-up-partitions: 2000         # tuned
