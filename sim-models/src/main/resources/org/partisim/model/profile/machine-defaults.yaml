# What a preset has unless its own file says otherwise.
cpu-speed: 1                  # by definition: a core of lab-2-core
round-trip: 150us             # assumed: typical within one cloud zone
cross-zone-round-trip: 1ms    # assumed: typical between zones of one region
disk-iops: 16000              # assumed: a gp3 volume provisioned to its maximum
disk-size: 1TB                # assumed
fsync: 1ms                    # assumed: typical of a network SSD volume
max-map-count: 65530          # Linux's default
max-open-files: 100000        # the least that Kafka's operations guide advises
disk-price: 0.08              # assumed: gp3 storage, us-east-1 list price as of 2023
cross-zone-price: 0.02        # Netflix's service-capacity-modeling, a secondary source
