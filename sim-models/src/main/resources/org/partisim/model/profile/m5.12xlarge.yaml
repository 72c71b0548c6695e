# Amazon EC2 m5.12xlarge.
cores: 48               # EC2 user guide, May 2023
memory: 192GiB          # EC2 user guide, May 2023
network: 12Gbit/s       # EC2 user guide, May 2023: the sustained rate, not the burst
cpu-speed: 0.733        # assumed: the same Skylake hyperthread as i3en.2xlarge's
disk-write: 1187.5MB/s  # EC2 user guide, May 2023: the sustained EBS rate; assumes volumes that can use it
disk-read: 1187.5MB/s   # the same link
price: 1681.92          # assumed: 730 h at $2.304, on demand in us-east-1 as of 2023
