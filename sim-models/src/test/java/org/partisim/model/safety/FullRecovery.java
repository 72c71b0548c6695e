package org.partisim.model.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.core.Time.SECOND;

import org.partisim.model.Simulator;
import org.partisim.model.analysis.Cluster;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.probe.ReplicaView;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.result.RunResult;

/**
 * Once faults stop, every partition has a leader that knows it, a full ISR and equal logs, and
 * every running broker serves the newest metadata. Applies when every fault is repaired.
 */
final class FullRecovery implements Checker {
  private int position;
  private long changedAt;

  @Override
  public void check(Cluster running) {
    if (running.history().end() > position) {
      position = running.history().end();
      changedAt = running.now();
    }
  }

  @Override
  public void finish(Simulator simulator, RunResult result) {
    Cluster running = simulator.cluster();
    // A routine preferred election may come just before the end, and gets its time to take effect.
    check(running);
    running.simulation().runUntil(Math.max(running.now(), changedAt + 2 * SECOND));
    History history = running.history();
    for (int partition = 0; partition < history.partitionCount(); partition++) {
      PartitionState state = history.latest(partition);
      String promise = "FullRecovery: " + state;
      assertThat(state.leader()).as(promise).isNotEqualTo(PartitionState.NO_LEADER);
      assertThat(state.replicas())
          .as(promise)
          .hasSize(history.topicOf(partition).family().spec().replication());
      assertThat(state.isFullyReplicated()).as(promise).isTrue();
      assertThat(running.broker(state.leader()).leads(partition)).as(promise + " is led").isTrue();
      ReplicaView leader = Checker.replica(running, state.leader(), partition);
      for (int broker : history.isInternal(partition) ? new int[0] : state.replicas()) {
        assertThat(Checker.replica(running, broker, partition).endOffset())
            .as(promise + ", log of " + broker)
            .isEqualTo(leader.endOffset());
      }
    }
    for (BrokerProcess broker : running.brokers().all()) {
      if (broker.node().isRunning()) {
        assertThat(broker.servedPosition())
            .as("FullRecovery: metadata of " + broker.id())
            .isEqualTo(history.end());
      }
    }
  }
}
