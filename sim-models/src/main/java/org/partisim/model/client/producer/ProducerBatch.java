package org.partisim.model.client.producer;

import org.jspecify.annotations.Nullable;
import org.partisim.model.protocol.Batch;

/** A {@link Batch} with what only its producer needs. */
final class ProducerBatch extends Batch {
  PartitionQueue queue;

  /** How many records its producer had put in this partition's batches before it. */
  long sequence;

  double valueBytes;

  /** How long its first record waited for buffer space. */
  long blockedNanos;

  int failures;
  long retryAt;
  @Nullable ProducerBatch next;

  /** The batch that has this one as its {@link #predecessor}. */
  @Nullable ProducerBatch successor;

  ProducerBatch(PartitionQueue queue, long now) {
    super(queue.partition);
    this.queue = queue;
    firstSentAt = now;
  }

  /** Makes a batch that was acknowledged at its first attempt as good as new. */
  void reuse(PartitionQueue queue, long now) {
    this.queue = queue;
    partition = queue.partition;
    firstSentAt = now;
    records = 0;
    appendedIn = null;
    next = null;
    successor = null;
  }

  /** The same records, for another attempt. */
  ProducerBatch retry(long at) {
    ProducerBatch again = new ProducerBatch(queue, firstSentAt);
    again.records = records;
    again.bytes = bytes;
    again.storedBytes = storedBytes;
    again.ageNanos = ageNanos;
    again.lastSentAt = lastSentAt;
    again.earlierAttempt = appendedIn != null ? this : earlierAttempt;
    again.sequence = sequence;
    again.valueBytes = valueBytes;
    again.blockedNanos = blockedNanos;
    again.failures = failures + 1;
    again.retryAt = at;
    return again;
  }
}
