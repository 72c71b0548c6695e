package org.partisim.model.result;

/** One broker's utilisation after warm-up, from 0 to 1, and its partitions at the end. */
public record BrokerUse(
    String broker, double cpu, double network, double disk, int leaders, int replicas) {}
