# Amazon EC2 i3en.2xlarge.
cores: 8                # EC2 user guide, May 2023
memory: 64GiB           # EC2 user guide, May 2023
network: 8.4Gbit/s      # EC2 user guide, May 2023: the sustained rate, not the burst
cpu-speed: 0.733        # fitted to StreamNative's 2020 benchmark
disk-write: 645MB/s     # two NVMe drives: 634 MB/s of values sustained in Confluent's 2020 benchmark, plus record headers
disk-read: 1300MB/s     # assumed: twice the write rate
disk-iops: 130000       # assumed
disk-size: 5TB          # assumed from AWS's listing
fsync: 100us            # set by hand for the latency of StreamNative's runs with fsync
disk-price: 0           # the drives come with the instance
price: 659.92           # assumed: 730 h at $0.904, on demand in us-east-1 as of 2023
