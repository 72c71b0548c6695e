package org.partisim.model.operations;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Simulation;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.metadata.TopicFamily;

/** Keeps count of the partitions that lack a leader or a replica, as changes are committed. */
public final class PartitionHealth {
  private final Simulation simulation;
  private final History history;
  private final List<Runnable> awaitingWhole = new ArrayList<>();
  private final Int2IntOpenHashMap outOfSyncByBroker = new Int2IntOpenHashMap();
  private int partitions;
  private int offline;
  private int underReplicated;

  /** Unlike the other counts, this includes internal partitions and replicas being added. */
  private int incomplete;

  PartitionHealth(Simulation simulation, History history) {
    this.simulation = simulation;
    this.history = history;
    partitions =
        history.families().stream()
            .filter(family -> !family.isInternal())
            .mapToInt(family -> family.spec().count() * family.spec().partitions())
            .sum();
    history.observe(
        (before, state) -> {
          count(before, -1);
          count(state, 1);
          release();
        });
  }

  private void count(@Nullable PartitionState state, int sign) {
    if (state == null) {
      return;
    }
    boolean leaderless = state.leader() == PartitionState.NO_LEADER;
    incomplete += leaderless || !state.isFullyReplicated() ? sign : 0;
    for (int broker : state.replicas()) {
      if (!state.isInIsr(broker)) {
        outOfSyncByBroker.addTo(broker, sign);
      }
    }
    TopicFamily family = history.topicOf(state.partition()).family();
    if (!family.isInternal()) {
      partitions += sign;
      offline += leaderless ? sign : 0;
      underReplicated += Integer.bitCount(state.isr()) < family.spec().replication() ? sign : 0;
    }
  }

  /** Runs an action as soon as every partition has a leader and a full ISR. */
  public void whenWhole(Runnable action) {
    awaitingWhole.add(action);
    release();
  }

  private void release() {
    if (incomplete == 0 && !awaitingWhole.isEmpty()) {
      awaitingWhole.forEach(action -> simulation.after(0, action));
      awaitingWhole.clear();
    }
  }

  public int partitions() {
    return partitions;
  }

  public int offline() {
    return offline;
  }

  public int underReplicated() {
    return underReplicated;
  }

  /** How many of a broker's replicas are outside their ISR. */
  public int outOfSync(int broker) {
    return outOfSyncByBroker.get(broker);
  }
}
