package org.partisim.model.analysis;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.MILLISECOND;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.Map;
import org.partisim.core.Time;
import org.partisim.model.metadata.History;
import org.partisim.model.probe.ConsumerProbe;
import org.partisim.model.probe.Remap;
import org.partisim.model.probe.ReplicaView;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.storage.PartitionLog;
import org.partisim.model.workload.MovedKey;

/**
 * How far a group has got in each partition, whichever member read it. From that it counts records
 * processed twice, and records processed out of order because their key changed partition.
 */
final class GroupProgress {
  private static final long FIRST_STEP_NANOS = 20 * MILLISECOND;

  /** One partition's furthest poll. */
  final class Mark implements ConsumerProbe.PartitionProbe, PartitionLog.Visitor {
    private final Flow flow;
    private final Coverage coverage = shared ? new Coverage.Shared() : new Coverage();
    private long polledAt;
    private boolean truncated;
    private PartitionLog lastRead = PartitionLog.EMPTY;

    /** The records before this offset are being read again on purpose, and have no latency. */
    private long replayEnd = Long.MIN_VALUE;

    private Mark(Flow flow) {
      this.flow = flow;
    }

    @Override
    public void onPolled(PartitionLog read, long from, long to, long at) {
      polledAt = at;
      if (lastRead != read) {
        lastRead = read;
      }
      if (truncated) {
        // What the new log has without its producer knowing was sent to the other log too.
        reprocessed += read.epoch().unacknowledgedBetween(from, Long.MAX_VALUE);
        truncated = false;
      }
      read.visit(Math.max(from, replayEnd), to, this);
      flow.count(Flow.Count.CONSUMED, (double) (to - from));
      reprocessed += to - from - coverage.add(from, to);
    }

    @Override
    public void visit(long records, long firstSentAt, long lastSentAt, long ageNanos) {
      flow.latency.record(polledAt - lastSentAt, polledAt - firstSentAt, records, ageNanos);
    }

    @Override
    public void onTruncated(long offset) {
      // What it has read, and its producer has not heard of, comes again in the new log.
      reprocessed += lastRead.epoch().unacknowledgedBetween(offset, coverage.reached);
      truncated = true;
      coverage.goBackTo(offset);
      replayEnd = Math.min(replayEnd, offset);
    }

    @Override
    public void onExpired(long from, long to) {
      expired += coverage.add(from, to);
    }

    @Override
    public void onSkipped(long from, long to) {
      coverage.add(from, to);
    }

    @Override
    public void onGivenUp(long from, long to) {
      coverage.add(from, to);
      givenUp += to - from;
    }

    @Override
    public void onReplay(long offset) {
      replayEnd = Math.max(replayEnd, coverage.reached);
      replayed += coverage.reached - offset;
      coverage.reached = offset;
    }
  }

  private final History history;
  private final boolean shared;
  private final Map<String, Flow> flows;
  private final Int2ObjectOpenHashMap<Mark> marks = new Int2ObjectOpenHashMap<>();
  private long reprocessed;
  private long expired;
  private long givenUp;
  private long replayed;
  private double reordered;

  GroupProgress(History history, Map<String, Flow> flows, boolean shared) {
    this.shared = shared;
    this.history = history;
    this.flows = flows;
  }

  Mark mark(int partition) {
    return marks.computeIfAbsent(
        partition,
        id -> new Mark(requireNonNull(flows.get(history.topicOf(id).family().spec().name()))));
  }

  /** The offset after the furthest record that any member has polled. */
  long polled(int partition) {
    Mark mark = marks.get(partition);
    return mark == null ? 0 : mark.coverage.reached;
  }

  /** The send time up to which the group has read a partition: now, if it has caught up. */
  long reachedIn(Cluster cluster, int partition) {
    long polled = polled(partition);
    ReplicaView leader = cluster.leaderOf(partition);
    return leader == null || polled >= leader.highWatermark()
        ? cluster.now()
        : leader.log().sentAt(polled);
  }

  void followOvertaking(Cluster cluster, Remap remap) {
    new Overtaking(cluster, remap).step(FIRST_STEP_NANOS);
  }

  /**
   * {@code abandoned} records were polled but never processed, so reading them again repeats
   * nothing.
   */
  void finish(String group, long abandoned, Findings findings) {
    findings.reportForGroup(
        group, Metric.REPROCESSED_RECORDS, (double) Math.max(0, reprocessed - abandoned));
    findings.reportForGroup(group, Metric.REORDERED_RECORDS, Math.rint(reordered));
    findings.reportForGroup(group, Metric.EXPIRED_RECORDS, (double) expired);
    findings.reportForGroup(
        group,
        Metric.REPLAYED_RECORDS,
        (double) Math.max(0, replayed - Math.max(0, abandoned - reprocessed)));
    findings.reportForGroup(group, Metric.GIVEN_UP_RECORDS, (double) givenUp);
    if (givenUp > 0) {
      findings.notice(new Notice.RecordsGivenUp(group, givenUp));
    }
    if (expired > 0) {
      findings.notice(new Notice.RecordsExpired(group, expired));
    }
  }

  /**
   * Follows a sample of moved keys. A key's records in its new partition are out of order for as
   * long as one of its records is still unread in the old one.
   */
  private final class Overtaking {
    private final Cluster cluster;
    private final Remap remap;
    private final long[] countedUntil;

    Overtaking(Cluster cluster, Remap remap) {
      this.cluster = cluster;
      this.remap = remap;
      countedUntil = new long[remap.keys().size()];
      Arrays.fill(countedUntil, remap.atNanos());
    }

    void step(long nextStepNanos) {
      boolean unread = false;
      for (int i = 0; i < countedUntil.length; i++) {
        MovedKey key = remap.keys().get(i);
        long unreadNanos =
            remap.atNanos() - reachedIn(cluster, remap.topic().partition(key.from()));
        if (unreadNanos > 0) {
          unread = true;
          long reached =
              Math.max(countedUntil[i], reachedIn(cluster, remap.topic().partition(key.to())));
          double keyRate = key.share() * remap.recordsPerSecond();
          double anyUnread = -StrictMath.expm1(-keyRate * Time.toSeconds(unreadNanos));
          reordered +=
              key.standsFor()
                  * remap.recordsPerSecond()
                  * remap.topic().family().topics().size()
                  * Time.toSeconds(reached - countedUntil[i])
                  * anyUnread;
          countedUntil[i] = reached;
        }
      }
      if (unread) {
        cluster.simulation().after(nextStepNanos, () -> step(nextStepNanos + nextStepNanos / 16));
      }
    }
  }
}
