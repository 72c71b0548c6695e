# Amazon EC2 m7g.4xlarge.
cores: 16               # EC2 user guide, May 2023
memory: 64GiB           # EC2 user guide, May 2023
network: 7.5Gbit/s      # EC2 user guide, May 2023: the sustained rate, not the burst
cpu-speed: 1            # assumed: a whole Graviton 3 core equals a lab core
disk-write: 625MB/s     # EC2 user guide, May 2023: the sustained EBS rate; assumes volumes that can use it
disk-read: 625MB/s      # the same link
price: 476.54           # assumed: 730 h at $0.6528, on demand in us-east-1 as of 2023
