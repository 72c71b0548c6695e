# The machine on which the lab measurements were taken.
cores: 2                # measured: AMD EPYC
memory: 24GiB           # measured
network: 40Gbit/s       # assumed: loopback, which the CPU limits first
round-trip: 40us        # assumed: loopback
disk-write: 480MB/s     # measured
disk-read: 480MB/s      # assumed: as fast as writing
fsync: 305us            # measured: a checkpoint, which syncs twice, takes 0.61 ms
price: 60               # assumed: a small cloud machine, as of 2023
