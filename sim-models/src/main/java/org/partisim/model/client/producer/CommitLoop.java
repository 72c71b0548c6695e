package org.partisim.model.client.producer;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.NEVER;

import org.partisim.core.Simulation;

/**
 * An application that begins a transaction with a record, commits it after a set time, and waits
 * for that.
 */
final class CommitLoop {
  /** How often it looks for the first record while it can't tell when that will be sent. */
  private static final long LOOK_NANOS = 10 * MILLISECOND;

  private final Simulation simulation;
  private final Producer producer;
  private final TransactionManager transactions;
  private final long intervalNanos;

  CommitLoop(
      Simulation simulation,
      Producer producer,
      TransactionManager transactions,
      long intervalNanos) {
    this.simulation = simulation;
    this.producer = producer;
    this.transactions = transactions;
    this.intervalNanos = intervalNanos;
  }

  void awaitFirstRecord() {
    producer.catchUp();
    if (transactions.hasBegun()) {
      producer.node().after(intervalNanos, this::commit);
    } else {
      long at = producer.application.timeOfRecord(1);
      producer
          .node()
          .after(
              at >= NEVER ? LOOK_NANOS : Math.max(1, at - simulation.now()),
              this::awaitFirstRecord);
    }
  }

  private void commit() {
    producer.catchUp();
    producer.application.hold();
    transactions.end(
        null,
        committed -> {
          producer.catchUp();
          producer.application.resume(simulation.now());
          awaitFirstRecord();
        });
  }
}
