package org.partisim.model.client.producer;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.NEVER;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.partisim.model.infra.Connection;
import org.partisim.model.metadata.PartitionState;

/** The partition queues that a producer routes to one broker, and when the first is ready. */
final class Destination {
  final int broker;
  final int index;

  /** Null for the destination of partitions without a leader. */
  @Nullable Connection connection;

  /** The thread that sends to it, once it has a connection. */
  @Nullable SenderThread thread;

  long busySince;
  long saturatedNanos;

  private final Readiness readiness;
  private final int maxInFlight;
  private int queueCount;
  private @Nullable PartitionQueue firstActive;
  private @Nullable PartitionQueue lastActive;
  private int activeCount;

  Destination(int broker, Readiness readiness, int maxInFlight) {
    this.broker = broker;
    this.readiness = readiness;
    this.maxInFlight = maxInFlight;
    index = readiness.add();
  }

  /** Queues routed here, empty ones included. */
  int queueCount() {
    return queueCount;
  }

  void countQueues(int change) {
    queueCount += change;
    update();
  }

  /** Works out afresh when it can take a request. Call it whenever its connection has changed. */
  void update() {
    Connection to = connection;
    boolean taken =
        queueCount == 0
            || broker == PartitionState.NO_LEADER
            || (to != null
                && (to.isOpening()
                    || (to.isOpen() && (to.inFlight() >= maxInFlight || !to.isWritable()))));
    readiness.freeAt[index] =
        taken
            ? NEVER
            : to == null ? 0 : Math.max(to.throttledUntil(), requireNonNull(thread).ownFreeAt());
  }

  void readyBy(long time) {
    readiness.readyAt[index] = Math.min(readiness.readyAt[index], time);
  }

  boolean isReady(long now) {
    return readiness.readyAt[index] <= now;
  }

  void onOpenBatch(int records) {
    readiness.fullest[index] = Math.max(readiness.fullest[index], records);
  }

  /** Forgets when it is ready, for its queues to say so again. */
  void clearReadiness() {
    readiness.readyAt[index] = NEVER;
    readiness.fullest[index] = 0;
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
