package org.partisim.model.safety;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.partisim.model.analysis.Cluster;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.probe.ReplicaView;
import org.partisim.model.protocol.BrokerProcess;

/**
 * Whatever a leader has committed is in the log of every replica that could be elected cleanly. It
 * applies where {@link RandomSchedule#keepsCommittedRecords} holds. A lost host is excused for a
 * partition until it has left that ISR.
 */
final class HighWatermarkWithinIsr implements Checker {
  private record Copy(int broker, int partition) {}

  private final Set<Copy> excused = new HashSet<>();
  private int watchedBrokers;

  @Override
  public void check(Cluster running) {
    History history = running.history();
    while (watchedBrokers < running.brokers().all().size()) {
      BrokerProcess broker = running.broker(watchedBrokers++);
      // A freeze can be over before the next check.
      broker
          .node()
          .onStop(
              () -> {
                if (broker.node().isFrozen()) {
                  IntStream.range(0, history.partitionCount())
                      .forEach(partition -> excused.add(new Copy(broker.id(), partition)));
                }
              });
    }
    for (int partition = 0; partition < history.partitionCount(); partition++) {
      PartitionState state = history.stateAt(partition, history.end());
      for (int broker : state == null ? new int[0] : state.replicas()) {
        Copy copy = new Copy(broker, partition);

        if (((state.isr() | state.eligible()) & state.bit(broker)) == 0) {
          excused.remove(copy);
        } else if (!excused.contains(copy)) {
          compare(running, state, broker);
        }
      }
    }
  }

  private static void compare(Cluster running, PartitionState state, int member) {
    ReplicaView copy = Checker.replica(running, member, state.partition());
    for (int broker = 0; broker < running.brokers().all().size(); broker++) {
      ReplicaView leader = Checker.replica(running, broker, state.partition());
      if (leader != null && leader.isLeader()) {
        long held =
            copy == null
                ? 0
                : Math.min(copy.endOffset(), copy.log().epoch().agreesUntil(leader.log().epoch()));
        if (held < leader.highWatermark()) {
          throw new AssertionError(
              "HighWatermarkWithinIsr: "
                  + member
                  + " has "
                  + held
                  + " of the "
                  + leader.highWatermark()
                  + " records committed by "
                  + broker
                  + " in "
                  + state);
        }
      }
    }
  }
}
