package org.partisim.model.safety;

import static org.assertj.core.api.Assertions.assertThat;

import org.partisim.model.Simulator;
import org.partisim.model.broker.ReplicaView;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.protocol.Environment;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;

/**
 * Once the traffic has stopped, each record offered was acknowledged or failed, and the logs hold
 * those acknowledged and not lost, plus at most the duplicates and the failed. Always applies.
 */
final class RecordsConserved implements Checker {
  @Override
  public void finish(Simulator simulator, RunResult result) {
    Environment env = simulator.environment();
    long offered = simulator.producers().tally().offered();
    long acknowledged = env.meters().producedRecords;
    long failed = (long) result.get(Metric.FAILED_RECORDS);
    assertThat(acknowledged + failed)
        .as("RecordsConserved: acknowledged and failed, against offered")
        .isEqualTo(offered);

    long stored = 0;
    for (int partition = 0; partition < env.history().partitionCount(); partition++) {
      int leader = env.history().latest(partition).leader();
      ReplicaView replica =
          leader == PartitionState.NO_LEADER ? null : Checker.replica(env, leader, partition);
      stored += replica == null || env.history().isInternal(partition) ? 0 : replica.endOffset();
    }
    long kept = acknowledged - (long) result.get(Metric.LOST_RECORDS);
    assertThat(stored)
        .as("RecordsConserved: stored")
        .isBetween(kept, kept + failed + (long) result.get(Metric.DUPLICATED_RECORDS));
  }
}
