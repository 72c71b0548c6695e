package org.partisim.model.group;

import static org.partisim.core.Time.MICROSECOND;
import static org.partisim.core.Time.SECOND;

import org.partisim.core.Time;
import org.partisim.core.Timer;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.consumer.GroupContext;
import org.partisim.model.measure.Findings;
import org.partisim.model.measure.Meters;
import org.partisim.model.measure.Trend;
import org.partisim.model.result.Metric;

/**
 * Follows the readable records that a group has yet to process. Unlike the lag behind committed
 * offsets, this does not rise and fall with the commit interval.
 */
final class Lag {
  /** A reading visits every partition, so a group with very many is read less often. */
  private static final long NANOS_PER_PARTITION = 100 * MICROSECOND;

  /** A lag of up to this many records, plus a second's worth, is not called overload. */
  private static final long NEGLIGIBLE_RECORDS = 100;

  private final GroupContext context;
  private final Fleet fleet;
  private final Trend trend = new Trend();
  private final Timer timer = new Timer(this::read);
  private long inflow;
  private long highest;
  private long readAt;
  private long aboveLimitNanos;

  Lag(GroupContext context, Fleet fleet) {
    this.context = context;
    this.fleet = fleet;
    context.simulation().after(SECOND, timer);
  }

  /** Reads it for a step of the time series. */
  long step() {
    long lag = read();
    trend.add((double) lag, (double) inflow);
    return lag;
  }

  private long read() {
    Subscription subscription = context.subscription();
    Meters meters = context.env().meters();
    int size = subscription.size();
    long lag = fleet.recordsInHand();
    inflow = 0;
    for (int slot = 0; slot < size; slot++) {
      int partition = subscription.partition(slot);
      long highWatermark = meters.highWatermark(partition);
      if (highWatermark > 0) {
        inflow += highWatermark;
        lag += Math.max(0, highWatermark - context.frontier().polled(partition));
      }
    }
    long now = context.env().now();
    highest = Math.max(highest, lag);
    aboveLimitNanos += lag > context.spec().lagLimit() ? now - readAt : 0;
    readAt = now;
    context.simulation().after(Math.max(SECOND, size * NANOS_PER_PARTITION), timer);
    return lag;
  }

  void finish(Findings findings) {
    read();
    findings.max(Metric.MAX_LAG_RECORDS, (double) highest);
    findings.max(Metric.LAG_ABOVE_LIMIT_S, Time.toSeconds(aboveLimitNanos));
    if (trend.isGrowing(NEGLIGIBLE_RECORDS + inflow / Time.toSeconds(readAt))) {
      findings.overloaded("the lag of group " + context.spec().name());
    }
  }
}
