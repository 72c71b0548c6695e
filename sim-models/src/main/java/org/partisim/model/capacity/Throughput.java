package org.partisim.model.capacity;

/** What some partitions carry each second, once their batches are as full as they can get. */
final class Throughput {
  double records;
  double bytes;

  /** Those that keys or stated weights tie to these partitions. A producer can steer the others. */
  double pinnedBytes;

  /** The partitions, and the bytes of the busiest. */
  int partitions;

  double hottestBytes;

  /** Adds a share of another load on the same partition. */
  void addLoad(Throughput other, double share) {
    records += other.records * share;
    bytes += other.bytes * share;
    pinnedBytes += other.pinnedBytes * share;
  }

  /** Adds a share of a load as a partition of its own. */
  void addPartition(Throughput other, double share) {
    addLoad(other, share);
    partitions++;
    hottestBytes = Math.max(hottestBytes, other.bytes * share);
  }
}
