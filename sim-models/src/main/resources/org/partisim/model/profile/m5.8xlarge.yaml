# Amazon EC2 m5.8xlarge.
cores: 32               # EC2 user guide, May 2023
memory: 128GiB          # EC2 user guide, May 2023
network: 10Gbit/s       # EC2 user guide, May 2023: the sustained rate, not the burst
cpu-speed: 0.733        # assumed: the same Skylake hyperthread as i3en.2xlarge's
disk-write: 850MB/s     # EC2 user guide, May 2023: the sustained EBS rate; assumes volumes that can use it
disk-read: 850MB/s      # the same link
price: 1121.28          # assumed: 730 h at $1.536, on demand in us-east-1 as of 2023
