package org.partisim.model.client.producer;

import static org.partisim.core.Time.MICROSECOND;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.NEVER;
import static org.partisim.core.Time.SECOND;

import org.jspecify.annotations.Nullable;
import org.partisim.core.resource.Cpu;
import org.partisim.model.spec.Setting;

/**
 * The thread that calls {@code send}. It has no events: {@link #catchUp} works out what it has done
 * since the last call. While it waits for something or is short of CPU, arrivals gather as a
 * backlog.
 */
final class Application {
  /** A record that is sent within this time of being due counts as sent when it was due. */
  private static final long PROMPT_NANOS = 500 * MICROSECOND;

  /**
   * A Java producer that sends flat out is this much slower at first, for {@link
   * #INTERPRETED_NANOS}.
   */
  private static final double INTERPRETED_SLOWDOWN = 30;

  static final long INTERPRETED_NANOS = 300 * MILLISECOND;

  private enum Wait {
    NONE,
    METADATA,
    BUFFER,
    /** It has as many sends outstanding as its {@code concurrency} allows. */
    ANSWERS
  }

  final Backlog backlog = new Backlog();

  /** Records that arrived, or for a producer without a rate, that it tried to send. */
  long offered;

  /** Records given up after {@code max.block.ms}, or with the process. */
  long timedOut;

  long workNanos;

  private final ProducerSetup setup;
  private final RecordAccumulator accumulator;
  private final Partitioner partitioner;
  private final Cpu cpu;

  private final long maxBlockNanos;

  /** Null for a producer that sends as fast as it can. */
  private final @Nullable RecordSource arrivals;

  private double recordNanos;

  /** When the thread is next free to call {@code send}. */
  private double clock;

  private Wait wait = Wait.METADATA;
  private long waitingSince;
  private long blockedNanos;

  /** Whether the thread is in another call, such as a commit, and so sends nothing. */
  private boolean held;

  Application(
      ProducerSetup setup,
      RecordAccumulator accumulator,
      Partitioner partitioner,
      Cpu cpu,
      @Nullable RecordSource arrivals) {
    this.setup = setup;
    this.accumulator = accumulator;
    this.partitioner = partitioner;
    this.cpu = cpu;
    this.arrivals = arrivals;
    // Such a slow start is what tips a real producer over the cliff, where there is one.
    recordNanos =
        setup.costs.appendRecord * (arrivals == null && setup.java ? INTERPRETED_SLOWDOWN : 1);
    // librdkafka refuses a record at once when its queue is full, and the application tries again.
    maxBlockNanos =
        setup.java
            ? Math.max(setup.settings.nanos(Setting.MAX_BLOCK_MS), (long) recordNanos)
            : NEVER;
  }

  /** The first {@code send} has its metadata, and returns. */
  void start(long now) {
    if (wait == Wait.METADATA) {
      wait = Wait.NONE;
      clock = (double) now;
    }
  }

  /** Its code has been compiled, and runs at full speed. */
  void warmUp() {
    recordNanos = setup.costs.appendRecord;
  }

  /** The time up to which its arrivals have been drawn. */
  long drawnUntil() {
    return arrivals == null ? 0 : arrivals.readUntil();
  }

  void hold() {
    held = true;
  }

  void resume(long now) {
    held = false;
    clock = Math.max(clock, (double) now);
  }

  /** Its process has ended, and the records that it had yet to send fail. */
  void end() {
    held = true;
    wait = Wait.NONE;
    timedOut += backlog.size();
    backlog.removeOldest(backlog.size());
  }

  /** Whether every batch is to go now, lingered or not, as when a Java thread waits for memory. */
  boolean wantsFlush() {
    return wait == Wait.BUFFER && setup.java;
  }

  /** The time that it has waited for buffer space or for answers. */
  long blockedNanos(long now) {
    return blockedNanos + (wait == Wait.BUFFER || wait == Wait.ANSWERS ? now - waitingSince : 0);
  }

  /** Makes the calls to {@code send} that fall before {@code now}. */
  void catchUp(long now) {
    long batchesBefore = accumulator.createdBatches();
    long sent =
        arrivals == null ? sendFlatOut(now) : sendBacklog(now) + sendArrivals(arrivals, now);
    if (sent > 0) {
      // The work is booked after the fact; the thread then loses what it would have queued for.
      double batchWork = (accumulator.createdBatches() - batchesBefore) * setup.costs.appendBatch;
      long work = (long) (sent * recordNanos + batchWork);
      workNanos += work;
      clock += batchWork + (cpu.run(now, work) - now - work);
    }
    if (wait == Wait.BUFFER && now - waitingSince >= maxBlockNanos) {
      timeOut(now);
    }
  }

  private long sendFlatOut(long now) {
    long sent = send(Long.MAX_VALUE / 2, 0, 0, now);
    offered += sent;
    return sent;
  }

  private long sendBacklog(long now) {
    long total = 0;
    while (backlog.size() > 0) {
      long alike = backlog.oldestAlike();
      long age = (long) clock - backlog.oldestDueAt();
      accumulator.setAge(age < PROMPT_NANOS ? 0 : age);
      long sent = send(alike, 0, 0, now);
      backlog.removeOldest(sent);
      total += sent;
      if (sent < alike) {
        break;
      }
    }
    return total;
  }

  private long sendArrivals(RecordSource source, long now) {
    long sent = 0;
    while (source.nextAt() <= now) {
      sent += sendSome(source, now);
    }
    return sent;
  }

  private long sendSome(RecordSource source, long now) {
    long firstAt = source.nextAt();
    long arrived = source.takeUntil(now);
    if (arrived == 0) {
      return 0;
    }
    long lastAt = source.lastAt();
    offered += arrived;
    long age = source.ageNanos();
    accumulator.setAge(age);
    long sent = backlog.size() == 0 ? send(arrived, firstAt, lastAt, now) : 0;
    if (sent < arrived) {
      backlog.add(
          arrived - sent,
          firstAt - age + (long) ((double) (lastAt - firstAt) * sent / Math.max(1, arrived - 1)),
          lastAt - age);
    }
    return sent;
  }

  /** Sends as many of some evenly arriving records as time, concurrency and buffer allow. */
  private long send(long records, long firstArrival, long lastArrival, long now) {
    double first = Math.max(clock, (double) firstArrival);
    if (wait != Wait.NONE || held || first > now) {
      return 0;
    }
    long count = Math.min(records, (long) ((now - first) / recordNanos) + 1);
    double gap =
        count < records || count == 1
            ? recordNanos
            : Math.max(recordNanos, (lastArrival - first) / (count - 1));
    long allowed = Math.min(count, setup.spec.concurrency() - accumulator.heldRecords());
    long accepted = partitioner.append(allowed, first, gap);
    if (accepted < count) {
      wait = accepted < allowed ? Wait.BUFFER : Wait.ANSWERS;
      waitingSince = (long) (first + accepted * gap);
    } else {
      clock = first + (count - 1) * gap + recordNanos;
    }
    return accepted;
  }

  /** Fails one record for each {@code max.block.ms} spent blocked. */
  private void timeOut(long now) {
    long expired = (now - waitingSince) / maxBlockNanos;
    if (arrivals == null) {
      offered += expired;
    } else {
      expired = Math.min(expired, backlog.size());
      backlog.removeOldest(expired);
      wait = backlog.size() > 0 ? Wait.BUFFER : Wait.NONE;
    }
    timedOut += expired;
    blockedNanos += expired * maxBlockNanos;
    waitingSince += expired * maxBlockNanos;
    clock = (double) now;
  }

  /** Some records have been answered, and their space is free. The caller has caught up first. */
  void onRoom(long now) {
    if (wait == Wait.BUFFER || wait == Wait.ANSWERS) {
      accumulator.delayNextBatch(wait == Wait.BUFFER ? now - waitingSince : 0);
      wait = Wait.NONE;
      blockedNanos += now - waitingSince;
      clock = Math.max(clock, (double) now);
    }
  }

  /** About when it will have sent this many more records; exact for the next one. */
  long timeOfRecord(long ahead) {
    if (wait != Wait.NONE || held) {
      return NEVER;
    }
    double time = clock + (ahead - 1) * recordNanos;
    long toCome = ahead - backlog.size();
    if (arrivals != null && toCome > 0) {
      double waitNanos =
          toCome == 1 ? 0 : Math.min((toCome - 1) / arrivals.perNano(), (double) SECOND);
      time = Math.max(time, arrivals.nextAt() + waitNanos);
    }
    return (long) Math.ceil(Math.min(time, (double) NEVER));
  }
}
