package org.partisim.model.client.consumer;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.function.Consumer;
import org.partisim.core.Timer;
import org.partisim.model.client.ClientContext;
import org.partisim.model.client.producer.OutputProducer;
import org.partisim.model.client.producer.ProducerEntry;
import org.partisim.model.infra.Node;
import org.partisim.model.spec.OutputSpec;
import org.partisim.model.storage.PartitionLog;

/**
 * What a consumer's application writes for the records that it processes. It polls again only once
 * {@code send} has taken all of them, so a slow stage downstream turns into lag here.
 */
final class Output implements PartitionLog.Visitor {
  private final GroupContext group;
  private final PollLoop loop;
  private final OutputProducer producer;
  private final OutputSpec spec;
  private final Timer commitDue;
  private final Runnable awaitSent = this::awaitSent;

  /** Of the batch in hand, by stretch: the records, and when they entered the pipeline. */
  private final LongArrayList records = new LongArrayList();

  private final LongArrayList enteredAt = new LongArrayList();
  private boolean readingOutput;

  /** The part of a record that a ratio with a fraction has left over. */
  private double owed;

  private boolean inTransaction;

  /** {@code commit} is the chore that ends a transaction when its time is up. */
  Output(GroupContext group, Node node, PollLoop loop, ProducerEntry entry, Runnable commit) {
    this.group = group;
    this.loop = loop;
    producer = entry.startIn(node);
    spec = requireNonNull(group.spec().output());
    commitDue = group.timer(node, () -> loop.atNextPoll(commit));
  }

  void onPolled(int partition, PartitionLog log, long from, long to) {
    ClientContext client = group.client();
    readingOutput =
        client.workload().isOutput(client.history().topicOf(partition).family().spec().name());
    log.visit(from, to, this);
  }

  @Override
  public void visit(long count, long firstSentAt, long lastSentAt, long ageNanos) {
    records.add(count);
    enteredAt.add(firstSentAt + (lastSentAt - firstSentAt) / 2 - (readingOutput ? ageNanos : 0));
  }

  /** Sends what the batch in hand makes, as its processing goes on from one time to another. */
  void send(long batchRecords, long startAt, long endAt) {
    double nanosPerRecord = (double) (endAt - startAt) / batchRecords;
    long done = 0;
    for (int i = 0; i < records.size(); i++) {
      long afterAt = startAt + (long) (done * nanosPerRecord);
      done += records.getLong(i);
      owed += records.getLong(i) * spec.ratio();
      long made = (long) owed;
      if (made > 0) {
        owed -= made;
        producer.add(
            made,
            afterAt,
            Math.min(endAt, startAt + (long) (done * nanosPerRecord)),
            enteredAt.getLong(i));
      }
    }
    records.clear();
    enteredAt.clear();
    producer.start();
    loop.atNextPoll(awaitSent);
    if (spec.transactionNanos() > 0 && !inTransaction) {
      inTransaction = true;
      group.simulation().after(spec.transactionNanos(), commitDue);
    }
  }

  private void awaitSent() {
    loop.block();
    producer.awaitSent(loop::resume);
  }

  /** A chore that waits until everything that was sent is acknowledged. */
  void flush(Runnable then) {
    loop.block();
    producer.awaitSent(
        () ->
            producer.flush(
                () -> {
                  loop.resume();
                  then.run();
                }));
  }

  /**
   * A chore that ends the transaction, if one is open. {@code done} learns whether none was
   * aborted.
   */
  void endTransaction(OutputProducer.Offsets offsets, Consumer<Boolean> done) {
    if (!inTransaction) {
      done.accept(true);
      return;
    }
    group.simulation().cancel(commitDue);
    loop.block();
    producer.awaitSent(
        () ->
            producer.endTransaction(
                offsets,
                committed -> {
                  inTransaction = false;
                  loop.resume();
                  done.accept(committed);
                }));
  }

  /**
   * The consumer has lost its partitions, so another will process the open transaction's records
   * again.
   */
  void onPartitionsLost() {
    if (inTransaction) {
      producer.doomTransaction();
      group.simulation().after(0, commitDue);
    }
  }
}
