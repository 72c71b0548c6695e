package org.partisim.model.safety;

import java.util.HashMap;
import java.util.Map;
import org.partisim.model.analysis.Cluster;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.probe.ReplicaView;

/** No two brokers ever lead a partition in the same leader epoch. Always applies. */
final class OneLeaderPerEpoch implements Checker {
  private record Term(int partition, int epoch) {}

  private final Map<Term, Integer> leaders = new HashMap<>();
  private int position;

  @Override
  public void check(Cluster running) {
    for (; position < running.history().end(); position++) {
      PartitionState change = running.history().change(position);
      claim(change, change.leader());
    }
    for (int partition = 0; partition < running.history().partitionCount(); partition++) {
      for (int broker = 0; broker < running.brokers().all().size(); broker++) {
        ReplicaView replica = Checker.replica(running, broker, partition);
        if (replica != null && replica.isLeader()) {
          claim(replica.state(), broker);
        }
      }
    }
  }

  private void claim(PartitionState state, int broker) {
    Integer other = leaders.putIfAbsent(new Term(state.partition(), state.leaderEpoch()), broker);
    if (other != null && other != broker) {
      throw new AssertionError(
          "OneLeaderPerEpoch: " + other + " and " + broker + " both lead " + state);
    }
  }
}
