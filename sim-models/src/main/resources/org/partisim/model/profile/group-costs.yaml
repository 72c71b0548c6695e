# What consumer groups cost on a core of cpu-speed 1. GroupCost says what each figure means.
group-request: 50us       # assumed
store-offset: 2us         # assumed
commit-offset: 2us        # assumed
assign-partition: 5us     # assumed
hand-over-partition: 20us # assumed
consumer-start: 20ms      # assumed
