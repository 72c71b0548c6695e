package org.partisim.model.broker;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.model.protocol.Batch;
import org.partisim.model.protocol.Outcome;
import org.partisim.model.protocol.ProduceRequest;
import org.partisim.model.protocol.Wire;
import org.partisim.model.spec.ProducerConfig;
import org.partisim.model.storage.Transaction;

/** Appends produce requests and answers them when their acks are met (ReplicaManager). */
final class ProduceHandler {
  private final Broker broker;
  private final BrokerCosts costs;
  private final TransactionVerifier verifier;
  long responseDelayNanos;

  ProduceHandler(Broker broker) {
    this.broker = broker;
    this.costs = broker.costs;
    verifier = new TransactionVerifier(broker);
  }

  void delayResponses(long nanos) {
    responseDelayNanos = nanos;
  }

  void receive(ProduceRequest request) {

    long bytes = request.requestBytes();
    double work =
        costs.produceRequest
            + request.batches.length
                * (costs.appendBatch
                    + request.header.batchNanos()
                    + (request.header.acks() == ProducerConfig.ALL
                        ? costs.produceParkPartition
                        : 0))
            + request.records * (costs.appendRecord + request.header.recordNanos())
            + bytes * costs.appendByte;
    request.wakeAt(
        broker.threads.work(broker.threads.read(broker.threads.listener(false), request), work));
  }

  void append(ProduceRequest request) {
    ProduceRequest.Transactional of = request.transactional;
    if (of == null) {
      append(request, IntList.of());
    } else {
      verifier.verify(request, of, confirmed -> append(request, confirmed));
    }
  }

  /**
   * {@code confirmed} has the partitions that the coordinator has just said are in the request's
   * transaction.
   */
  private void append(ProduceRequest request, IntList confirmed) {
    if (!request.isAwaited()) {
      return;
    }
    Response response = new Response(request);
    long now = broker.context.now();
    long readyAt = now;
    for (Batch batch : request.batches) {
      Replica replica = broker.replicas.open(batch.partition);
      batch.outcome = check(replica, batch, request.header.acks());
      if (replica != null && batch.outcome == Outcome.OK && request.transactional != null) {
        batch.outcome = checkTransaction(replica, request.transactional, confirmed);
      }
      if (replica == null || batch.outcome != Outcome.OK) {
        response.onSettled(batch, now);
      } else {
        appendUnlessDuplicate(replica, batch, request);
        settle(replica, batch, request.header.acks(), response);
        readyAt = Math.max(readyAt, passLock(replica, batch, request.header.recordNanos(), now));
      }
    }
    readyAt = finishWrites(readyAt);
    response.release(readyAt);
    broker.purgatory.flush(readyAt);
    broker.heap.allocate(request.requestBytes());
  }

  private long finishWrites(long readyAt) {
    long blocked = broker.store.finishWrites();
    return blocked == 0 ? readyAt : Math.max(readyAt, broker.threads.block(blocked));
  }

  /** Appends to one log run one at a time, however many threads there are. */
  private long passLock(Replica leader, Batch batch, double codecNanos, long now) {
    long held =
        (long)
            (batch.records * (costs.appendRecord + codecNanos)
                + batch.storedBytes * costs.appendByte);
    leader.lockedNanos += held;
    leader.lockFreeAt = Math.max(now, leader.lockFreeAt + held);
    return leader.lockFreeAt;
  }

  private void appendUnlessDuplicate(Replica leader, Batch batch, ProduceRequest request) {
    Batch copy = batch.earlierAttempt == null ? null : batch.copyIn(leader.log, leader.end);
    batch.duplicate = copy != null;
    if (copy != null && request.header.idempotent()) {
      batch.appendedIn = copy.appendedIn;
      batch.endOffset = copy.endOffset;
      return;
    }
    write(leader, batch);
    if (request.transactional != null) {
      leader.log.addToTransaction(request.transactional.transaction(), leader.end - batch.records);
    }
    if (batch.earlierAttempt != null) {
      broker.context.probe().onWrittenAgain(leader.log, batch);
    }
  }

  private void write(Replica leader, Batch batch) {
    leader.append(batch, broker.context.now());
    broker.store.append(leader, batch.records, batch.storedBytes);
  }

  /** Tells the waiter of a batch that is in the log, once its acks are met. */
  private void settle(Replica leader, Batch batch, int acks, Batch.Waiter waiter) {
    long now = broker.context.now();
    leader.advanceHighWatermark(now);
    if (acks == ProducerConfig.ALL) {
      batch.waiter = waiter;
      leader.awaitReplication(batch, now);
    } else {
      waiter.onSettled(batch, now);
    }
  }

  private Outcome checkTransaction(
      Replica leader, ProduceRequest.Transactional of, IntList confirmed) {
    if (!of.transaction().isOpen()) {
      return Outcome.PRODUCER_FENCED;
    }
    return verifier.needsAnswer(leader, of) && !confirmed.contains(leader.partition)
        ? Outcome.UNVERIFIED
        : Outcome.OK;
  }

  private Outcome check(@Nullable Replica replica, Batch batch, int acks) {
    if (replica == null || !replica.isLeader()) {
      batch.leaderHint =
          broker.context.history().changeBefore(batch.partition, broker.servedPosition());
      return Outcome.NOT_LEADER;
    }
    if (acks == ProducerConfig.ALL && replica.isBelowMinIsr()) {
      return Outcome.NOT_ENOUGH_REPLICAS;
    }
    Batch predecessor = batch.predecessor;
    return predecessor != null && predecessor.copyIn(replica.log, replica.end) == null
        ? Outcome.OUT_OF_ORDER
        : Outcome.OK;
  }

  /** {@code ending} is the transaction that the record is a marker of, if it is one. */
  void appendLocally(
      int partition, int records, int bytes, @Nullable Transaction ending, Consumer<Boolean> done) {
    long now = broker.context.now();
    Batch batch = new Batch(partition);
    batch.records = records;
    batch.bytes = batch.storedBytes = bytes;
    batch.firstSentAt = batch.lastSentAt = now;
    Batch.Waiter waiter =
        (settled, readyAt) ->
            broker
                .node()
                .after(
                    readyAt - broker.context.now(),
                    () -> done.accept(settled.outcome == Outcome.OK));
    Replica replica = broker.replicas.open(partition);
    batch.outcome = check(replica, batch, ProducerConfig.ALL);
    if (replica == null || batch.outcome != Outcome.OK) {
      waiter.onSettled(batch, now);
      return;
    }
    write(replica, batch);
    if (ending != null) {
      replica.log.addMarker(ending, replica.highWatermark);
    }
    settle(replica, batch, ProducerConfig.ALL, waiter);
    broker.purgatory.flush(
        finishWrites(broker.threads.work(now, costs.appendBatch + bytes * costs.appendByte)));
  }

  /** A response that waits for its request's batches (DelayedProduce). */
  private final class Response extends Purgatory.DelayedOperation implements Batch.Waiter {
    private final ProduceRequest request;

    /** The batches without an outcome, and one more until the handler has finished. */
    private int awaited;

    private long readyAt;

    Response(ProduceRequest request) {
      this.request = request;
      awaited = request.batches.length + 1;
    }

    @Override
    public void onSettled(Batch batch, long at) {
      if (batch.waiter != null) {
        broker.purgatory.charge(request.batches.length * costs.produceCheckPartition);
      }
      release(at);
    }

    void release(long at) {
      readyAt = Math.max(readyAt, at);
      if (--awaited == 0) {
        broker.purgatory.add(this);
      }
    }

    @Override
    long tryComplete(long threadFreeAt) {
      readyAt = Math.max(readyAt, threadFreeAt);
      ClientQuotas.Account quota = broker.quotas.of(request.header.quota());
      if (quota != null) {
        readyAt += broker.quotas.throttle(request, quota.charge(request.requestBytes()));
      }
      if (request.header.acks() == 0) {
        // No response is sent; this stands for TCP letting the producer write again.
        request.respond(readyAt, 0, false);
      } else {
        long bytes =
            Wire.PRODUCE_RESPONSE + (long) request.batches.length * Wire.PRODUCE_RESPONSE_PARTITION;
        request.respond(
            broker.threads.write(
                broker.threads.listener(false), request, readyAt + responseDelayNanos, 0),
            bytes,
            false);
      }
      return threadFreeAt;
    }
  }
}
