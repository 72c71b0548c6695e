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
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;

/** Finds the partitions and changes that concern a broker without looking at all the others. */
public final class PartitionIndex {
  private final History history;
  private final List<BrokerPartitions> byBroker = new ArrayList<>();
  private final BitSet displaced = new BitSet();
  private final IntSet moving = new IntLinkedOpenHashSet();

  private static final class BrokerPartitions {

    final IntSet later = new IntLinkedOpenHashSet();
    final IntArrayList changePositions = new IntArrayList();
  }

  public PartitionIndex(History history) {
    this.history = history;
    history.observe(this::onChange);
  }

  private void onChange(@Nullable PartitionState before, PartitionState state) {
    int position = history.end() - 1;
    int partition = state.partition();
    for (int broker : state.replicas()) {
      partitionsOn(broker).changePositions.add(position);
    }

    for (int broker : before == null ? IntArrays.EMPTY_ARRAY : before.replicas()) {
      if (state.bit(broker) == 0) {
        partitionsOn(broker).changePositions.add(position);
      }
    }
    displaced.set(partition, state.leader() != state.replicas()[0]);
    if (state.replicas().length > history.topicOf(partition).family().spec().replication()) {
      moving.add(partition);
    } else {
      moving.remove(partition);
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
      if (Arrays.binarySearch(history.initialPartitionsOf(broker), partition) < 0) {
        partitionsOn(broker).later.add(partition);
      }
    }
  }

  /** Every partition that a broker has ever been given, including those not yet committed. */
  public IntList partitionsOf(int broker) {
    IntList partitions = new IntArrayList(history.initialPartitionsOf(broker));
    partitions.addAll(partitionsOn(broker).later);
    return partitions;
  }

  /** How many those are. */
  public int countOf(int broker) {
    return history.initialPartitionsOf(broker).length + partitionsOn(broker).later.size();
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
    return IntArrayList.toList(displaced.stream());
  }

  /** The partitions in the middle of a reassignment, as a live view. */
  public IntSet moving() {
    return moving;
  }
}
