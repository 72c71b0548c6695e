# Amazon EC2 m5.2xlarge.
cores: 8                # EC2 user guide, May 2023
memory: 32GiB           # EC2 user guide, May 2023
network: 2.5Gbit/s      # EC2 user guide, May 2023: the sustained rate, not the burst
cpu-speed: 0.733        # assumed: the same Skylake hyperthread as i3en.2xlarge's
disk-write: 287.5MB/s   # EC2 user guide, May 2023: the sustained EBS rate; assumes volumes that can use it
disk-read: 287.5MB/s    # the same link
price: 280.32           # assumed: 730 h at $0.384, on demand in us-east-1 as of 2023
