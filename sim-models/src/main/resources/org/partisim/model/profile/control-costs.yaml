# What the control plane's work costs on a core of cpu-speed 1. See ControlCost.
# Costs per partition, record or request are those of compiled code; cold-slowdown scales the first.
process-start: 3s                # assumed
shutdown-start: 70ms             # assumed
control-message: 50us            # assumed
kraft-broker-change: 33ms        # assumed
kraft-record: 3us                # assumed
kraft-replay-record: 1us         # assumed
kraft-copy-partition: 30ns       # assumed
zk-broker-change: 130ms          # assumed
zk-controlled-shutdown: 330ms    # assumed
zk-controller-start: 250ms       # assumed
zk-load-partition: 20us          # assumed
zk-change-partition: 15us        # assumed
zk-client-request: 25us          # assumed
zk-server-request: 20us          # assumed
zk-send-partition: 1us           # assumed
leader-and-isr-partition: 10us   # assumed
update-metadata-partition: 2us   # assumed
cold-slowdown: 5                 # assumed
warm-up-partitions: 2000         # assumed
