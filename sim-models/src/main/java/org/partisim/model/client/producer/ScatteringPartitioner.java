package org.partisim.model.client.producer;

/**
 * A partitioner that scatters records at random over some number of targets: one by one when they
 * are few, and by a multinomial draw when that is quicker.
 */
abstract class ScatteringPartitioner extends Partitioner {
  /** Above this many records per target, one draw per target beats one per record. */
  private static final int BULK_FROM = 8;

  /** A record that found no room keeps its target while it waits. */
  private int waitingFor = -1;

  ScatteringPartitioner(Parts parts) {
    super(parts);
  }

  abstract int targets();

  abstract int drawTarget();

  abstract double shareOf(int target);

  abstract boolean appendTo(int target, long sentAt);

  abstract long appendTo(int target, long records, double firstAt, double gapNanos);

  @Override
  final long append(long records, double firstAt, double gapNanos) {
    int targets = targets();
    if (targets == 1) {
      return appendTo(0, records, firstAt, gapNanos);
    }
    long done = 0;
    while (waitingFor < 0) {
      long bulk = Math.min(records - done, accumulator.sureRoom(3 * targets));
      if (bulk < (long) BULK_FROM * targets) {
        break;
      }
      scatter(bulk, firstAt + done * gapNanos, gapNanos);
      done += bulk;
    }
    for (; done < records; done++) {
      int target = waitingFor < 0 ? drawTarget() : waitingFor;
      waitingFor = -1;
      if (!appendTo(target, (long) (firstAt + done * gapNanos))) {
        waitingFor = target;
        break;
      }
    }
    return done;
  }

  private void scatter(long records, double firstAt, double gapNanos) {
    double span = (records - 1) * gapNanos;
    double shareLeft = 1;
    for (int target = 0, last = targets() - 1; records > 0; target++) {
      double share = shareOf(target);
      long count =
          target == last || share >= shareLeft
              ? records
              : random.binomial(records, share / shareLeft);
      shareLeft -= share;
      records -= count;
      if (count > 0) {
        double gap = span / count;
        appendTo(target, count, firstAt + gap * random.nextDouble(), gap);
      }
    }
  }
}
