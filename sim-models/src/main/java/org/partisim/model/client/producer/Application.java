package org.partisim.model.client.producer;

import static org.partisim.core.Time.NEVER;
import static org.partisim.core.Time.SECOND;

import org.jspecify.annotations.Nullable;
import org.partisim.core.resource.Cpu;
import org.partisim.model.spec.Setting;

/**
 * The thread that calls {@code send}. It has no events: {@link #catchUp} works out what it has done
 * since the last call. When it is blocked on the buffer or short of CPU, arrivals wait as a
 * backlog.
 */
final class Application {
  private final ProducerSetup setup;
  private final RecordAccumulator accumulator;
  private final Partitioner partitioner;
  private final Cpu cpu;
  private final long maxBlockNanos;

  /** Null for a producer that sends as fast as it can. */
  private final @Nullable Arrivals arrivals;

  private long backlog;

  /** When the thread is next free to call {@code send}. */
  private double clock;

  private boolean started;
  private boolean blocked;
  private long blockedSince;

  /** Records that arrived, or for a producer without a rate, that it tried to send. */
  long offered;

  /** Records given up after {@code max.block.ms}. */
  long timedOut;

  long workNanos;
  private long blockedNanos;

  Application(
      ProducerSetup setup,
      RecordAccumulator accumulator,
      Partitioner partitioner,
      Cpu cpu,
      @Nullable Arrivals arrivals) {
    this.setup = setup;
    this.accumulator = accumulator;
    this.partitioner = partitioner;
    this.cpu = cpu;
    this.arrivals = arrivals;
    maxBlockNanos = Math.max(setup.settings.nanos(Setting.MAX_BLOCK_MS), (long) setup.recordNanos);
    backlog = arrivals == null ? Long.MAX_VALUE / 2 : 0;
  }

  /** The first {@code send} has its metadata, and returns. */
  void start(long now) {
    clock = started ? clock : now;
    started = true;
  }

  boolean isBlocked() {
    return blocked;
  }

  long backlog() {
    return arrivals == null ? 0 : backlog;
  }

  long blockedNanos(long now) {
    return blockedNanos + (blocked ? now - blockedSince : 0);
  }

  /** Makes the calls to {@code send} that fall before {@code now}. */
  void catchUp(long now) {
    long firstArrival = 0;
    long arrived = 0;
    if (arrivals != null) {
      firstArrival = arrivals.nextAt();
      arrived = arrivals.takeUntil(now);
      offered += arrived;
    }
    if (blocked || !started) {
      backlog += arrived;
      timeOut(now);
      return;
    }
    long batchesBefore = accumulator.createdBatches();
    long sent = backlog > 0 ? send(backlog, 0, 0, now) : 0;
    backlog -= sent;
    if (arrivals == null) {
      offered += sent;
    } else if (arrived > 0) {
      long sentNew = backlog == 0 ? send(arrived, firstArrival, arrivals.lastAt(), now) : 0;
      backlog += arrived - sentNew;
      sent += sentNew;
    }
    if (sent > 0) {
      // The work is booked after the fact; the thread then loses what it would have queued for.
      double batchWork = (accumulator.createdBatches() - batchesBefore) * setup.halfBatchNanos;
      long work = (long) (sent * setup.recordNanos + batchWork);
      workNanos += work;
      clock += batchWork + (cpu.run(now, work) - now - work);
    }
  }

  /** Sends as many of some evenly arriving records as time and buffer allow. */
  private long send(long records, long firstArrival, long lastArrival, long now) {
    double first = Math.max(clock, (double) firstArrival);
    if (first > now) {
      return 0;
    }
    long count = Math.min(records, (long) ((now - first) / setup.recordNanos) + 1);
    double gap =
        count < records || count == 1
            ? setup.recordNanos
            : Math.max(setup.recordNanos, (lastArrival - first) / (count - 1));
    long accepted = partitioner.append(count, first, gap);
    if (accepted < count) {
      blocked = true;
      blockedSince = (long) (first + accepted * gap);
    } else {
      clock = first + (count - 1) * gap + setup.recordNanos;
    }
    return accepted;
  }

  /** Fails one record for each {@code max.block.ms} spent blocked. */
  private void timeOut(long now) {
    long expired = blocked ? Math.min(backlog, (now - blockedSince) / maxBlockNanos) : 0;
    if (expired > 0) {
      timedOut += expired;
      backlog -= expired;
      offered += arrivals == null ? expired : 0;
      blockedNanos += expired * maxBlockNanos;
      blockedSince += expired * maxBlockNanos;
      blocked = backlog > 0;
      clock = now;
    }
  }

  /** Buffer space has been freed. The caller has caught up first. */
  void onRoom(long now) {
    if (blocked) {
      blocked = false;
      blockedNanos += now - blockedSince;
      accumulator.delayNextBatch(now - blockedSince);
      clock = Math.max(clock, (double) now);
    }
  }

  /** About when it will have sent this many more records; exact for the next one. */
  long timeOfRecord(long ahead) {
    if (blocked || !started) {
      return NEVER;
    }
    double time = clock + (ahead - 1) * setup.recordNanos;
    if (arrivals != null && ahead > backlog) {
      double wait =
          ahead - backlog == 1
              ? 0
              : Math.min((ahead - backlog - 1) / arrivals.perNano(), (double) SECOND);
      time = Math.max(time, arrivals.nextAt() + wait);
    }
    return (long) Math.ceil(Math.min(time, (double) NEVER));
  }
}
