# Amazon EC2 m5.4xlarge.
cores: 16               # EC2 user guide, May 2023
memory: 64GiB           # EC2 user guide, May 2023
network: 5Gbit/s        # EC2 user guide, May 2023: the sustained rate, not the burst
cpu-speed: 0.733        # assumed: the same Skylake hyperthread as i3en.2xlarge's
disk-write: 593.75MB/s  # EC2 user guide, May 2023: the sustained EBS rate; assumes volumes that can use it
disk-read: 593.75MB/s   # the same link
price: 560.64           # assumed: 730 h at $0.768, on demand in us-east-1 as of 2023
