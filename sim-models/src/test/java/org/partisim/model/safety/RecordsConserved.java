package org.partisim.model.safety;

import static org.assertj.core.api.Assertions.assertThat;

import org.partisim.model.Simulator;
import org.partisim.model.analysis.Cluster;
import org.partisim.model.client.producer.ProducerEntry;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.probe.ReplicaView;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;

/**
 * Once the traffic has stopped, each record offered was acknowledged or failed, and the logs hold
 * those acknowledged and not lost, plus at most the duplicates and the failed. Always applies.
 */
final class RecordsConserved implements Checker {
  @Override
  public void finish(Simulator simulator, RunResult result) {
    Cluster running = simulator.cluster();
    ProducerEntry.Counts counts = running.producers().get(0).counts();
    long offered = counts.offered();
    long acknowledged = counts.acknowledged();
    long failed = (long) result.get(Metric.FAILED_RECORDS);
    assertThat(acknowledged + failed)
        .as("RecordsConserved: acknowledged and failed, against offered")
        .isEqualTo(offered);

    long stored = 0;
    for (int partition = 0; partition < running.history().partitionCount(); partition++) {
      int leader = running.history().latest(partition).leader();
      ReplicaView replica =
          leader == PartitionState.NO_LEADER ? null : Checker.replica(running, leader, partition);
      stored +=
          replica == null || running.history().isInternal(partition) ? 0 : replica.endOffset();
    }
    long kept = acknowledged - (long) result.get(Metric.LOST_RECORDS);
    assertThat(stored)
        .as("RecordsConserved: stored")
        .isBetween(kept, kept + failed + (long) result.get(Metric.DUPLICATED_RECORDS));
  }
}
