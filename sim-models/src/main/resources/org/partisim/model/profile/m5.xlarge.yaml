# Amazon EC2 m5.xlarge.
cores: 4                # EC2 user guide, May 2023
memory: 16GiB           # EC2 user guide, May 2023
network: 1.25Gbit/s     # EC2 user guide, May 2023: the sustained rate, not the burst
cpu-speed: 0.733        # assumed: the same Skylake hyperthread as i3en.2xlarge's
disk-write: 143.75MB/s  # EC2 user guide, May 2023: the sustained EBS rate; assumes volumes that can use it
disk-read: 143.75MB/s   # the same link
price: 140.16           # assumed: 730 h at $0.192, on demand in us-east-1 as of 2023
