package org.partisim.model.controller.placement;

import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import org.partisim.core.RandomStream;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.Topic;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.spec.ClusterSpec;

/**
 * Plans a reassignment that empties some brokers and evens out the rest, with few moves. Each topic
 * family is evened out by itself, since families differ in traffic. No move narrows a partition's
 * spread over zones unless its broker has to be emptied.
 */
public final class Balancer {
  private final History history;
  private final ClusterSpec cluster;
  private final BitSet receivers;
  private final BitSet leaving;
  private final int[] held;
  private final int[] heldOfFamily;
  private final int[] ledOfFamily;
  private int fewestOfFamily;

  /** Brokers in neither set keep what they have. */
  public Balancer(
      History history, ClusterSpec cluster, int brokers, BitSet receivers, BitSet leaving) {
    this.history = history;
    this.cluster = cluster;
    this.receivers = receivers;
    this.leaving = leaving;
    held = new int[brokers];
    heldOfFamily = new int[brokers];
    ledOfFamily = new int[brokers];
  }

  /** The new replicas, preferred leader first, of each partition that changes. */
  public Int2ObjectMap<int[]> plan(RandomStream random) {
    Int2ObjectMap<int[]> plan = new Int2ObjectLinkedOpenHashMap<>();
    for (TopicFamily family : history.families()) {
      int[] partitions = partitionsOf(family);
      // In topic order, a new broker would get whole topics.
      random.shuffle(partitions);
      count(partitions);
      for (int partition : partitions) {
        int[] replicas = history.latest(partition).replicas();
        int[] moved = withEvenReplicas(replicas.clone());
        if (!Arrays.equals(moved, replicas)) {
          plan.put(partition, moved);
        }
      }
      for (int partition : partitions) {
        int[] planned = plan.get(partition);
        int[] replicas = planned != null ? planned : history.latest(partition).replicas().clone();
        if (evenOutLeader(replicas)) {
          plan.put(partition, replicas);
        }
      }
    }
    return plan;
  }

  private int[] partitionsOf(TopicFamily family) {
    IntList partitions = new IntArrayList();
    for (Topic topic : family.topics()) {
      for (int i = history.partitionCount(topic, history.end()) - 1; i >= 0; i--) {
        partitions.add(topic.partition(i));
      }
    }
    return partitions.toIntArray();
  }

  private void count(int[] partitions) {
    Arrays.fill(heldOfFamily, 0);
    Arrays.fill(ledOfFamily, 0);
    for (int partition : partitions) {
      int[] replicas = history.latest(partition).replicas();
      ledOfFamily[replicas[0]]++;
      for (int broker : replicas) {
        held[broker]++;
        heldOfFamily[broker]++;
      }
    }
    findFewest();
  }

  private void findFewest() {
    fewestOfFamily = receivers.stream().map(broker -> heldOfFamily[broker]).min().orElse(0);
  }

  private int[] withEvenReplicas(int[] replicas) {
    int bestSlot = -1;
    int bestReceiver = -1;
    int bestGap = 1;
    for (int slot = 0; slot < replicas.length; slot++) {
      int holder = replicas[slot];
      if (leaving.get(holder)) {
        int receiver = receiverFor(replicas, slot, true);
        move(replicas, slot, receiver >= 0 ? receiver : receiverFor(replicas, slot, false));
      }
    }
    for (int slot = 0; slot < replicas.length; slot++) {
      int holder = replicas[slot];
      if (receivers.get(holder) && heldOfFamily[holder] - fewestOfFamily > bestGap) {
        int receiver = receiverFor(replicas, slot, true);
        if (receiver >= 0 && heldOfFamily[holder] - heldOfFamily[receiver] > bestGap) {
          bestSlot = slot;
          bestReceiver = receiver;
          bestGap = heldOfFamily[holder] - heldOfFamily[receiver];
        }
      }
    }
    move(replicas, bestSlot, bestReceiver);
    return replicas;
  }

  /** The emptiest broker that could take over a slot, or -1. */
  private int receiverFor(int[] replicas, int slot, boolean keepSpread) {
    int zone = cluster.zoneOf(replicas[slot]);
    boolean anyZone = !keepSpread || inZone(replicas, zone) > 1;
    int best = -1;
    for (int broker = receivers.nextSetBit(0);
        broker >= 0;
        broker = receivers.nextSetBit(broker + 1)) {
      if ((best < 0 || isEmptier(broker, best))
          && !Ints.contains(replicas, broker)
          && (anyZone
              || cluster.zoneOf(broker) == zone
              || inZone(replicas, cluster.zoneOf(broker)) == 0)) {
        best = broker;
      }
    }
    return best;
  }

  private boolean isEmptier(int broker, int other) {
    return heldOfFamily[broker] != heldOfFamily[other]
        ? heldOfFamily[broker] < heldOfFamily[other]
        : held[broker] < held[other];
  }

  private int inZone(int[] replicas, int zone) {
    int count = 0;
    for (int broker : replicas) {
      count += cluster.zoneOf(broker) == zone ? 1 : 0;
    }
    return count;
  }

  private void move(int[] replicas, int slot, int receiver) {
    if (receiver < 0) {
      return;
    }
    transfer(held, replicas[slot], receiver);
    transfer(heldOfFamily, replicas[slot], receiver);
    if (slot == 0) {
      transfer(ledOfFamily, replicas[0], receiver);
    }
    replicas[slot] = receiver;
    findFewest();
  }

  private boolean evenOutLeader(int[] replicas) {
    int best = 0;
    for (int slot = 1; slot < replicas.length; slot++) {
      if (receivers.get(replicas[slot])
          && ledOfFamily[replicas[slot]] < ledOfFamily[replicas[best]]) {
        best = slot;
      }
    }
    if (ledOfFamily[replicas[0]] - ledOfFamily[replicas[best]] <= 1) {
      return false;
    }
    transfer(ledOfFamily, replicas[0], replicas[best]);
    IntArrays.swap(replicas, 0, best);
    return true;
  }

  private static void transfer(int[] counts, int from, int to) {
    counts[from]--;
    counts[to]++;
  }
}
