# Amazon EC2 c5n.9xlarge.
cores: 36               # assumed from AWS's listing
memory: 96GiB           # assumed from AWS's listing
network: 50Gbit/s       # assumed from AWS's listing: the sustained rate, not the burst
cpu-speed: 0.7          # assumed: a Skylake hyperthread
disk-write: 1187.5MB/s  # assumed from AWS's listing: the sustained EBS rate; assumes volumes that can use it
disk-read: 1187.5MB/s   # the same link
price: 1419.12          # assumed: 730 h at $1.944, on demand in us-east-1 as of 2023
