package org.partisim.model.assignment;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A group as an assignor sees it. Members are numbered in the order of their ids and topics in the
 * order of their names. Partitions are numbered through all topics, those of topic 0 first.
 */
public final class Roster {
  public static final int NOBODY = -1;

  private final int[] firstPartitions;
  private final List<BitSet> subscriptions;
  private final int[] owners;

  /**
   * Describes a group.
   *
   * @param partitionCounts by topic
   * @param subscriptions each member's topics
   * @param owners each partition's present member or {@link #NOBODY}; empty for a new group
   */
  public Roster(int[] partitionCounts, List<BitSet> subscriptions, int[] owners) {
    firstPartitions = new int[partitionCounts.length + 1];
    for (int topic = 0; topic < partitionCounts.length; topic++) {
      firstPartitions[topic + 1] = Math.addExact(firstPartitions[topic], partitionCounts[topic]);
    }
    this.subscriptions = subscriptions;
    this.owners = owners.length == 0 ? unassigned() : owners;
    checkArgument(this.owners.length == partitions(), "expected an owner for each partition");
  }

  /** A group whose members all subscribe to every topic. */
  public static Roster of(int[] partitionCounts, int members, int[] owners) {
    BitSet all = new BitSet();
    all.set(0, partitionCounts.length);
    return new Roster(partitionCounts, Collections.nCopies(members, all), owners);
  }

  public int members() {
    return subscriptions.size();
  }

  public int topics() {
    return firstPartitions.length - 1;
  }

  public int partitions() {
    return firstPartitions[topics()];
  }

  /** A topic's partitions run from this to below the next topic's first. */
  public int firstPartition(int topic) {
    return firstPartitions[topic];
  }

  public int partitionCount(int topic) {
    return firstPartitions[topic + 1] - firstPartitions[topic];
  }

  public boolean subscribes(int member, int topic) {
    return subscriptions.get(member).get(topic);
  }

  /** The members that read a topic, in order. */
  public int[] subscribers(int topic) {
    return IntStream.range(0, members()).filter(member -> subscribes(member, topic)).toArray();
  }

  /** Whether every member reads every topic. */
  public boolean isUniform() {
    return subscriptions.stream().allMatch(topics -> topics.nextClearBit(0) >= topics());
  }

  /** The member that has a partition now, or {@link #NOBODY}. */
  public int owner(int partition) {
    return owners[partition];
  }

  /** A new assignment that gives nobody anything, to fill in. */
  public int[] unassigned() {
    int[] assignment = new int[partitions()];
    Arrays.fill(assignment, NOBODY);
    return assignment;
  }
}
