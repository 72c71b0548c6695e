# Amazon EC2 m7g.large.
cores: 2                # EC2 user guide, May 2023
memory: 8GiB            # EC2 user guide, May 2023
network: 0.937Gbit/s    # EC2 user guide, May 2023: the sustained rate, not the burst
cpu-speed: 1            # assumed: a whole Graviton 3 core equals a lab core
disk-write: 78.75MB/s   # EC2 user guide, May 2023: the sustained EBS rate; assumes volumes that can use it
disk-read: 78.75MB/s    # the same link
price: 59.57            # assumed: 730 h at $0.0816, on demand in us-east-1 as of 2023
