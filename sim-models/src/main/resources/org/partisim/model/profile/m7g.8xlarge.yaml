# Amazon EC2 m7g.8xlarge.
cores: 32               # EC2 user guide, May 2023
memory: 128GiB          # EC2 user guide, May 2023
network: 15Gbit/s       # EC2 user guide, May 2023: the sustained rate, not the burst
cpu-speed: 1            # assumed: a whole Graviton 3 core equals a lab core
disk-write: 1250MB/s    # EC2 user guide, May 2023: the sustained EBS rate; assumes volumes that can use it
disk-read: 1250MB/s     # the same link
price: 953.09           # assumed: 730 h at $1.3056, on demand in us-east-1 as of 2023
