package org.partisim.model.client.consumer;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.NEVER;

import com.google.common.primitives.Longs;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Simulation;
import org.partisim.core.Timer;
import org.partisim.core.resource.Resource;
import org.partisim.model.client.producer.ProducerEntry;
import org.partisim.model.infra.Node;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/**
 * The application's thread: it polls, processes what it got, and polls again. Commits and changes
 * of ownership happen only between batches, as chores.
 *
 * <p>An idle thread is inside {@code poll}, so data is taken as it arrives, and no event is spent
 * unless something waits for the thread.
 */
final class PollLoop implements Resource {
  /** librdkafka hands over one record at a time. Those of so much work are simulated together. */
  private static final long LIBRDKAFKA_STEP_NANOS = 2 * MILLISECOND;

  private static final int LIBRDKAFKA_STEP_RECORDS = 500;

  private final GroupContext group;
  private final Simulation simulation;
  private final Node node;
  private final Fetcher fetcher;
  private final int maxRecords;
  private final long processingNanos;
  private final long maxPollNanos;
  private final Timer next;
  private final Timer overrun;
  private final Runnable afterBatch;
  private final @Nullable Output output;
  private final ArrayDeque<Runnable> chores = new ArrayDeque<>();
  private boolean blocked;
  private long busyUntil;
  private long bookedNanos;
  private int batchRecords;
  private long batchNanos;
  private long batchEndsAt;

  /**
   * Creates an idle loop with a fetcher of its own.
   *
   * @param afterBatch runs when a batch has been booked, to add what follows it
   * @param commit the chore that commits
   * @param onOverrun runs when a batch has outlasted {@code max.poll.interval.ms}
   */
  PollLoop(
      GroupContext group, Node node, Runnable afterBatch, Runnable commit, Runnable onOverrun) {
    simulation = group.simulation();
    this.node = node;
    this.afterBatch = afterBatch;
    this.group = group;
    processingNanos = group.spec().processingNanos();
    maxRecords = recordsPerPoll();
    maxPollNanos = group.settings().maxPollNanos();
    next = group.timer(node, this::run);
    overrun = group.timer(node, onOverrun);
    node.onStop(this::abandon);
    ProducerEntry entry = group.output();
    output = entry == null ? null : new Output(group, node, this, entry, commit);
    fetcher = new Fetcher(group, node, this::onData, output);
  }

  private int recordsPerPoll() {
    GroupSpec spec = group.spec();
    Settings settings = group.settings().consumer();
    if (spec.client() == Client.JAVA || settings.isStated(Setting.MAX_POLL_RECORDS)) {
      return settings.integer(Setting.MAX_POLL_RECORDS);
    }
    long together =
        spec.commit() == GroupSpec.Commit.SYNC
            ? 1
            : LIBRDKAFKA_STEP_NANOS / Math.max(1, processingNanos);
    return (int) Longs.constrainToRange(together, 1, LIBRDKAFKA_STEP_RECORDS);
  }

  Fetcher fetcher() {
    return fetcher;
  }

  @Nullable Output output() {
    return output;
  }

  private void onData() {
    if (next.isScheduled() || simulation.now() < busyUntil) {
      wake();
    } else {
      run();
    }
  }

  /** Runs a chore when the application next calls {@code poll}. */
  void atNextPoll(Runnable chore) {
    chores.add(chore);
    wake();
  }

  /** Holds the thread in a chore until {@link #resume}. */
  void block() {
    blocked = true;
  }

  void resume() {
    blocked = false;
    wake();
  }

  /** Adds CPU work to what the thread is doing. */
  void spend(double workNanos) {
    occupy((long) workNanos, 0);
  }

  private void wake() {
    if (!next.isScheduled() && !blocked) {
      simulation.at(Math.max(simulation.now(), busyUntil), next);
    }
  }

  private void run() {
    long now = simulation.now();
    while (!blocked && now >= busyUntil && !chores.isEmpty()) {
      chores.remove().run();
    }
    if (blocked || now < busyUntil) {
      wake();
      return;
    }
    batchRecords = fetcher.poll(maxRecords);
    batchNanos =
        (long)
            Math.min(group.spec().processing().draw(batchRecords, group.random()), (double) NEVER);
    occupy(fetcher.takeWorkNanos(), batchNanos);
    batchEndsAt = busyUntil;
    if (batchNanos > maxPollNanos) {
      simulation.at(now + maxPollNanos, overrun);
    }
    if (batchRecords > 0) {
      if (output != null) {
        output.send(batchRecords, batchEndsAt - batchNanos, batchEndsAt);
      }
      afterBatch.run();
    }
    // A share group's member acknowledges its records in the next poll.
    if (batchRecords == maxRecords || (batchRecords > 0 && group.share() != null)) {
      wake();
    }
  }

  private void occupy(long workNanos, long waitNanos) {
    long start = Math.max(simulation.now(), busyUntil);
    long end = start + waitNanos;
    if (workNanos > 0) {
      // Booked from now, so that a core is not held while the thread only waits.
      end += node.cpu().run(simulation.now(), workNanos) - simulation.now();
    }
    bookedNanos += end - start;
    busyUntil = end;
  }

  private void abandon() {
    group.probe().onAbandoned(recordsInHand());
    batchRecords = 0;
    bookedNanos -= remainingNanos();
    busyUntil = 0;
    blocked = true;
  }

  /** Until the thread is free. */
  long remainingNanos() {
    return Math.max(0, busyUntil - simulation.now());
  }

  /** Polled, and not yet processed. */
  long recordsInHand() {
    long leftNanos = batchEndsAt - simulation.now();
    return leftNanos <= 0 || batchNanos == 0
        ? 0
        : Math.min(batchRecords, (long) Math.ceil((double) batchRecords * leftNanos / batchNanos));
  }

  @Override
  public double busyNanos() {
    return (double) (bookedNanos - remainingNanos());
  }
}
