package org.partisim.model.capacity;

/** What some partitions carry each second, once their batches are as full as they can get. */
final class Throughput {
  double records;
  double batches;

  /** As stored and copied. */
  double bytes;

  /** The same if every batch were full, which nothing can improve on. */
  double leastBytes;

  /**
   * Of those, what keys or stated weights tie to these partitions. A producer can steer the rest.
   */
  double pinnedBytes;

  /** The fsyncs that each replica makes. */
  double syncs;

  /** The leader's time under the logs' locks. */
  double lockedNanos;

  /** The partitions, and the bytes of the busiest. */
  double partitions;

  double hottestBytes;

  /** Adds a share of another load on the same partition. */
  void addLoad(Throughput other, double share) {
    records += other.records * share;
    batches += other.batches * share;
    bytes += other.bytes * share;
    leastBytes += other.leastBytes * share;
    pinnedBytes += other.pinnedBytes * share;
    syncs += other.syncs * share;
    lockedNanos += other.lockedNanos * share;
  }

  /** Adds a share of a load as a partition of its own. */
  void addPartition(Throughput other, double share) {
    addLoad(other, share);
    partitions++;
    hottestBytes = Math.max(hottestBytes, other.bytes * share);
  }

  /**
   * The bytes that one broker gets for certain. A producer without keys steers round a busy broker,
   * so of its traffic only an even share counts.
   */
  double certainBytes(double evenBytes) {
    return Math.max(pinnedBytes, Math.min(leastBytes, evenBytes));
  }

  /** A share of it, on the same share of its partitions. */
  Throughput part(double share) {
    Throughput part = new Throughput();
    part.addLoad(this, share);
    part.partitions = Math.max(1, partitions * share);
    part.hottestBytes = Math.min(part.bytes, hottestBytes);
    return part;
  }

  /** The fewest fetches that can carry it, given the limits on a partition and on a response. */
  double fewestFetches(long partitionBytes, long responseBytes) {
    // A fetch returns one batch even if that is larger than its limits.
    double batchBytes = bytes / batches;
    return Math.max(
        hottestBytes / Math.max(batchBytes, (double) partitionBytes),
        bytes / Math.max(batchBytes, (double) responseBytes));
  }

  /** How often a partition has data in a response, over so many fetches. */
  double partitionsFetched(double fetches) {
    return Math.min(fetches * partitions, batches);
  }
}
