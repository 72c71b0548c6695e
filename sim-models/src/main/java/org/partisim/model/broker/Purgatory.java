package org.partisim.model.broker;

import org.jspecify.annotations.Nullable;

/**
 * What one request has left for its thread to do in the purgatories: check parked fetches, then
 * complete the produce requests and fetches whose wait is over, in turn.
 */
final class Purgatory {
  /** A parked request that may be able to go on. */
  abstract static class DelayedOperation {
    private @Nullable DelayedOperation next;

    /** Responds if it can; returns when the thread doing so is free. */
    abstract long tryComplete(long readyAt);
  }

  private final RequestThreads threads;
  private final double checkNanos;
  private @Nullable DelayedOperation first;
  private @Nullable DelayedOperation last;
  private double workNanos;

  Purgatory(RequestThreads threads, BrokerCosts costs) {
    this.threads = threads;
    this.checkNanos = costs.fetchCheckPartition;
  }

  void add(DelayedOperation parked) {
    if (last == null) {
      first = parked;
    } else {
      last.next = parked;
    }
    last = parked;
  }

  /**
   * A parked fetch is checked whenever one of its partitions changes, and each check scans them
   * all. Many small batches over many partitions therefore cost the product of the two.
   */
  void check(int sessionSize) {
    workNanos += sessionSize * checkNanos;
  }

  /** Adds to the work that the thread does before it completes anything. */
  void charge(double nanos) {
    workNanos += nanos;
  }

  void flush(long readyAt) {
    if (workNanos > 0) {
      readyAt = threads.work(readyAt, workNanos);
      workNanos = 0;
    }
    DelayedOperation parked = first;
    first = last = null;
    while (parked != null) {
      DelayedOperation next = parked.next;
      parked.next = null;
      readyAt = parked.tryComplete(readyAt);
      parked = next;
    }
  }
}
