package org.partisim.model.client.producer;

import static org.partisim.core.Time.NEVER;

import org.jspecify.annotations.Nullable;
import org.partisim.core.Simulation;
import org.partisim.core.Timer;

/** The calls in which a producer's application waits. It makes one at a time. */
final class BlockingCalls {
  private final Producer producer;
  private final Simulation simulation;
  private final Timer look = new Timer(this::check);
  private @Nullable Runnable afterSending;
  private @Nullable Runnable afterFlush;

  BlockingCalls(Producer producer, Simulation simulation) {
    this.producer = producer;
    this.simulation = simulation;
    producer.node().onStop(() -> simulation.cancel(look));
  }

  /** Waits until {@code send} has returned for every record that is due. */
  void awaitSent(Runnable then) {
    afterSending = then;
    check();
  }

  /** Has every batch go without lingering, and waits until each is acknowledged or given up. */
  void flush(Runnable then) {
    afterFlush = then;
    producer.closeBatches();
    check();
  }

  /** Ends the call that is waiting, if it can end. The producer calls this after each answer. */
  void check() {
    Runnable flushed = afterFlush;
    Runnable sent = afterSending;
    if (flushed != null && producer.heldRecords() == 0) {
      afterFlush = null;
      flushed.run();
    } else if (sent != null) {
      producer.catchUp();
      long left = producer.application.backlog.size();
      if (left == 0) {
        afterSending = null;
        sent.run();
      } else if (producer.application.timeOfRecord(left) < NEVER) {
        simulation.at(
            Math.max(simulation.now() + 1, producer.application.timeOfRecord(left)), look);
      }
    }
  }
}
