package org.partisim.model.analysis;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;

/**
 * How many of the scenario's partitions each broker leads and holds, kept up as the history grows.
 */
final class BrokerCounts {
  private int[] leaders;
  private int[] replicas;

  BrokerCounts(Cluster cluster) {
    leaders = new int[cluster.spec().brokers()];
    replicas = new int[leaders.length];
    History history = cluster.history();
    long counted = cluster.scenario().partitionCount();
    history.forEachInitialReplica(
        (partition, broker, leader) -> {
          if (partition < counted) {
            replicas[broker]++;
            leaders[broker] += broker == leader ? 1 : 0;
          }
        });
    history.observe(
        (before, state) -> {
          if (!history.isInternal(state.partition())) {
            count(before, -1);
            count(state, 1);
          }
        });
  }

  private void count(@Nullable PartitionState state, int change) {
    if (state == null) {
      return;
    }
    for (int broker : state.replicas()) {
      if (broker >= replicas.length) {
        replicas = Arrays.copyOf(replicas, broker + 1);
        leaders = Arrays.copyOf(leaders, broker + 1);
      }
      replicas[broker] += change;
      leaders[broker] += broker == state.leader() ? change : 0;
    }
  }

  int leaders(int broker) {
    return broker < leaders.length ? leaders[broker] : 0;
  }

  int replicas(int broker) {
    return broker < replicas.length ? replicas[broker] : 0;
  }
}
