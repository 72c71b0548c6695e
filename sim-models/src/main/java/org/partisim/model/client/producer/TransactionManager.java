package org.partisim.model.client.producer;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.NEVER;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.model.client.ClientContext;
import org.partisim.model.protocol.ProduceRequest;
import org.partisim.model.protocol.RequestSender;
import org.partisim.model.protocol.RequestSender.Answer;
import org.partisim.model.protocol.TransactionPort;
import org.partisim.model.spec.Feature;
import org.partisim.model.storage.Transaction;

/**
 * A producer's side of its transactions: which partitions are in the current one, and how it ends.
 */
final class TransactionManager {
  /**
   * The first partitions of a transaction usually find the last one still ending, so they retry
   * sooner.
   */
  private static final long FIRST_ADD_BACKOFF_NANOS = 20 * MILLISECOND;

  /** The records that were acknowledged in transactions that were then aborted. */
  long aborted;

  ProduceRequest.Transactional current;

  private final ClientContext context;
  private final Producer producer;
  private final ProducerSetup setup;
  private final RequestSender sender;
  private final IntSet added = new IntOpenHashSet();
  private long acknowledgedAtBegin;
  private long failedAtBegin;
  private boolean adding;
  private boolean doomed;
  private boolean ending;
  private boolean dying;
  private long waitingSince = NEVER;
  private long waitedNanos;

  TransactionManager(
      ClientContext context, ProducerSetup setup, Producer producer, TransactionPort coordinator) {
    this.context = context;
    this.setup = setup;
    this.producer = producer;
    sender = new RequestSender(context.network(), producer.node(), context.brokers(), setup.socket);
    boolean addedByLeaders =
        setup.java
            && setup.settings.has(Feature.TRANSACTIONS_V2)
            && context.cluster().kafka().has(Feature.TRANSACTIONS_V2);
    current = new ProduceRequest.Transactional(new Transaction(), coordinator, addedByLeaders);
    producer.node().onStop(this::countIfAborted);
  }

  /** Whether the application has sent a record in the current transaction. */
  boolean hasBegun() {
    return producer.deliveries.settled() + producer.heldRecords()
        > acknowledgedAtBegin + failedAtBegin;
  }

  /**
   * Under the first protocol a producer tells the coordinator of new partitions itself, and sends
   * no batch to any partition meanwhile.
   */
  boolean maySend() {
    if (current.addedByLeaders() || adding) {
      return !adding;
    }
    boolean first = added.isEmpty();
    IntList partitions = new IntArrayList();
    producer.routes.forEachActive(
        queue -> {
          if (added.add(queue.partition)) {
            partitions.add(queue.partition);
          }
        });
    adding = !partitions.isEmpty();
    if (adding) {
      ask(
          current.coordinator().addPartitions(current.transaction(), partitions),
          first,
          () -> {
            adding = false;
            producer.wake();
          });
    }
    return !adding;
  }

  /**
   * Sends a request until the coordinator has acted on it, or says that the transaction is over.
   */
  private void ask(RequestSender.Handler request, boolean soon, Runnable then) {
    sender.send(
        context
            .history()
            .leaderAt(current.coordinator().statePartition(), producer.metadata.position()),
        request,
        answer -> {
          if (answer == Answer.OK || answer == Answer.FENCED) {
            then.run();
            return;
          }
          if (answer == Answer.UNAVAILABLE) {
            producer.metadata.refresh();
          }
          long backoff =
              soon && answer == Answer.CONCURRENT
                  ? FIRST_ADD_BACKOFF_NANOS
                  : setup.retryBackoff.initialNanos();
          producer.node().after(backoff, () -> ask(request, soon, then));
        });
  }

  /** The current transaction can only be aborted now. */
  void doom() {
    doomed = true;
  }

  /**
   * Flushes, and then commits, or aborts if a record has failed. {@code done} learns which.
   *
   * @param offsets the group's offsets that belong in the transaction, if there are any
   */
  void end(OutputProducer.@Nullable Offsets offsets, Consumer<Boolean> done) {
    waitingSince = context.now();
    producer.calls.flush(
        () -> {
          doomed |= producer.deliveries.failed > failedAtBegin;
          if (offsets == null || doomed) {
            sendEnd(done);
            return;
          }
          ask(
              current
                  .coordinator()
                  .addPartitions(current.transaction(), IntList.of(offsets.partition())),
              false,
              () ->
                  offsets.commit(
                      current.transaction(),
                      taken -> {
                        doomed |= !taken;
                        sendEnd(done);
                      }));
        });
  }

  private void sendEnd(Consumer<Boolean> done) {
    if (ending) {
      return;
    }
    ending = true;
    Transaction transaction = current.transaction();
    ask(
        current.coordinator().end(transaction, !doomed),
        false,
        () -> {
          countIfAborted();
          beginNext();
          done.accept(transaction.state() == Transaction.State.COMMITTED);
        });
  }

  private void countIfAborted() {
    Transaction transaction = current.transaction();
    long records = producer.deliveries.acknowledged - acknowledgedAtBegin;
    transaction.whenComplete(
        () -> aborted += transaction.state() == Transaction.State.ABORTED ? records : 0);
  }

  private void beginNext() {
    current =
        new ProduceRequest.Transactional(
            new Transaction(), current.coordinator(), current.addedByLeaders());
    added.clear();
    acknowledgedAtBegin = producer.deliveries.acknowledged;
    failedAtBegin = producer.deliveries.failed;
    doomed = false;
    ending = false;
    waitedNanos = waitedNanos();
    waitingSince = NEVER;
  }

  /** The time that the application has spent waiting for transactions to end. */
  long waitedNanos() {
    return waitedNanos + Math.max(0, context.now() - waitingSince);
  }

  /** Has the process die as soon as that leaves a transaction open with records in a log. */
  void dieWhileOpen() {
    dying = true;
    onAnswer();
  }

  boolean isDying() {
    return dying;
  }

  void onAnswer() {
    if (dying && !ending && producer.deliveries.acknowledged > acknowledgedAtBegin) {
      ending = true;
      producer.node().after(0, producer.node()::kill);
    }
  }
}
