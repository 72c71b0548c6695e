package org.partisim.model.client.producer;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.partisim.model.storage.Transaction;

/** The producer in one consumer's process, which writes that consumer's output. */
public final class OutputProducer {
  /** A consumer's offsets, as a part of a transaction. */
  public interface Offsets {
    /** The partition of the offsets topic that they are written to. */
    int partition();

    /**
     * {@code taken} learns whether the group's coordinator still counts the consumer as a member.
     */
    void commit(Transaction transaction, Consumer<Boolean> taken);
  }

  private final Producer producer;
  private final Feed feed;

  OutputProducer(Producer producer, Feed feed) {
    this.producer = producer;
    this.feed = feed;
  }

  /**
   * Says that the application makes records evenly after one time and up to another, which are now
   * or later. Follow with {@link #start}.
   *
   * @param enteredAt when what they are made from entered the pipeline
   */
  public void add(long records, long afterAt, long untilAt, long enteredAt) {
    feed.add(records, afterAt, untilAt, enteredAt);
  }

  /** Has the records that were added sent as they come due. */
  public void start() {
    producer.catchUp();
  }

  /** Waits until {@code send} has returned for every record that is due. */
  public void awaitSent(Runnable then) {
    producer.calls.awaitSent(then);
  }

  /** Waits until every record is acknowledged or given up. */
  public void flush(Runnable then) {
    producer.calls.flush(then);
  }

  /**
   * Commits the current transaction with the offsets, or aborts it if it must. {@code done} learns
   * which.
   */
  public void endTransaction(Offsets offsets, Consumer<Boolean> done) {
    requireNonNull(producer.transactions).end(offsets, done);
  }

  /** The current transaction can only be aborted now. */
  public void doomTransaction() {
    requireNonNull(producer.transactions).doom();
  }
}
