# What consumer groups cost on a core of cpu-speed 1. GroupCost says what each figure means.
group-request: 50us       # assumed
store-offset: 2us         # assumed
commit-request: 76.8us    # measured
commit-offset: 1us         # fitted to StreamNative's 2020 consume rates at 5,000 and 10,000 partitions
assign-partition: 5us     # assumed
hand-over-partition: 20us # assumed
consumer-start: 250ms     # fitted to the lab: a join in the consumer protocol takes 5.3 s, of which 5 s is a heartbeat
