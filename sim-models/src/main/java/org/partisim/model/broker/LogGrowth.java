package org.partisim.model.broker;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.partisim.model.probe.ReplicaView;
import org.partisim.model.storage.PartitionLog;

/**
 * Carries the brokers' data over skipped time, at the pace of a sample: logs grow and expire, page
 * caches fill, and new replicas gain on their leaders.
 */
public final class LogGrowth {
  /** Where a replica ended when the sample began. */
  private record Mark(Replica replica, long end, long endByte) {}

  private final Brokers brokers;
  private final List<Mark> marks = new ArrayList<>();

  /** Begins a sample. */
  public LogGrowth(Brokers brokers) {
    this.brokers = brokers;
    for (Broker broker : brokers.all()) {
      for (Replica replica : broker.replicas.active()) {
        marks.add(new Mark(replica, replica.end, replica.endByte));
      }
    }
  }

  /**
   * Ends the sample, and repeats what it wrote.
   *
   * @param times by the name of a topic entry, how many samples' worth the skipped time wrote to it
   */
  public void repeat(long skippedNanos, ToDoubleFunction<String> times) {
    long[] written = new long[brokers.all().size()];
    for (Mark mark : marks) {
      Replica replica = mark.replica;
      if (replica.endByte > mark.endByte && !replica.family.isInternal()) {
        double factor = times.applyAsDouble(replica.family.spec().name());
        long bytes = Math.round(factor * (replica.endByte - mark.endByte));
        written[replica.broker.id()] += bytes;
        if (replica.isLeader() && bytes > 0) {
          replica.log.growAtStart(
              Math.round(factor * (replica.end - mark.end)), bytes, skippedNanos);
        }
      }
    }
    for (Broker broker : brokers.all()) {
      broker.store.skip(skippedNanos, written[broker.id()]);
      broker.retention.deleteExpired();
      broker.cleaner.cleanDueLogs();
    }
  }

  /** Has a new replica be so many bytes less behind its leader. */
  public static void gain(ReplicaView copy, ReplicaView leader, long bytes) {
    Replica replica = (Replica) copy;
    PartitionLog log = leader.log();
    long position =
        Math.max(log.start().local().bytes(), Math.min(replica.endByte + bytes, leader.endByte()));
    if (replica.fetchState != null) {
      replica.restartAt(log, log.offsetAtByte(position));
      replica.fetchState.startAfresh();
    }
  }
}
