package org.partisim.model.broker;

import static org.partisim.core.Time.NEVER;

import it.unimi.dsi.fastutil.objects.Object2LongLinkedOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.model.protocol.SharePort;
import org.partisim.model.storage.SharePartition;

/** The records that one member of a share group has locked on this broker, until each lock ends. */
final class ShareSession {
  final SharePort group;

  /** How many more records the response being built may lock. */
  long recordsLeft;

  private final Broker broker;

  /** When each lock runs out, the first to do so first. */
  private final Object2LongLinkedOpenHashMap<SharePartition.Acquisition> locks =
      new Object2LongLinkedOpenHashMap<>();

  private boolean timing;
  private int unstored;
  private @Nullable Runnable response;

  ShareSession(Broker broker, SharePort group) {
    this.broker = broker;
    this.group = group;
  }

  /** Takes in a request. Its acknowledgements count once the share coordinator has stored them. */
  void onRequest(List<SharePartition.Acquisition> acknowledged) {
    recordsLeft = group.maxRecords();
    for (SharePartition.Acquisition acquisition : acknowledged) {
      if (locks.keySet().remove(acquisition) && acquisition.partition.isLocked(acquisition)) {
        acquisition.acknowledged = true;
        unstored++;
        group.persist(broker, acquisition.partition.id, () -> onStored(acquisition));
      }
    }
    acknowledged.clear();
  }

  private void onStored(SharePartition.Acquisition acquisition) {
    unstored--;
    settle(acquisition);
    Runnable waiting = response;
    if (unstored == 0 && waiting != null) {
      response = null;
      waiting.run();
    }
  }

  /** Whether a response has to wait for its request's acknowledgements to be stored. */
  boolean isStoring() {
    return unstored > 0;
  }

  void sendOnceStored(Runnable send) {
    response = send;
  }

  boolean holdsResponse() {
    return response != null;
  }

  void onAcquired(SharePartition.Acquisition acquisition) {
    recordsLeft -= acquisition.to - acquisition.from;
    locks.put(acquisition, broker.context.now() + group.lockNanos());
    if (!timing) {
      timing = true;
      broker.node().after(group.lockNanos(), this::releaseOverdue);
    }
  }

  private void releaseOverdue() {
    releaseDueBy(broker.context.now());
    timing = !locks.isEmpty();
    if (timing) {
      broker
          .node()
          .after(locks.getLong(locks.firstKey()) - broker.context.now(), this::releaseOverdue);
    }
  }

  /** The member has gone, so others may have its records at once. */
  void close() {
    releaseDueBy(NEVER);
  }

  private void releaseDueBy(long time) {
    while (!locks.isEmpty() && locks.getLong(locks.firstKey()) <= time) {
      SharePartition.Acquisition acquisition = locks.firstKey();
      locks.removeFirstLong();
      if (acquisition.partition.isLocked(acquisition)) {
        group.persist(broker, acquisition.partition.id, () -> settle(acquisition));
      }
    }
  }

  private void settle(SharePartition.Acquisition acquisition) {
    acquisition.partition.settle(acquisition);
    Replica replica = broker.replicas.ifActive(acquisition.partition.id);
    if (replica != null) {
      replica.wakeConsumers();
      broker.purgatory.flush(broker.context.now());
    }
  }
}
