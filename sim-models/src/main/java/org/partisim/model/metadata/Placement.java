package org.partisim.model.metadata;

/** Chooses the brokers for a topic's new partitions. */
public interface Placement {
  /**
   * Writes {@code replication} broker ids for each partition into {@code replicas}, from {@code
   * at}.
   */
  void place(int partitions, int replication, int[] replicas, int at);
}
