package org.partisim.model.analysis;

import static org.partisim.core.Time.SECOND;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.probe.ReplicaView;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.EventSpec;

/** Follows a reassignment, by what the new replicas gain on their leaders. */
final class Move extends Operation {
  /** A throttle lets its first ten seconds through at once, and then swings for a few windows. */
  static final long PACE_NANOS = 80 * SECOND;

  /** A gain below this share of the inflow is noise. */
  private static final double LEAST_GAIN = 0.02;

  /** The copies that one broker sends, or those that it receives. */
  private final class Side {
    final boolean sends;
    final Pace fetched = new Pace();
    final Pace written = new Pace();

    /** What a sender's quota is charged for beside the copies: ordinary replication. */
    final Pace replicated = new Pace();

    double missingBytes;

    Side(boolean sends) {
      this.sends = sends;
    }

    /**
     * A throttled sender may be waiting for its receivers, and speed up once they have finished
     * with others, so it is judged by what its quota allows.
     */
    double remainingNanos() {
      double copied =
          sends && event.throttle() > 0
              ? (double) event.throttle() / SECOND - replicated.perNano()
              : fetched.perNano();
      double gain = copied - written.perNano();
      if (missingBytes == 0) {
        return 0;
      }
      return gain <= LEAST_GAIN * written.perNano()
          ? Double.POSITIVE_INFINITY
          : missingBytes / gain;
    }
  }

  /** A new replica's and its leader's byte counts at the last reading. */
  private record Reading(long fetched, long written) {}

  private record SideKey(int broker, boolean sends) {}

  private final Map<SideKey, Side> sides = new LinkedHashMap<>();
  private Map<ReplicaView, Reading> readings = Map.of();

  Move(Cluster cluster, EventSpec event) {
    super(cluster, event, Metric.REASSIGNMENT_MS);
  }

  @Override
  void sample() {
    Map<ReplicaView, Reading> current = new HashMap<>();
    sides.values().forEach(side -> side.missingBytes = 0);
    cluster.forEachCopy(
        (broker, copy, leader) -> {
          Reading now = new Reading(copy.fetchedBytes(), leader.endByte());
          Reading before = readings.getOrDefault(copy, now);
          current.put(copy, now);
          PartitionState state = leader.state();
          int followers = Integer.bitCount(state.isr()) - 1;
          int copies = Math.max(1, state.replicas().length - 1 - followers);
          for (SideKey key :
              List.of(new SideKey(broker, false), new SideKey(state.leader(), true))) {
            Side side = sides.computeIfAbsent(key, absent -> new Side(key.sends));
            side.fetched.add((double) (now.fetched - before.fetched));
            side.written.add((double) (now.written - before.written));
            side.replicated.add((double) (now.written - before.written) * followers / copies);
            side.missingBytes +=
                (double)
                    (leader.endByte()
                        - Math.max(copy.endByte(), leader.log().start().local().bytes()));
          }
        });
    readings = current;
    for (Side side : sides.values()) {
      Stream.of(side.fetched, side.written, side.replicated)
          .forEach(pace -> pace.read(cluster.now()));
    }
  }

  @Override
  boolean hasPace() {
    return sides.values().stream().anyMatch(side -> side.fetched.spanNanos() >= PACE_NANOS);
  }

  @Override
  double remainingNanos() {
    return slowest().map(Side::remainingNanos).orElse(Double.NaN);
  }

  private Optional<Side> slowest() {
    return sides.values().stream().max(Comparator.comparingDouble(Side::remainingNanos));
  }

  @Override
  Optional<Notice> whyEndless() {
    return slowest()
        .filter(side -> side.written.perNano() > 0)
        .map(side -> side.written.perNano() + (side.sends ? side.replicated.perNano() : 0))
        .map(perNano -> new Notice.MoveNeverEnds(event.name(), event.throttle(), perNano * SECOND));
  }
}
