package org.partisim.model.client.producer;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.NEVER;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.core.RandomStream;
import org.partisim.model.protocol.Batch;
import org.partisim.model.spec.ProducerConfig;

/**
 * A producer's buffer of batches (RecordAccumulator, BufferPool). In the Java client each batch
 * reserves a whole {@code batch.size} until it is answered, however few records it holds.
 */
final class RecordAccumulator {
  private final ProducerSetup setup;
  private final RandomStream random;
  private final int capacity;
  private final boolean reservesBatches;
  private final List<ProducerBatch> drained = new ArrayList<>();
  private @Nullable ProducerBatch spare;
  private long freeUnits;
  private long createdBatches;
  private long heldRecords;
  private long ageNanos;
  private long nextBlockedNanos;

  RecordAccumulator(ProducerSetup setup, RandomStream random) {
    this.setup = setup;
    this.random = random;
    capacity = setup.batchCapacity;
    reservesBatches = setup.reservesBatches;
    freeUnits = setup.bufferUnits;
  }

  long createdBatches() {
    return createdBatches;
  }

  /** The records that have been sent, and neither acknowledged nor given up. */
  long heldRecords() {
    return heldRecords;
  }

  /** Says how long the records that come next have been due. */
  void setAge(long nanos) {
    ageNanos = nanos;
  }

  /** How many more records surely fit, if they are spread over this many queues. */
  long sureRoom(int queues) {
    return reservesBatches ? Math.max(freeUnits, (freeUnits - queues) * capacity) : freeUnits;
  }

  /** The record that opens the next batch had been waiting this long for space. */
  void delayNextBatch(long nanos) {
    nextBlockedNanos = nanos;
  }

  /** Appends one record, unless the buffer has no room for it. */
  boolean append(PartitionQueue queue, long sentAt) {
    ProducerBatch batch = batchWithRoom(queue, sentAt);
    if (batch == null) {
      return false;
    }
    fill(batch, 1, sentAt);
    return true;
  }

  /** Appends evenly spaced records, and returns how many found room. */
  long append(PartitionQueue queue, long records, double firstAt, double gapNanos) {
    long done = 0;
    while (done < records) {
      ProducerBatch batch = batchWithRoom(queue, (long) (firstAt + done * gapNanos));
      if (batch == null) {
        break;
      }
      int count =
          (int)
              Math.min(
                  records - done,
                  Math.min(capacity - batch.records, reservesBatches ? capacity : freeUnits));
      done += count;
      fill(batch, count, (long) (firstAt + (done - 1) * gapNanos));
    }
    return done;
  }

  private void fill(ProducerBatch batch, int records, long lastSentAt) {
    batch.records += records;
    batch.lastSentAt = lastSentAt;
    heldRecords += records;
    // A batch keeps the age of one of its records, drawn evenly.
    if (batch.ageNanos != ageNanos && random.nextInt(batch.records) < records) {
      batch.ageNanos = ageNanos;
    }
    batch.queue.destination.onOpenBatch(batch.records);
    if (!reservesBatches) {
      freeUnits -= records;
    }
  }

  private @Nullable ProducerBatch batchWithRoom(PartitionQueue queue, long sentAt) {
    ProducerBatch open = queue.open;
    if (open != null && open.records < capacity && (reservesBatches || freeUnits > 0)) {
      return open;
    }
    if (freeUnits == 0) {
      return null;
    }
    freeUnits -= reservesBatches ? 1 : 0;
    createdBatches++;
    ProducerBatch batch = spare;
    if (batch == null) {
      batch = new ProducerBatch(queue, sentAt);
    } else {
      spare = batch.next;
      batch.reuse(queue, sentAt);
    }
    batch.ageNanos = ageNanos;
    batch.blockedNanos = nextBlockedNanos;
    nextBlockedNanos = 0;
    queue.addLast(batch);
    if (queue.size == 1) {
      queue.destination.activate(queue);
    }
    reconsider(queue);
    return batch;
  }

  /** A record did not fit in a queue's open batch and went elsewhere, so that batch is full. */
  void close(PartitionQueue queue) {
    queue.open = null;
    reconsider(queue);
  }

  /** How many records a queue takes before it needs a new batch. */
  int roomInOpenBatch(PartitionQueue queue) {
    return queue.open == null ? 0 : capacity - queue.open.records;
  }

  /** Lets a queue's destination know when its head batch is ready. */
  void reconsider(PartitionQueue queue) {
    ProducerBatch head = queue.head;
    if (head != null) {
      queue.destination.readyBy(readyAt(queue, head));
    }
  }

  private long readyAt(PartitionQueue queue, ProducerBatch head) {
    if (isMuted(queue, head)) {
      return NEVER;
    } else if (head.failures > 0) {
      return head.retryAt;
    }
    return head != queue.open || setup.oversized ? 0 : head.firstSentAt + setup.lingerNanos;
  }

  /**
   * To keep order, a batch may have to wait for its partition's earlier ones to be answered. With
   * idempotence, librdkafka compares the limit of five batches with the records in flight.
   */
  private boolean isMuted(PartitionQueue queue, ProducerBatch head) {
    return queue.recordsInFlight > 0
        && (setup.maxInFlight == 1
            || (setup.idempotent
                && (head.failures > 0
                    || (!setup.java
                        && queue.recordsInFlight >= ProducerConfig.MOST_IDEMPOTENT_IN_FLIGHT))));
  }

  /**
   * Takes the head batch of the next of a broker's partitions that is ready, as librdkafka does.
   */
  Batch[] drainOne(Destination destination, long now, boolean flushing) {
    for (int left = destination.activeCount(); left > 0 && drained.isEmpty(); left--) {
      PartitionQueue queue = destination.removeFirstActive();
      ProducerBatch head = requireNonNull(queue.head);
      long readyAt = readyAt(queue, head);
      if (readyAt <= now || (flushing && readyAt < NEVER && head.failures == 0)) {
        if (head.failures == 0) {
          setup.seal(head, random);
        }
        take(queue);
      }
      if (queue.size > 0) {
        destination.activate(queue);
      }
    }
    return finishDrain(destination, now);
  }

  /**
   * Takes the head batch of each of a broker's partitions, lingered or not, up to {@code
   * max.request.size}. The next drain starts where this one stopped.
   */
  Batch[] drain(Destination destination, long now) {
    long bytes = 0;
    for (int left = destination.activeCount(); left > 0; left--) {
      ProducerBatch head = requireNonNull(requireNonNull(destination.firstActive()).head);
      PartitionQueue queue = head.queue;
      boolean sendable = head.retryAt <= now && !isMuted(queue, head);
      if (sendable) {
        if (head.failures == 0) {
          setup.seal(head, random);
        }
        bytes += head.bytes;
        if (bytes > setup.maxRequestBytes && !drained.isEmpty()) {
          break;
        }
        take(queue);
      }
      destination.removeFirstActive();
      if (queue.size > 0) {
        destination.activate(queue);
      }
    }
    return finishDrain(destination, now);
  }

  private Batch[] finishDrain(Destination destination, long now) {
    review(destination, now);
    Batch[] batches = drained.toArray(new Batch[drained.size()]);
    drained.clear();
    return batches;
  }

  private void take(PartitionQueue queue) {
    ProducerBatch batch = queue.removeFirst();
    if (batch.failures == 0) {
      batch.sequence = queue.nextSequence;
      queue.nextSequence += batch.records;
    }
    if (setup.idempotent) {
      batch.predecessor = queue.lastSent;
      if (queue.lastSent != null) {
        queue.lastSent.successor = batch;
      }
      queue.lastSent = batch;
    }
    queue.recordsInFlight += batch.records;
    drained.add(batch);
  }

  /** Works out afresh when a destination is ready. */
  private void review(Destination destination, long now) {
    destination.clearReadiness();
    for (PartitionQueue queue = destination.firstActive();
        queue != null && !destination.isReady(now);
        queue = queue.nextActive) {
      reconsider(queue);
      destination.onOpenBatch(queue.open == null ? 0 : queue.open.records);
    }
  }

  /** A sent batch has been answered, or its request has failed. */
  void land(ProducerBatch batch) {
    PartitionQueue queue = batch.queue;
    batch.predecessor = null;
    queue.recordsInFlight -= batch.records;
    if (queue.recordsInFlight == 0) {
      queue.lastSent = null;
    }
    reconsider(queue);
  }

  void requeue(ProducerBatch retry) {
    PartitionQueue queue = retry.queue;
    queue.addRetry(retry, setup.idempotent);
    if (queue.size == 1) {
      queue.destination.activate(queue);
    }
    reconsider(queue);
  }

  /** Keeps a batch that no broker holds any more: a reused object is still in the CPU's cache. */
  void recycle(ProducerBatch batch) {
    if (batch.successor != null && batch.successor.predecessor == batch) {
      batch.successor.predecessor = null;
    }
    if (batch.failures == 0 && batch.queue.lastSent != batch) {
      batch.next = spare;
      spare = batch;
    }
  }

  /** Frees the space of a batch that is acknowledged or given up. */
  void release(ProducerBatch batch) {
    freeUnits += reservesBatches ? 1 : batch.records;
    heldRecords -= batch.records;
  }
}
