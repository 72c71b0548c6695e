package org.partisim.model.analysis;

import static org.partisim.core.Time.NEVER;
import static org.partisim.core.Time.SECOND;

import java.util.ArrayList;
import java.util.List;
import org.partisim.model.broker.LogGrowth;
import org.partisim.model.probe.ReplicaView;

/** Carries the new replicas of a move over skipped time, at the pace that a sample has shown. */
final class Copies {
  /** The last of a copy is simulated, so that it joins the ISR in the ordinary way. */
  private static final long LAST_NANOS = 5 * SECOND;

  private record Copy(ReplicaView replica, ReplicaView leader, Pace gain) {
    void read(long now) {
      gain.read(now, (double) (replica.fetchedBytes() - leader.endByte()));
    }

    /** One that falls behind is held at the start of the log by retention, if at all. */
    double remainingNanos() {
      long missing =
          leader.endByte() - Math.max(replica.endByte(), leader.log().start().local().bytes());
      return gain.perNano() > 0 ? missing / gain.perNano() : 0;
    }
  }

  private final Cluster cluster;
  private final List<Copy> all = new ArrayList<>();

  Copies(Cluster cluster) {
    this.cluster = cluster;
    cluster.forEachCopy((broker, copy, leader) -> all.add(new Copy(copy, leader, new Pace())));
    read();
  }

  boolean isEmpty() {
    return all.isEmpty();
  }

  void read() {
    all.forEach(copy -> copy.read(cluster.now()));
  }

  /** For how long every copy is sure to go on. */
  long untilFirstIsDoneNanos() {
    if (all.isEmpty()) {
      return cluster.plane().isReassigning() ? 0 : NEVER;
    } else if (all.get(0).gain.spanNanos() < Move.PACE_NANOS) {
      return 0;
    }
    double first = all.stream().mapToDouble(Copy::remainingNanos).reduce((double) NEVER, Math::min);
    return Math.max(0, (long) first - LAST_NANOS);
  }

  void advance(long nanos) {
    for (Copy copy : all) {
      LogGrowth.gain(copy.replica, copy.leader, (long) (copy.gain.perNano() * nanos));
    }
  }
}
