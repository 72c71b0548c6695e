# Amazon EC2 i3en.6xlarge.
cores: 24               # EC2 user guide, May 2023
memory: 192GiB          # EC2 user guide, May 2023
network: 25Gbit/s       # EC2 user guide, May 2023: the sustained rate, not the burst
cpu-speed: 0.733        # assumed: the same Skylake hyperthread as i3en.2xlarge's
disk-write: 2000MB/s    # two NVMe drives, as Jack Vanlightly reported in 2023
disk-read: 4000MB/s     # assumed: twice the write rate
disk-iops: 200000       # assumed
disk-size: 15TB         # assumed from AWS's listing
fsync: 100us            # assumed: as on i3en.2xlarge
disk-price: 0           # the drives come with the instance
price: 1979.76          # assumed: 730 h at $2.712, on demand in us-east-1 as of 2023
