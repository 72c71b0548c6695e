# Amazon EC2 c5n.2xlarge.
cores: 8                # assumed from AWS's listing
memory: 21GiB           # assumed from AWS's listing
network: 10Gbit/s       # assumed from AWS's listing: the sustained rate, not the burst
cpu-speed: 0.7          # assumed: a Skylake hyperthread
disk-write: 437.5MB/s   # assumed from AWS's listing: the sustained EBS rate; assumes volumes that can use it
disk-read: 437.5MB/s    # the same link
price: 315.36           # assumed: 730 h at $0.432, on demand in us-east-1 as of 2023
