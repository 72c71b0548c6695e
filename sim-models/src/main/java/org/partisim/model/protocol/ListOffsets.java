package org.partisim.model.protocol;

import java.util.Arrays;
import java.util.List;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;

/** Looks up where a partition's readable records end, as a monitoring tool would. */
public final class ListOffsets {
  private ListOffsets() {}

  /** The leader's high watermark, or while there is no leader the highest of any replica. */
  public static long latest(History history, List<? extends BrokerProcess> brokers, int partition) {
    PartitionState state = history.stateAt(partition, history.end());
    if (state == null) {
      return 0;
    }
    if (state.leader() != PartitionState.NO_LEADER) {
      return brokers.get(state.leader()).highWatermark(partition);
    }
    return Arrays.stream(state.replicas())
        .mapToLong(broker -> brokers.get(broker).highWatermark(partition))
        .max()
        .orElseThrow();
  }

  /** The first record that was sent at or after a time, or the oldest that retention has left. */
  public static long since(
      History history, List<? extends BrokerProcess> brokers, int partition, long time) {
    PartitionState state = history.latest(partition);
    int broker = state.leader() != PartitionState.NO_LEADER ? state.leader() : state.replicas()[0];
    return brokers.get(broker).offsetSince(partition, time);
  }
}
