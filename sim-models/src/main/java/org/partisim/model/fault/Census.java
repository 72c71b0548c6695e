package org.partisim.model.fault;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.protocol.Environment;
import org.partisim.model.result.TimeStep;

/** Keeps count of the partitions that lack a leader or a replica, as changes are committed. */
final class Census {
  private final Environment env;
  private final List<Runnable> awaitingWhole = new ArrayList<>();
  private int partitions;
  private int offline;
  private int underReplicated;

  /** Unlike the other counts, this includes internal partitions and replicas being added. */
  private int incomplete;

  Census(Environment env) {
    this.env = env;
    partitions = Math.toIntExact(env.scenario().partitionCount());
    History history = env.history();
    history.observe(
        state -> {
          count(history.stateAt(state.partition(), history.end() - 1), -1);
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
    TopicFamily family = env.history().topicOf(state.partition()).family();
    if (!family.isInternal()) {
      partitions += sign;
      offline += leaderless ? sign : 0;
      underReplicated += Integer.bitCount(state.isr()) < family.spec().replication() ? sign : 0;
    }
  }

  /** Runs an action as soon as every partition has a leader and a full ISR. */
  void whenWhole(Runnable action) {
    awaitingWhole.add(action);
    release();
  }

  private void release() {
    if (incomplete == 0 && !awaitingWhole.isEmpty()) {
      awaitingWhole.forEach(action -> env.simulation().after(0, action));
      awaitingWhole.clear();
    }
  }

  void sample(Map<TimeStep.Series, Double> step) {
    step.put(TimeStep.Series.PARTITIONS, (double) partitions);
    step.put(TimeStep.Series.OFFLINE_PARTITIONS, (double) offline);
    step.put(TimeStep.Series.UNDER_REPLICATED_PARTITIONS, (double) underReplicated);
  }
}
