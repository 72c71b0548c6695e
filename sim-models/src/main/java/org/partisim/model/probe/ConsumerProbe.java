package org.partisim.model.probe;

import org.partisim.model.storage.PartitionLog;
import org.partisim.model.storage.SharePartition;

/** Hears what the consumers of one group do. */
public interface ConsumerProbe {
  /** Hears of the reading of one partition, by whichever member has it. */
  interface PartitionProbe extends SharePartition.Listener {
    /** The application got the records in a range of offsets at a time. */
    void onPolled(PartitionLog log, long from, long to, long at);

    /** The group has been sent back to an offset on purpose. */
    void onReplay(long offset);
  }

  /** A consumer process that has been given partitions. */
  interface Member {
    String name();

    /** The same for a static member's successive processes. */
    long identity();

    /** Whether the coordinator counts it as a member in its generation. */
    boolean isCurrent();

    boolean owns(int slot);
  }

  PartitionProbe partition(int partition);

  /** Partitions are slots of the group's subscription, here and in {@link #onReleased}. */
  void onGained(Member member, int[] slots);

  void onReleased(int[] slots);

  /** A process has ended with so many records that it had polled and not processed. */
  void onAbandoned(long records);
}
