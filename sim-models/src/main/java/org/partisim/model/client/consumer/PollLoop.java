package org.partisim.model.client.consumer;

import com.google.common.math.LongMath;
import java.util.ArrayDeque;
import org.partisim.core.Simulation;
import org.partisim.core.Time;
import org.partisim.core.Timer;
import org.partisim.core.resource.Resource;
import org.partisim.model.infra.Node;
import org.partisim.model.spec.Setting;

/**
 * The application's thread: it polls, processes what it got, and polls again. Commits and changes
 * of ownership happen only between batches, as chores.
 *
 * <p>An idle thread is inside {@code poll}, so data is taken as it arrives, and no event is spent
 * unless something waits for the thread.
 */
final class PollLoop implements Resource {
  private final Simulation simulation;
  private final Node node;
  private final Fetcher fetcher;
  private final int maxRecords;
  private final long processingNanos;
  private final long maxPollNanos;
  private final Timer next;
  private final Timer overrun;
  private final Runnable afterBatch;
  private final ArrayDeque<Runnable> chores = new ArrayDeque<>();
  private boolean blocked;
  private long busyUntil;
  private long bookedNanos;
  private int batchRecords;

  /**
   * Creates an idle loop with a fetcher of its own.
   *
   * @param afterBatch runs when a batch has been booked, to add what follows it
   * @param onOverrun runs when a batch has outlasted {@code max.poll.interval.ms}
   */
  PollLoop(GroupContext group, Node node, Runnable afterBatch, Runnable onOverrun) {
    simulation = group.simulation();
    this.node = node;
    this.afterBatch = afterBatch;
    maxRecords = group.settings().consumer().integer(Setting.MAX_POLL_RECORDS);
    processingNanos = group.spec().processingNanos();
    maxPollNanos = group.settings().maxPollNanos();
    next = group.timer(node, this::run);
    overrun = group.timer(node, onOverrun);
    node.onStop(this::abandon);
    fetcher = new Fetcher(group, node, this::onData);
  }

  Fetcher fetcher() {
    return fetcher;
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
    long batchNanos =
        Math.min(LongMath.saturatedMultiply(batchRecords, processingNanos), Time.NEVER);
    occupy(fetcher.takeWorkNanos(), batchNanos);
    if (batchNanos > maxPollNanos) {
      simulation.at(now + maxPollNanos, overrun);
    }
    if (batchRecords > 0) {
      afterBatch.run();
    }
    if (batchRecords == maxRecords) {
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
    return processingNanos == 0 ? 0 : Math.min(batchRecords, remainingNanos() / processingNanos);
  }

  @Override
  public double busyNanos() {
    return (double) (bookedNanos - remainingNanos());
  }
}
