# Amazon EC2 m7g.xlarge.
cores: 4                # EC2 user guide, May 2023
memory: 16GiB           # EC2 user guide, May 2023
network: 1.876Gbit/s    # EC2 user guide, May 2023: the sustained rate, not the burst
cpu-speed: 1            # assumed: a whole Graviton 3 core equals a lab core
disk-write: 156.25MB/s  # EC2 user guide, May 2023: the sustained EBS rate; assumes volumes that can use it
disk-read: 156.25MB/s   # the same link
price: 119.14           # assumed: 730 h at $0.1632, on demand in us-east-1 as of 2023
