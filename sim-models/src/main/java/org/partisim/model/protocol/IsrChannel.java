package org.partisim.model.protocol;

import java.util.List;
import java.util.function.Consumer;
import org.partisim.model.metadata.PartitionState;

/** A leader's way to change an ISR: AlterPartition, or before Kafka 2.7 a write to ZooKeeper. */
public interface IsrChannel {
  /**
   * A wish to replace the ISR of the state that the leader holds.
   *
   * @param isr a mask over that state's replicas
   * @param madeAt when the leader saw the followers in sync, which stands for their broker epochs
   */
  record Proposal(PartitionState from, int isr, long madeAt) {}

  /** The size of an AlterPartition request, and about that of its response. */
  static long bytes(List<Proposal> proposals) {
    return 60 + 55L * proposals.size();
  }

  /**
   * Sends proposals, and keeps trying until a controller answers. The broker has one call open at a
   * time. {@code accepted} gets the committed state for each proposal that passed; one that is
   * missing was refused and will never be committed. Where the controller has a newer state than
   * the proposal's, from an earlier attempt or otherwise, the answer holds that state.
   */
  void propose(List<Proposal> proposals, Consumer<List<PartitionState>> accepted);
}
