# Amazon EC2 i3en.6xlarge.
cores: 24               # EC2 user guide, May 2023
memory: 192GiB          # EC2 user guide, May 2023
network: 25Gbit/s       # EC2 user guide, May 2023: the sustained rate, not the burst
cpu-speed: 0.7          # assumed: a Skylake hyperthread
disk-write: 2000MB/s    # two NVMe drives, as Jack Vanlightly reported in 2023
disk-read: 4000MB/s     # assumed: twice the write rate
disk-iops: 200000       # assumed
disk-size: 15TB         # assumed from AWS's listing
fsync: 200us            # assumed: local NVMe
disk-price: 0           # the drives come with the instance
price: 1979.76          # assumed: 730 h at $2.712, on demand in us-east-1 as of 2023
