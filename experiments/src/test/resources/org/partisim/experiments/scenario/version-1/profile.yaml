# Version 1 of the format, as first released. Later releases must read it unchanged.
version: 1
description: A rack server.
preset: m5.4xlarge
cores: 24
cpu-speed: 1.25
network: 25Gbit/s
fsync: 80us
price: 410
