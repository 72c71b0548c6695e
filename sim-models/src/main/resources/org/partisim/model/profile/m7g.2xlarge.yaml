# Amazon EC2 m7g.2xlarge.
cores: 8                # EC2 user guide, May 2023
memory: 32GiB           # EC2 user guide, May 2023
network: 3.75Gbit/s     # EC2 user guide, May 2023: the sustained rate, not the burst
cpu-speed: 1            # assumed: a whole Graviton 3 core equals a lab core
disk-write: 312.5MB/s   # EC2 user guide, May 2023: the sustained EBS rate; assumes volumes that can use it
disk-read: 312.5MB/s    # the same link
price: 238.27           # assumed: 730 h at $0.3264, on demand in us-east-1 as of 2023
