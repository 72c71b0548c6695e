package org.partisim.model.client.producer;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.MICROSECOND;
import static org.partisim.core.Time.NEVER;

import java.util.ArrayList;
import java.util.List;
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
import org.partisim.model.spec.ProducerSpec;

/** One producer process, and its sender thread (Sender, NetworkClient). */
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
  long senderWorkNanos;

  private final ClientContext context;
  private final Simulation simulation;
  private final ProducerSetup setup;
  private final Node node;
  private final RecordAccumulator accumulator;
  private final Partitioner partitioner;
  private final ClientMetadata metadata;
  private final boolean leaderHints;
  private long senderFreeAt;
  private long batchesSeen;
  private long emptyPasses;
  private boolean scanning;

  /** Whether the application was blocked on the buffer at the last pass. */
  private boolean bufferWasEmpty;

  Producer(ClientContext context, ProducerSetup setup, String name, int zone) {
    this.context = context;
    this.simulation = context.simulation();
    this.setup = setup;
    ProducerSpec spec = setup.spec;
    node = context.network().client(name, spec.hardware(), zone);
    RandomStream random = simulation.random(name);
    routes = new Routes(context.history(), setup.family);
    accumulator = new RecordAccumulator(setup, random);
    partitioner = Partitioner.of(new Partitioner.Parts(setup, routes, accumulator, random));
    Arrivals arrivals =
        spec.rate().isMax()
            ? null
            : new Arrivals(spec, context, simulation.random("arrivals of " + name));
    application = new Application(setup, accumulator, partitioner, node.cpu(), arrivals);
    deliveries = new Deliveries(context, setup, routes, accumulator, random);
    leaderHints = context.cluster().kafka().has(Feature.LEADER_HINTS);
    metadata =
        new ClientMetadata(
            context, node, setup.settings, setup.socket, List.of(setup.family), this);
    metadata.refresh();
    simulation.after(setup.deliveryTimeoutNanos, this::expireBatches);
  }

  Node node() {
    return node;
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
  }

  private void reportRemap(int before) {
    long now = context.now();
    double rate =
        setup.spec.rate().isMax()
            ? application.offered / Time.toSeconds(now)
            : setup.spec.rate().perSecondAt(now) / setup.spec.count();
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
    application.catchUp(context.now());
    planNextPass();
  }

  private void wake() {
    simulation.at(Math.max(context.now(), senderFreeAt), this);
  }

  /** One pass of the sender. */
  @Override
  protected void fire() {
    long now = simulation.now();
    application.catchUp(now);
    if (!scanning) {
      chargePass(now);
      // Batches go on filling during a long scan, and are drained at its end.
      scanning = senderFreeAt - now > BRIEF_NANOS;
      if (scanning) {
        wake();
        return;
      }
    }
    scanning = false;
    boolean bufferEmpty = application.isBlocked();
    bufferWasEmpty = bufferEmpty;
    List<Destination> destinations = routes.destinations;
    for (int i = 0; i < destinations.size(); i++) {
      Destination destination = destinations.get(i);
      // A thread waiting for memory makes every batch ready.
      if ((destination.readyAt <= now || bufferEmpty) && destination.activeCount() > 0) {
        Connection connection = connection(destination);
        if (!connection.isOpen()) {
          connection.open();
        } else if (hasSlot(connection) && connection.writtenAt() <= Math.max(now, senderFreeAt)) {
          send(destination, connection, now);
        }
      } else if (destination.readyAt <= now) {
        destination.readyAt = NEVER;
      }
    }
    if (routes.nowhere.activeCount() > 0) {
      metadata.refresh();
    }
    planNextPass();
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
    long idlePasses = (long) Math.min(wakeups * pass, (double) Math.max(0, now - senderFreeAt));
    // When those passes fill all the time, one is running now, and is half done on average.
    double underWay = idlePasses < wakeups * pass ? pass / 2 : 0;
    senderFreeAt = work(now, pass + underWay);
    if (idlePasses > 0) {
      node.cpu().run(now, idlePasses);
    }
  }

  private double passNanos() {
    return routes.used.size() * setup.scanNanos;
  }

  private long work(long readyAt, double nanos) {
    senderWorkNanos += (long) nanos;
    return node.cpu().run(Math.max(readyAt, senderFreeAt), (long) nanos);
  }

  /** Without acknowledgements only the socket buffers hold a producer back. */
  private boolean hasSlot(Connection connection) {
    return setup.acks == 0
        ? connection.inFlight() == 0
            || connection.bytesInFlight() < 2 * setup.socket.requestWindowBytes()
        : connection.inFlight() < setup.maxInFlight;
  }

  private Connection connection(Destination destination) {
    if (destination.connection == null) {
      destination.connection =
          new Connection(
              context.network(),
              node,
              context.brokers().get(destination.broker).node(),
              setup.socket,
              new Connection.Listener() {
                @Override
                public void onOpen() {
                  wake();
                }

                @Override
                public void onClose() {
                  metadata.refresh();
                  wake();
                }
              });
    }
    return destination.connection;
  }

  private void send(Destination destination, Connection connection, long now) {
    Batch[] batches = accumulator.drain(destination, now);
    if (batches.length == 0) {
      return;
    }
    long batchBytes = 0;
    for (Batch batch : batches) {
      batchBytes += batch.bytes;
    }
    long bytes =
        Wire.PRODUCE_REQUEST + (long) batches.length * Wire.PRODUCE_REQUEST_PARTITION + batchBytes;
    senderFreeAt =
        work(
            now,
            setup.socketMessageNanos
                + bytes * setup.socketByteNanos
                + batches.length * setup.halfBatchNanos
                + destination.queueCount * setup.scanNanos);
    // A large request is written in pieces, and each waits for the pass under way to end.
    long pass = (long) passNanos();
    long pieces = bytes / setup.socket.requestWindowBytes();
    emptyPasses += pieces;
    senderWorkNanos += pieces * pass / 2 / routes.destinations.size();
    connection.refillAfter(pass / 2);
    connection.send(new Produce(destination, batches), senderFreeAt, bytes, true);
    setup.probe.onRequest(batches.length, batchBytes);
    if (destination.busySince == 0
        && connection.inFlight() >= Math.min(setup.maxInFlight, QUEUED_REQUESTS)) {
      destination.busySince = now;
    }
    if (setup.acks == 0) {
      for (Batch batch : batches) {
        deliveries.acknowledge((ProducerBatch) batch, connection.writtenAt());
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
    boolean bufferEmpty = application.isBlocked();
    long next = NEVER;
    int fullest = -1;
    int routed = 0;
    boolean awaitsBatch = false;
    List<Destination> destinations = routes.destinations;
    for (int i = 0; i < destinations.size(); i++) {
      Destination destination = destinations.get(i);
      routed += destination.queueCount;
      Connection connection = destination.connection;
      if (destination.queueCount == 0
          || (connection != null
              && (connection.isOpening() || (connection.isOpen() && !hasSlot(connection))))) {
        continue;
      }
      long writtenAt = connection == null ? 0 : connection.writtenAt();
      boolean waitsForSocket =
          bufferEmpty && destination.activeCount() > 0 && (writtenAt > now || !bufferWasEmpty);
      next = Math.min(next, Math.max(waitsForSocket ? 0 : destination.readyAt, writtenAt));
      awaitsBatch |= destination.readyAt - setup.lingerNanos > now;
      fullest = Math.max(fullest, destination.fullest);
    }

    if (routed < routes.partitions * routes.topicCount
        && destinations.size() < context.brokers().size()) {
      awaitsBatch = true;
      fullest = Math.max(fullest, 0);
    }
    if (awaitsBatch) {
      next =
          Math.min(
              next,
              application.timeOfRecord(partitioner.nextToStartBatch())
                  + (setup.oversized ? 0 : setup.lingerNanos));
    }
    if (fullest >= 0 && setup.lingerNanos > 0) {
      next =
          Math.min(
              next,
              Math.max(
                  now + BRIEF_NANOS,
                  application.timeOfRecord(partitioner.nextToFillBatch(fullest))));
    }
    if (next < NEVER) {
      simulation.at(Math.max(next, Math.max(now + 1, senderFreeAt)), this);
    }
  }

  private void expireBatches() {
    application.catchUp(context.now());
    long failedBefore = deliveries.failed;
    simulation.at(deliveries.expire(), this::expireBatches);
    if (deliveries.failed > failedBefore) {
      application.onRoom(context.now());
    }
    wake();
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
      senderFreeAt =
          work(
              now,
              setup.socketMessageNanos
                  + request.batches.length * setup.halfBatchNanos
                  + request.records * setup.acknowledgeNanos);
      long settledBefore = deliveries.settled();
      deliveries.settle(request.batches, answered, senderFreeAt);
      if (deliveries.settled() > settledBefore) {
        application.onRoom(now);
      }
    }
    if (answered) {
      followHints(request.batches);
    }
    if (destination.activeCount() > 0
        && (destination.readyAt <= senderFreeAt || application.isBlocked())) {
      wake();
    } else {
      planNextPass();
    }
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
      super(
          context.brokers().get(destination.broker).data(),
          setup.acks,
          setup.idempotent,
          batches,
          setup.brokerDecompressNanosPerByte);
      this.destination = destination;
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
