package org.partisim.model.client.producer;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** One producer's unsent batches for one partition, oldest first. */
final class PartitionQueue {
  final int partition;
  Destination destination;
  int leaderEpoch;

  @Nullable ProducerBatch head;
  @Nullable ProducerBatch tail;

  /** The newest batch, while it still takes records. */
  @Nullable ProducerBatch open;

  int size;

  /** The records of its batches that have been sent and not answered. */
  int recordsInFlight;

  @Nullable ProducerBatch lastSent;
  long nextSequence;
  long acknowledgedSequence;

  /** Its place in its destination's list of queues with batches. */
  @Nullable PartitionQueue nextActive;

  PartitionQueue(int partition, Destination destination) {
    this.partition = partition;
    this.destination = destination;
  }

  void addLast(ProducerBatch batch) {
    if (tail == null) {
      head = batch;
    } else {
      tail.next = batch;
    }
    tail = open = batch;
    size++;
  }

  /** Puts a failed batch back: at the front, or with idempotence in its original order. */
  void addRetry(ProducerBatch batch, boolean inOrder) {
    ProducerBatch before = null;
    ProducerBatch after = head;
    while (inOrder && after != null && after.failures > 0 && after.sequence < batch.sequence) {
      before = after;
      after = after.next;
    }
    batch.next = after;
    if (before == null) {
      head = batch;
    } else {
      before.next = batch;
    }
    if (after == null) {
      tail = batch;
    }
    size++;
  }

  ProducerBatch removeFirst() {
    ProducerBatch batch = requireNonNull(head);
    head = batch.next;
    if (--size == 0) {
      tail = open = null;
    } else {
      batch.next = null;
    }
    return batch;
  }
}
