package org.partisim.model.client.producer;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.MICROSECOND;
import static org.partisim.core.Time.NEVER;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Event;
import org.partisim.core.RandomStream;
import org.partisim.core.Simulation;
import org.partisim.core.Time;
import org.partisim.model.client.ClientContext;
import org.partisim.model.client.ClientMetadata;
import org.partisim.model.infra.Connection;
import org.partisim.model.infra.Node;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.probe.Remap;
import org.partisim.model.protocol.Batch;
import org.partisim.model.protocol.Outcome;
import org.partisim.model.protocol.ProduceRequest;
import org.partisim.model.protocol.Wire;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Setting;

/**
 * One producer process, and the sending of its batches (Sender, NetworkClient). The Java client has
 * one thread, which puts a batch of each of a broker's partitions into a request. librdkafka has a
 * thread for each broker, and a request for each batch.
 */
final class Producer extends Event implements ClientMetadata.Owner {
  /** Too short to be worth an event: between looks for batches that have filled, or for a scan. */
  private static final long BRIEF_NANOS = 100 * MICROSECOND;

  /**
   * With this many requests in flight a connection counts as saturated, even if more are allowed.
   */
  private static final int QUEUED_REQUESTS = 5;

  final Routes routes;
  final Application application;
  final Deliveries deliveries;
  final BlockingCalls calls;
  final @Nullable TransactionManager transactions;
  final ClientMetadata metadata;

  private final ClientContext context;
  private final Simulation simulation;
  private final ProducerSetup setup;
  private final ProducerCosts costs;
  private final Node node;
  private final RecordAccumulator accumulator;
  private final Partitioner partitioner;

  private final boolean leaderHints;

  /** The Java client's sender. For librdkafka it is always free. */
  private final SenderThread sender;

  private long batchesSeen;
  private long emptyPasses;
  private boolean scanning;

  /** Whether the last pass was one that sent batches without letting them linger. */
  private boolean flushed;

  /** {@code arrivals} is null for one that sends as fast as it can. */
  Producer(ClientContext context, ProducerSetup setup, Node node, @Nullable RecordSource arrivals) {
    this.context = context;
    this.simulation = context.simulation();
    this.setup = setup;
    this.node = node;
    RandomStream random = simulation.random(node.name());
    costs = setup.costs;
    sender = new SenderThread(node.cpu(), true);
    // Without acknowledgements only the socket buffers hold a producer back.
    routes =
        new Routes(
            context.history(),
            setup.family,
            setup.acks == 0 ? Integer.MAX_VALUE : setup.maxInFlight);
    int rack =
        setup.settings.has(Feature.RACK_AWARE_PRODUCER)
                && setup.settings.flag(Setting.RACK_AWARE_PARTITIONING)
            ? setup.settings.rack(node.zone())
            : -1;
    IntPredicate isNear =
        broker -> rack < 0 || (broker >= 0 && context.cluster().zoneOf(broker) == rack);
    accumulator = new RecordAccumulator(setup, random);
    partitioner = Partitioner.of(new Partitioner.Parts(setup, routes, accumulator, random, isNear));

    application = new Application(setup, accumulator, partitioner, node.cpu(), arrivals);
    deliveries = new Deliveries(context, setup, routes, accumulator, random);
    leaderHints =
        context.cluster().kafka().has(Feature.LEADER_HINTS)
            && setup.settings.has(Feature.LEADER_HINTS);
    metadata =
        new ClientMetadata(
            context, node, setup.settings, setup.socket, List.of(setup.family), this);
    calls = new BlockingCalls(this, simulation);
    transactions =
        setup.spec.transactionNanos() == 0
            ? null
            : new TransactionManager(
                context,
                setup,
                this,
                context
                    .transactions()
                    .create(node.name(), setup.settings.nanos(Setting.TRANSACTION_TIMEOUT_MS)));
    node.onStop(this::abandon);
    metadata.refresh();
    if (arrivals == null) {
      node.after(
          Application.INTERPRETED_NANOS,
          () -> {
            catchUp();
            application.warmUp();
            wake();
          });
    }
    node.after(setup.deliveryTimeoutNanos, this::expireBatches);
  }

  /** Its process has ended, and every record that is not acknowledged fails. */
  private void abandon() {
    application.catchUp(context.now());
    application.end();
    deliveries.failed += heldRecords();
    simulation.cancel(this);
  }

  /** The records that have been sent, and neither acknowledged nor given up. */
  long heldRecords() {
    return accumulator.heldRecords();
  }

  /** Has every batch go without lingering. */
  void closeBatches() {
    routes.forEachActive(accumulator::close);
    wake();
  }

  Node node() {
    return node;
  }

  /** The work of its busiest sending thread. */
  long senderWorkNanos() {
    long most = sender.workNanos;
    for (Destination destination : routes.destinations) {
      most = Math.max(most, destination.thread == null ? 0 : destination.thread.workNanos);
    }
    return most;
  }

  @Override
  public @Nullable Connection connectionTo(int broker) {
    Destination destination = routes.existingTo(broker);
    return destination == null ? null : destination.connection;
  }

  @Override
  public void onMetadata(boolean changed) {
    application.catchUp(context.now());
    if (changed) {
      int before = routes.partitions;
      onRerouted(routes.update(metadata.position()));
      if (routes.partitions > before && setup.hashesKeys) {
        reportRemap(before);
      }
    }
    application.start(context.now());
    wake();
    calls.check();
  }

  private void reportRemap(int before) {
    long now = context.now();
    double rate =
        setup.spec.rate().isMax()
            ? application.offered / Time.toSeconds(now)
            : setup.spec.rate().perSecondAt(simulation.scenarioClock().now()) / setup.spec.count();
    setup.probe.onRemap(
        new Remap(
            now,
            setup.family.topics().get(0),
            rate / routes.topicCount,
            requireNonNull(setup.keys).sampleMoved(before, routes.partitions)));
  }

  /** From KIP-951, a batch whose leader has changed skips its backoff. */
  private void onRerouted(List<PartitionQueue> moved) {
    for (PartitionQueue queue : moved) {
      for (ProducerBatch batch = queue.head;
          leaderHints && batch != null && batch.failures > 0;
          batch = batch.next) {
        batch.retryAt = 0;
      }
      accumulator.reconsider(queue);
    }
  }

  /** Brings the application up to now, for the instruments. */
  void catchUp() {
    if (node.isRunning()) {
      application.catchUp(context.now());
      planNextPass();
    }
  }

  void wake() {
    simulation.at(Math.max(context.now(), sender.freeAt), this);
  }

  /** One pass of the sender. */
  @Override
  protected void fire() {
    long now = simulation.now();
    application.catchUp(now);
    if (setup.java && !scanning) {
      chargePass(now);
      // Batches go on filling during a long scan, and are drained at its end.
      scanning = sender.freeAt - now > BRIEF_NANOS;
      if (scanning) {
        wake();
        return;
      }
    }
    scanning = false;
    if (transactions != null && !transactions.maySend()) {
      return;
    }
    flushed = application.wantsFlush();
    Readiness readiness = routes.readiness;
    for (int index = 0; index < readiness.readyAt.length; index++) {
      if (readiness.freeAt[index] <= now && (readiness.readyAt[index] <= now || flushed)) {
        serve(routes.destinations.get(index), now);
      }
    }
    if (routes.nowhere.activeCount() > 0) {
      metadata.refresh();
    }
    planNextPass();
  }

  private void serve(Destination destination, long now) {
    if (destination.activeCount() == 0) {
      destination.clearReadiness();
      return;
    }
    Connection connection = connection(destination);
    if (connection.isOpen()) {
      send(destination, connection, now);
    } else {
      connection.open();
    }
    destination.update();
  }

  /**
   * Each pass scans every queue in use. Each new batch has also woken the real sender, for a pass
   * that found nothing to send; those take cores from others, as far as there was time for them.
   */
  private void chargePass(long now) {
    double pass = passNanos();
    long wakeups = emptyPasses + accumulator.createdBatches() - batchesSeen;
    batchesSeen = accumulator.createdBatches();
    emptyPasses = 0;
    long idlePasses = (long) Math.min(wakeups * pass, (double) Math.max(0, now - sender.freeAt));
    // When those passes fill all the time, one is running now, and is half done on average.
    double underWay = idlePasses + 1 < wakeups * pass ? pass / 2 : 0;
    sender.work(now, pass + underWay);
    if (idlePasses > 0) {
      node.cpu().run(now, idlePasses);
    }
  }

  private double passNanos() {
    return costs.pass + routes.used.size() * costs.scanPartition;
  }

  private Connection connection(Destination destination) {
    if (destination.connection == null) {
      destination.thread = setup.java ? sender : new SenderThread(node.cpu(), false);
      destination.connection =
          new Connection(
              context.network(),
              node,
              context.brokers().get(destination.broker).node(),
              setup.socket,
              new Connection.Listener() {
                @Override
                public void onOpen() {
                  onWritable();
                }

                @Override
                public void onClose() {
                  metadata.refresh();
                  onWritable();
                }

                @Override
                public void onWritable() {
                  destination.update();
                  wake();
                }
              });
    }
    return destination.connection;
  }

  private void send(Destination destination, Connection connection, long now) {
    Batch[] batches =
        setup.java
            ? accumulator.drain(destination, now)
            : accumulator.drainOne(destination, now, flushed);
    if (batches.length == 0) {
      return;
    }
    long batchBytes = 0;
    for (Batch batch : batches) {
      batchBytes += batch.bytes;
    }
    long bytes =
        Wire.PRODUCE_REQUEST + (long) batches.length * Wire.PRODUCE_REQUEST_PARTITION + batchBytes;
    Produce request = new Produce(destination, batches);
    SenderThread thread = requireNonNull(destination.thread);
    long builtAt =
        thread.work(
            now,
            (costs.request + batches.length * costs.sendBatch) / 2
                + bytes * costs.sendByte
                + request.records * costs.sendRecord
                + destination.queueCount() * costs.drainPartition);
    // A large request is written in pieces, and each waits for the pass under way to end.
    long pieces = bytes / setup.socket.requests().sendBytes();
    emptyPasses += pieces;
    connection.refillAfter(pieces == 0 ? 0 : (long) passNanos() / 2);
    connection.send(request, builtAt, bytes, true);
    setup.probe.onRequest(batches.length, batchBytes);
    if (destination.busySince == 0
        && connection.inFlight() >= Math.min(setup.maxInFlight, QUEUED_REQUESTS)) {
      destination.busySince = now;
    }
    if (setup.acks == 0) {
      for (Batch batch : batches) {
        deliveries.acknowledge((ProducerBatch) batch, builtAt);
      }
      application.onRoom(now);
    }
  }

  /** Schedules a pass for the first moment at which there may be something to send. */
  private void planNextPass() {
    if (scanning) {
      return;
    }
    long now = simulation.now();
    boolean flushing = application.wantsFlush();
    boolean awaitsBatch = routes.mayGrow(context.brokers().size());
    int fullest = awaitsBatch ? 0 : -1;
    long next = NEVER;
    Readiness readiness = routes.readiness;
    for (int index = 0; index < readiness.readyAt.length; index++) {
      long freeAt = readiness.freeAt[index];
      if (freeAt < NEVER) {
        long readyAt = readiness.readyAt[index];
        boolean goesAtOnce =
            flushing && readyAt < NEVER && (freeAt > now || !flushed || !setup.java);
        next = Math.min(next, goesAtOnce ? freeAt : Math.max(freeAt, readyAt));
        awaitsBatch |= readyAt - setup.lingerNanos > now;
        fullest = Math.max(fullest, readiness.fullest[index]);
      }
    }
    if (awaitsBatch) {
      long begunAt = application.timeOfRecord(partitioner.nextToStartBatch());
      next = Math.min(next, begunAt + (setup.oversized ? 0 : setup.lingerNanos));
    }
    if (fullest >= 0 && setup.lingerNanos > 0 && next > now + BRIEF_NANOS) {
      long filledAt = application.timeOfRecord(partitioner.nextToFillBatch(fullest));
      next = Math.min(next, Math.max(now + BRIEF_NANOS, filledAt));
    }
    if (next < NEVER) {
      simulation.at(Math.max(next, Math.max(now + 1, sender.freeAt)), this);
    }
  }

  private void expireBatches() {
    application.catchUp(context.now());
    long failedBefore = deliveries.failed;
    node.after(deliveries.expire() - context.now(), this::expireBatches);
    if (deliveries.failed > failedBefore) {
      application.onRoom(context.now());
    }
    wake();
    calls.check();
  }

  private void complete(Produce request, boolean answered) {
    long now = simulation.now();
    application.catchUp(now);
    Destination destination = request.destination;
    if (destination.busySince > 0) {
      destination.saturatedNanos += now - destination.busySince;
      destination.busySince =
          requireNonNull(destination.connection).inFlight() >= QUEUED_REQUESTS ? now : 0;
    }
    if (setup.acks == 0) {
      deliveries.checkUnacknowledged(request.batches);
    } else {
      long readAt =
          requireNonNull(destination.thread)
              .work(
                  now,
                  (costs.request + request.batches.length * costs.sendBatch) / 2
                      + request.records * costs.acknowledgeRecord);
      long settledBefore = deliveries.settled();
      deliveries.settle(request.batches, answered, readAt);
      if (deliveries.settled() > settledBefore) {
        application.onRoom(now);
      }
    }
    if (answered) {
      followHints(request.batches);
    }
    destination.update();
    if (destination.activeCount() > 0
        && (destination.isReady(Math.max(now, sender.freeAt)) || application.wantsFlush())) {
      wake();
    } else {
      planNextPass();
    }
    if (transactions != null) {
      transactions.onAnswer();
    }
    calls.check();
  }

  private void followHints(Batch[] batches) {
    List<PartitionQueue> refused = List.of();
    List<@Nullable PartitionState> hints = List.of();
    for (Batch batch : batches) {
      if (batch.outcome == Outcome.NOT_LEADER) {
        if (refused.isEmpty()) {
          refused = new ArrayList<>();
          hints = new ArrayList<>();
        }
        refused.add(((ProducerBatch) batch).queue);
        hints.add(leaderHints && setup.acks != 0 ? batch.leaderHint : null);
      }
    }
    if (!refused.isEmpty()) {
      onRerouted(routes.redirect(refused, hints));
      metadata.refresh();
    }
  }

  private final class Produce extends ProduceRequest {
    private final Destination destination;

    Produce(Destination destination, Batch[] batches) {
      super(context.brokers().get(destination.broker).data(), setup.header, batches);
      this.destination = destination;
      transactional = transactions == null ? null : transactions.current;
    }

    @Override
    protected void onResponse() {
      complete(this, true);
    }

    @Override
    protected void onFailure() {
      complete(this, false);
    }
  }
}
