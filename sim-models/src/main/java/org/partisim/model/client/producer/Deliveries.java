package org.partisim.model.client.producer;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.MILLISECOND;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.partisim.core.RandomStream;
import org.partisim.model.client.ClientContext;
import org.partisim.model.protocol.Batch;
import org.partisim.model.protocol.Outcome;
import org.partisim.model.protocol.ProduceRequest;

/** What becomes of one producer's batches: acknowledged, tried again or given up. */
final class Deliveries {
  /** Overdue batches are looked for at most this often. */
  private static final long EXPIRY_STEP_NANOS = 100 * MILLISECOND;

  long acknowledged;
  long acknowledgedBatches;
  long acknowledgedBytes;
  long failed;
  long reordered;

  /** Reported as sent under acks=0, and never appended. */
  long vanished;

  private final ClientContext context;

  private final ProducerSetup setup;
  private final Routes routes;
  private final RecordAccumulator accumulator;
  private final RandomStream random;

  Deliveries(
      ClientContext context,
      ProducerSetup setup,
      Routes routes,
      RecordAccumulator accumulator,
      RandomStream random) {
    this.context = context;

    this.setup = setup;
    this.routes = routes;
    this.accumulator = accumulator;
    this.random = random;
  }

  long settled() {
    return acknowledged + failed;
  }

  /** Acts on a response, or on the loss of the connection. */
  void settle(Batch[] batches, boolean answered, long at) {
    long retryDraw = 0;
    for (Batch sent : batches) {
      ProducerBatch batch = (ProducerBatch) sent;
      if (answered && batch.outcome == Outcome.OK) {
        requireNonNull(batch.appendedIn).acknowledge(batch.endOffset);
        acknowledge(batch, at);
        accumulator.recycle(batch);
        continue;
      }
      if (batch.appendedIn != null) {
        batch.appendedIn.leaveUnacknowledged(batch.endOffset, batch.records);
      }
      accumulator.land(batch);
      if (batch.failures >= setup.retries
          || (answered && batch.outcome == Outcome.PRODUCER_FENCED)
          || at - batch.firstSentAt >= setup.deliveryTimeoutNanos) {
        fail(batch);
      } else {
        // One draw for the whole request keeps its batches together in the next one.
        retryDraw = retryDraw != 0 ? retryDraw : random.nextLong();
        accumulator.requeue(
            batch.retry(
                at + setup.retryBackoff.nanos(batch.failures + 1, new RandomStream(retryDraw))));
      }
    }
  }

  /** Under acks=0, which was acknowledged when it was written to the socket. */
  void checkUnacknowledged(Batch[] batches) {
    for (Batch batch : batches) {
      if (batch.appendedIn == null) {
        vanished += batch.records;
      } else {
        batch.appendedIn.acknowledge(batch.endOffset);
      }
    }
  }

  void acknowledge(ProducerBatch batch, long at) {
    accumulator.land(batch);
    accumulator.release(batch);
    acknowledged += batch.records;
    acknowledgedBatches++;
    acknowledgedBytes += batch.bytes;
    setup.probe.onAcknowledged(batch, batch.valueBytes, batch.blockedNanos, at);
    checkOrder(batch);
  }

  /** Records that overtook this batch are out of order if it has their key. */
  private void checkOrder(ProducerBatch batch) {
    PartitionQueue queue = batch.queue;
    long overtakers = queue.acknowledgedSequence - batch.sequence - batch.records;
    if (overtakers < 0) {
      queue.acknowledgedSequence = batch.sequence + batch.records;
    } else if (!batch.duplicate) {
      reordered +=
          random.binomial(overtakers, setup.sameKeyAmong(batch.records, routes.partitions));
    }
  }

  private void fail(ProducerBatch batch) {
    accumulator.release(batch);
    failed += batch.records;
  }

  /** Visits the batches that are in the buffer or in flight. */
  void forEachUnsettled(Consumer<Batch> action) {
    for (PartitionQueue queue : routes.used) {
      for (ProducerBatch batch = queue.head; batch != null; batch = batch.next) {
        action.accept(batch);
      }
    }
    for (Destination destination : routes.destinations) {
      if (destination.connection != null && setup.acks != 0) {
        destination.connection.forEachInFlight(
            request -> Arrays.stream(((ProduceRequest) request).batches).forEach(action));
      }
    }
  }

  /** Gives up waiting batches past {@code delivery.timeout.ms}; returns when to look again. */
  long expire() {
    long now = context.now();
    long[] oldest = {now};
    Predicate<PartitionQueue> expireAndKeep =
        queue -> {
          while (queue.head != null && now - queue.head.firstSentAt >= setup.deliveryTimeoutNanos) {
            fail(queue.removeFirst());
          }
          oldest[0] = queue.head == null ? oldest[0] : Math.min(oldest[0], queue.head.firstSentAt);
          accumulator.reconsider(queue);
          return queue.size > 0;
        };
    routes.destinations.forEach(destination -> destination.retain(expireAndKeep));

    // A batch now in flight may come back older than any that is waiting.
    long due =
        Math.min(oldest[0] + setup.deliveryTimeoutNanos, now + setup.deliveryTimeoutNanos / 16);
    return Math.max(due, now + EXPIRY_STEP_NANOS);
  }
}
