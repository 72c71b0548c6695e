package org.partisim.model.controller.common;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;

/** Finds the partitions and changes that concern a broker without looking at all the others. */
public final class PartitionIndex {
  private final History history;
  private final List<BrokerPartitions> byBroker = new ArrayList<>();
  private final IntSet displaced = new IntLinkedOpenHashSet();
  private final IntSet moving = new IntLinkedOpenHashSet();
  private boolean hasFirstReplicas;

  private static final class BrokerPartitions {
    /** In ascending order. */
    final IntArrayList first = new IntArrayList();

    final IntSet later = new IntLinkedOpenHashSet();
    final IntArrayList changePositions = new IntArrayList();
  }

  public PartitionIndex(History history) {
    this.history = history;
    history.observe(this::onChange);
  }

  private void onChange(PartitionState state) {
    int position = history.end() - 1;
    int partition = state.partition();
    for (int broker : state.replicas()) {
      partitionsOn(broker).changePositions.add(position);
    }
    PartitionState before = history.stateAt(partition, position);
    for (int broker : before == null ? IntArrays.EMPTY_ARRAY : before.replicas()) {
      if (state.bit(broker) == 0) {
        partitionsOn(broker).changePositions.add(position);
      }
    }
    mark(displaced, partition, state.leader() != state.replicas()[0]);
    mark(
        moving,
        partition,
        state.replicas().length > history.topicOf(partition).family().spec().replication());
  }

  private static void mark(IntSet set, int partition, boolean member) {
    if (member) {
      set.add(partition);
    } else {
      set.remove(partition);
    }
  }

  private BrokerPartitions partitionsOn(int broker) {
    while (byBroker.size() <= broker) {
      byBroker.add(new BrokerPartitions());
    }
    return byBroker.get(broker);
  }

  /** Notes that a partition is being given to these brokers. */
  public void assign(int partition, int[] replicas) {
    for (int broker : replicas) {
      if (Arrays.binarySearch(firstOf(broker).elements(), 0, firstOf(broker).size(), partition)
          < 0) {
        partitionsOn(broker).later.add(partition);
      }
    }
  }

  /** Built on demand, since a run without events never asks. */
  private IntArrayList firstOf(int broker) {
    if (!hasFirstReplicas) {
      hasFirstReplicas = true;
      history.forEachInitialReplica(
          (partition, holder, leader) -> partitionsOn(holder).first.add(partition));
    }
    return partitionsOn(broker).first;
  }

  /** Every partition that a broker has ever been given, including those not yet committed. */
  public IntList partitionsOf(int broker) {
    IntList partitions = new IntArrayList(firstOf(broker));
    partitions.addAll(partitionsOn(broker).later);
    return partitions;
  }

  /** How many those are. */
  public int countOf(int broker) {
    return firstOf(broker).size() + partitionsOn(broker).later.size();
  }

  /** The states at a position of all partitions that a broker has or once had. */
  public List<PartitionState> statesOf(int broker, int position) {
    List<PartitionState> states = new ArrayList<>();
    for (int partition : partitionsOf(broker).toIntArray()) {
      PartitionState state = history.stateAt(partition, position);
      if (state != null) {
        states.add(state);
      }
    }
    return states;
  }

  /** The last change between two positions of each partition that a broker has or is losing. */
  public List<PartitionState> changesOf(int broker, int from, int to) {
    IntArrayList positions = partitionsOn(broker).changePositions;
    int found = Arrays.binarySearch(positions.elements(), 0, positions.size(), from);
    Int2ObjectMap<PartitionState> last = new Int2ObjectLinkedOpenHashMap<>();
    for (int i = found < 0 ? -found - 1 : found;
        i < positions.size() && positions.getInt(i) < to;
        i++) {
      PartitionState change = history.change(positions.getInt(i));
      last.put(change.partition(), change);
    }
    return new ArrayList<>(last.values());
  }

  /** The partitions that their first replica does not lead. */
  public IntList displaced() {
    return new IntArrayList(displaced);
  }

  /** The partitions in the middle of a reassignment, as a live view. */
  public IntSet moving() {
    return moving;
  }
}
