package org.partisim.model.client.consumer;

import org.jspecify.annotations.Nullable;
import org.partisim.model.probe.ConsumerProbe;
import org.partisim.model.storage.PartitionLog;
import org.partisim.model.storage.SharePartition;

/** A partition that a consumer has been given. */
final class TopicPartitionState {
  final int partition;
  final ConsumerProbe.PartitionProbe probe;

  /** The next offset for the application; the buffer reaches from here to {@link #fetched}. */
  long position;

  long fetched;
  @Nullable PartitionLog log;

  /** In a share group, the lock on the records that were last fetched. */
  SharePartition.@Nullable Acquisition acquisition;

  /** Whether {@link #position} has changed since the last commit. */
  boolean moved;

  /** Its entry in a broker's session, or null while it waits for metadata. */
  ConsumerFetchSession.@Nullable Entry entry;

  /** Whether it is in the fetcher's list of partitions with records. */
  boolean listed;

  @Nullable TopicPartitionState nextBuffered;

  /** The broker whose response is buffered. */
  @Nullable ConsumerFetchSession bufferedFrom;

  TopicPartitionState(int partition, long offset, ConsumerProbe.PartitionProbe probe) {
    this.partition = partition;
    this.probe = probe;
    position = fetched = offset;
  }

  /** Takes it out of its session, if it is in one. */
  void leave() {
    if (entry != null) {
      entry.forget();
      entry = null;
    }
  }

  /** Nothing of it is left in the buffer. */
  void unbuffer() {
    ConsumerFetchSession session = bufferedFrom;
    bufferedFrom = null;
    if (session != null) {
      session.onUsedUp(this);
    }
  }
}
