package org.partisim.model.analysis;

import static org.partisim.core.Time.SECOND;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import org.partisim.core.Time;
import org.partisim.model.client.producer.ProducerEntry;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;

/**
 * Finds the producers that keep up only until something stalls them. With many partitions, a Java
 * producer that has once run out of buffer sends each batch as soon as it is begun, and such small
 * batches keep the buffer empty. So after the measured run, every broker stops for a moment.
 */
final class Cliff {
  private static final long STALL_NANOS = SECOND;
  private static final long STEP_NANOS = SECOND / 2;

  private static final int MOST_STEPS = 16;

  /** The steps at the end over which a producer's pace is taken. */
  private static final int LAST_STEPS = 6;

  /**
   * A producer that sends as fast as it can has collapsed if it is left with this share of its
   * rate.
   */
  private static final double COLLAPSED_SHARE = 0.5;

  private final Cluster cluster;

  private static final class Suspect {
    final ProducerEntry entry;
    final double usualPerSecond;
    final long usualWaiting;
    final LongArrayList acknowledged = new LongArrayList();
    final LongArrayList waiting = new LongArrayList();

    Suspect(ProducerEntry entry, double usualPerSecond) {
      this.entry = entry;
      this.usualPerSecond = usualPerSecond;
      usualWaiting = entry.counts().waiting();
    }

    /** Takes a reading, and returns whether the producer is as it was before the stall. */
    boolean hasRecovered() {
      entry.catchUp();
      acknowledged.add(entry.counts().acknowledged());
      waiting.add(entry.counts().waiting());
      return entry.spec().rate().isMax()
          ? acknowledged.size() > LAST_STEPS
              && pace(acknowledged) > COLLAPSED_SHARE * usualPerSecond
          : entry.counts().backlog() == 0 && entry.counts().waiting() <= 2 * usualWaiting;
    }

    boolean staysCollapsed() {
      return entry.spec().rate().isMax() || (entry.counts().backlog() > 0 && pace(waiting) > 0);
    }

    double pace(LongArrayList readings) {
      int last = readings.size() - 1;
      return (readings.getLong(last) - readings.getLong(last - LAST_STEPS))
          / Time.toSeconds(LAST_STEPS * STEP_NANOS);
    }
  }

  Cliff(Cluster cluster) {
    this.cluster = cluster;
  }

  /** Call it last, since it disturbs the cluster. {@code run} holds the measured rates. */
  void probe(Window run, Findings findings) {
    List<Suspect> suspects = new ArrayList<>();
    for (ProducerEntry entry : cluster.producers()) {
      double perSecond = run.written(entry.spec().name()).get(Flow.Count.PRODUCED) / run.seconds();
      if (!findings.isOverloaded()
          && entry.canRunOutOfBatches(perSecond * Time.toSeconds(STALL_NANOS))) {
        suspects.add(new Suspect(entry, perSecond));
      }
    }
    if (suspects.isEmpty()) {
      return;
    }
    cluster.brokers().all().forEach(broker -> broker.node().pause(STALL_NANOS));
    cluster.simulation().runUntil(cluster.now() + STALL_NANOS);
    for (int step = 0; step < MOST_STEPS && !suspects.isEmpty(); step++) {
      cluster.simulation().runUntil(cluster.now() + STEP_NANOS);
      suspects.removeIf(Suspect::hasRecovered);
    }
    for (Suspect suspect : suspects) {
      if (suspect.staysCollapsed()) {
        findings.report(Metric.NEAR_CLIFF, 1);
        findings.notice(
            new Notice.NearCliff(suspect.entry.spec().name(), suspect.pace(suspect.acknowledged)));
      }
    }
  }
}
