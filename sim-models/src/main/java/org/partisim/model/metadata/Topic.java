package org.partisim.model.metadata;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** One topic. Its first partitions have consecutive ids; those added later have any. */
public final class Topic {
  private final TopicFamily family;
  private final String name;
  private final int id;
  private final int firstPartition;
  private final int firstReplica;
  private final IntArrayList added = new IntArrayList();

  Topic(TopicFamily family, int number, int id, int firstPartition, int firstReplica) {
    name =
        family.spec().count() == 1
            ? family.spec().name()
            : family.spec().name() + "-" + (number + 1);
    this.family = family;
    this.id = id;
    this.firstPartition = firstPartition;
    this.firstReplica = firstReplica;
  }

  public TopicFamily family() {
    return family;
  }

  public String name() {
    return name;
  }

  public int id() {
    return id;
  }

  /** Its partitions so far. For what a node knows, see {@link History#partitionCount}. */
  public int partitionCount() {
    return family.spec().partitions() + added.size();
  }

  /** The cluster-wide id of its partition with Kafka's number {@code index}. */
  public int partition(int index) {
    int initial = family.spec().partitions();
    return index < initial ? firstPartition + index : added.getInt(index - initial);
  }

  /** Kafka's number for one of its partitions: the reverse of {@link #partition}. */
  public int indexOf(int partition) {
    int initial = family.spec().partitions();
    return partition < firstPartition + initial
        ? partition - firstPartition
        : initial + Arrays.binarySearch(added.elements(), 0, added.size(), partition);
  }

  /** Where one of its first partitions starts in the array of initial replicas. */
  int replicasAt(int partition) {
    return firstReplica + (partition - firstPartition) * family.spec().replication();
  }

  void add(int partition) {

    added.add(partition);
  }
}
