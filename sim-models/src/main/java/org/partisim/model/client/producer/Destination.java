package org.partisim.model.client.producer;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.NEVER;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.partisim.model.infra.Connection;

/** The partition queues that a producer routes to one broker, and when the first is ready. */
final class Destination {
  final int broker;

  /** Null for the destination of partitions without a leader. */
  @Nullable Connection connection;

  /** When some head batch can be sent; never later than that, but possibly earlier. */
  long readyAt = NEVER;

  /** The most records in any open batch. */
  int fullest;

  /** Queues routed here, empty ones included. */
  int queueCount;

  long busySince;
  long saturatedNanos;

  private @Nullable PartitionQueue firstActive;
  private @Nullable PartitionQueue lastActive;
  private int activeCount;

  Destination(int broker) {
    this.broker = broker;
  }

  int activeCount() {
    return activeCount;
  }

  @Nullable PartitionQueue firstActive() {
    return firstActive;
  }

  /** Lists a queue that has batches, last in the rotation. */
  void activate(PartitionQueue queue) {
    if (lastActive == null) {
      firstActive = queue;
    } else {
      lastActive.nextActive = queue;
    }
    lastActive = queue;
    activeCount++;
  }

  PartitionQueue removeFirstActive() {
    PartitionQueue queue = requireNonNull(firstActive);
    firstActive = queue.nextActive;
    queue.nextActive = null;
    if (--activeCount == 0) {
      lastActive = null;
    }
    return queue;
  }

  /** Keeps only the listed queues that pass a test, in their order. */
  void retain(Predicate<PartitionQueue> test) {
    for (int left = activeCount; left > 0; left--) {
      PartitionQueue queue = removeFirstActive();
      if (test.test(queue)) {
        activate(queue);
      }
    }
  }
}
