package org.partisim.model.protocol;

import org.partisim.model.storage.SharePartition;

/** What a partition's leader knows of a share group. */
public interface SharePort {
  SharePartition partition(int id);

  /** How long a member has to acknowledge the records that it took. */
  long lockNanos();

  /** The records after which a fetch takes no further batch. */
  int maxRecords();

  /** Has the share coordinator store a partition's state, trying again until it has. */
  void persist(BrokerProcess leader, int partition, Runnable done);
}
