package org.partisim.model.fetch;

import static org.partisim.core.Time.MILLISECOND;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import org.partisim.core.Time;
import org.partisim.model.keys.MovedKey;
import org.partisim.model.log.Log;
import org.partisim.model.measure.Findings;
import org.partisim.model.measure.Part;
import org.partisim.model.measure.Remap;
import org.partisim.model.protocol.Environment;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.GroupSpec;

/**
 * How far a group has got in each partition, whichever member read it. From that it counts records
 * processed twice, and records processed out of order because their key changed partition.
 */
public final class Frontier implements Part {
  private static final long FIRST_STEP_NANOS = 20 * MILLISECOND;

  /** One partition's furthest poll. */
  static final class Mark {
    private long polled;
    private Log log = Log.EMPTY;

    /** The log was cut back, so what comes at these offsets is new. */
    void rewind(long offset) {
      polled = Math.min(polled, offset);
    }
  }

  private final Environment env;
  private final Int2ObjectOpenHashMap<Mark> marks = new Int2ObjectOpenHashMap<>();
  private long reprocessed;
  private double reordered;

  public Frontier(Environment env, GroupSpec spec) {
    this.env = env;
    env.meters()
        .onRemap(
            remap -> {
              if (spec.topics().contains(remap.topic().family().spec().name())) {
                new Overtaking(remap).step(FIRST_STEP_NANOS);
              }
            });
  }

  Mark mark(int partition) {
    return marks.computeIfAbsent(partition, id -> new Mark());
  }

  /** The offset after the furthest record that any member has polled. */
  public long polled(int partition) {
    Mark mark = marks.get(partition);
    return mark == null ? 0 : mark.polled;
  }

  void onPolled(Mark mark, Log log, long from, long to) {
    if (from < mark.polled) {
      reprocessed += Math.min(to, mark.polled) - from;
    }
    if (to > mark.polled) {
      mark.polled = to;
      if (mark.log != log) {
        mark.log = log;
      }
    }
  }

  /** The send time up to which the group has read a partition: now, if it has caught up. */
  private long reachedIn(int partition) {
    Mark mark = mark(partition);
    if (mark.polled >= env.meters().highWatermark(partition)) {
      return env.now();
    }
    return mark.polled == 0 ? 0 : mark.log.sentAt(mark.polled - 1);
  }

  @Override
  public void finish(Findings findings) {
    findings.add(Metric.REPROCESSED_RECORDS, (double) reprocessed);
    findings.add(Metric.REORDERED_RECORDS, Math.rint(reordered));
  }

  /**
   * Follows a sample of moved keys. A key's records in its new partition are out of order for as
   * long as one of its records is still unread in the old one.
   */
  private final class Overtaking {
    private final Remap remap;
    private final long[] countedUntil;

    Overtaking(Remap remap) {
      this.remap = remap;
      countedUntil = new long[remap.keys().size()];
      Arrays.fill(countedUntil, remap.atNanos());
    }

    void step(long nextStepNanos) {
      boolean unread = false;
      for (int i = 0; i < countedUntil.length; i++) {
        MovedKey key = remap.keys().get(i);
        long unreadNanos = remap.atNanos() - reachedIn(remap.topic().partition(key.from()));
        if (unreadNanos > 0) {
          unread = true;
          long reached = Math.max(countedUntil[i], reachedIn(remap.topic().partition(key.to())));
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
        env.simulation().after(nextStepNanos, () -> step(nextStepNanos + nextStepNanos / 16));
      }
    }
  }
}
