# Amazon EC2 m5.large.
cores: 2                # EC2 user guide, May 2023
memory: 8GiB            # EC2 user guide, May 2023
network: 0.75Gbit/s     # EC2 user guide, May 2023: the sustained rate, not the burst
cpu-speed: 0.733        # assumed: the same Skylake hyperthread as i3en.2xlarge's
disk-write: 81.25MB/s   # EC2 user guide, May 2023: the sustained EBS rate; assumes volumes that can use it
disk-read: 81.25MB/s    # the same link
price: 70.08            # assumed: 730 h at $0.096, on demand in us-east-1 as of 2023
