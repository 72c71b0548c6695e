package org.partisim.model.client.producer;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.partisim.core.resource.Resource;
import org.partisim.model.client.ClientContext;
import org.partisim.model.infra.Node;
import org.partisim.model.probe.ProducerProbe;
import org.partisim.model.protocol.Batch;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.ProducerSpec;

/** The alike producer processes of one scenario entry. */
public final class ProducerEntry {
  /**
   * Where the records that the applications offered are now.
   *
   * @param backlog due, but not yet sent
   * @param vanished reported as sent under acks=0, and never appended
   * @param aborted acknowledged in a transaction that was then aborted
   */
  public record Counts(
      long offered,
      long acknowledged,
      long acknowledgedBytes,
      long failed,
      long backlog,
      long vanished,
      long reordered,
      long aborted) {
    /** The records that are due, and neither acknowledged nor given up. */
    public long waiting() {
      return offered - acknowledged - failed;
    }
  }

  private final ClientContext context;
  private final ProducerSetup setup;
  private final List<Producer> producers = new ArrayList<>();

  /** Follow with {@link #start}, unless the entry stands for a group's output. */
  public ProducerEntry(ClientContext context, ProducerSpec spec, ProducerProbe probe) {
    this.context = context;
    setup = new ProducerSetup(context, spec, probe);
  }

  /** Starts the processes, dealing them over the zones from {@code firstZone} on. */
  public void start(int firstZone) {
    ProducerSpec spec = spec();
    for (int i = 0; i < spec.count(); i++) {
      String name = "producer " + spec.name() + "-" + (i + 1);
      Producer producer =
          add(
              context
                  .network()
                  .client(name, spec.hardware(), (firstZone + i) % context.cluster().zones()),
              spec.rate().isMax()
                  ? null
                  : new Arrivals(
                      spec, context, context.simulation().random("arrivals of " + name)));
      if (producer.transactions != null) {
        new CommitLoop(
                context.simulation(), producer, producer.transactions, spec.transactionNanos())
            .awaitFirstRecord();
      }
    }
  }

  /** Starts a producer in a consumer's process. */
  public OutputProducer startIn(Node consumer) {
    Feed feed = new Feed();
    return new OutputProducer(add(consumer, feed), feed);
  }

  private Producer add(Node node, @Nullable RecordSource arrivals) {
    Producer producer = new Producer(context, setup, node, arrivals);
    producers.add(producer);
    if (producers.size() == 1) {
      watchResources(producer);
    }
    return producer;
  }

  /**
   * Kills the newest process, with its transaction open if it uses them. Returns false if none is
   * left.
   */
  public boolean killOne() {
    for (Producer producer : Lists.reverse(producers)) {
      TransactionManager transactions = producer.transactions;
      if (transactions == null && producer.node().isRunning()) {
        producer.node().kill();
        return true;
      } else if (transactions != null && !transactions.isDying()) {
        transactions.dieWhileOpen();
        return true;
      }
    }
    return false;
  }

  /** The first producer stands for those alike. */
  private void watchResources(Producer first) {
    BiConsumer<ResourceKind, Resource> watch =
        (kind, resource) ->
            context.resources().watch(ResourceId.ofEntry(kind, spec().name()), resource);
    watch.accept(ResourceKind.SEND_THREAD, () -> first.application.workNanos);
    if (first.transactions != null) {
      watch.accept(ResourceKind.TRANSACTION_COMMIT, first.transactions::waitedNanos);
    }
    watch.accept(ResourceKind.SENDER_THREAD, first::senderWorkNanos);
    watch.accept(ResourceKind.PRODUCER_NETWORK, first.node().host().out());
    watch.accept(
        ResourceKind.PRODUCER_CONNECTION,
        () ->
            first.routes.destinations.stream()
                .mapToLong(destination -> destination.saturatedNanos)
                .reduce(first.application.blockedNanos(context.now()), Math::max));
    watch.accept(
        ResourceKind.PRODUCER_BUFFER,
        () ->
            setup.reservesBatches
                    && 4 * first.deliveries.acknowledged
                        < first.deliveries.acknowledgedBatches * setup.batchCapacity
                ? first.application.blockedNanos(context.now())
                : 0);
  }

  public ProducerSpec spec() {
    return setup.spec;
  }

  /**
   * Whether the entry's processes could use up their buffers on batches of one record, if so many
   * came at once.
   */
  public boolean canRunOutOfBatches(double records) {
    return canRunOutOfBatches(records, setup.maxInFlight);
  }

  /** The same, if no partition has more than so many batches unanswered beside its open one. */
  public boolean canRunOutOfBatches(double records, double unanswered) {
    double queues =
        (double) setup.family.topics().size()
            * (setup.config.scatters() ? setup.family.topics().get(0).partitionCount() : 1);
    return setup.reservesBatches
        && setup.batchCapacity > 1
        && Math.min(
                records / spec().count(), queues * (Math.min(setup.maxInFlight, unanswered) + 1))
            > setup.bufferUnits;
  }

  /** The time up to which some process has drawn its arrivals, at the rate as it then was. */
  public long drawnUntil() {
    return producers.stream().mapToLong(each -> each.application.drawnUntil()).max().orElse(0);
  }

  public long lingerNanos() {
    return setup.lingerNanos;
  }

  /** Makes the calls to {@code send} that are due, which otherwise wait for the sender to look. */
  public void catchUp() {
    producers.forEach(Producer::catchUp);
  }

  /** Visits the batches that are in a buffer or in flight. */
  public void forEachUnsettled(Consumer<Batch> action) {
    producers.stream()
        .filter(producer -> producer.node().isRunning())
        .forEach(producer -> producer.deliveries.forEachUnsettled(action));
  }

  /** Visits the records that are due, and that {@code send} has not been called for. */
  public void forEachUnsent(Backlog.Visitor visitor) {
    producers.forEach(producer -> producer.application.backlog.forEach(visitor));
  }

  public Counts counts() {
    return new Counts(
        sum(producer -> producer.application.offered),
        sum(producer -> producer.deliveries.acknowledged),
        sum(producer -> producer.deliveries.acknowledgedBytes),
        sum(producer -> producer.deliveries.failed + producer.application.timedOut),
        sum(producer -> producer.application.backlog.size()),
        sum(producer -> producer.deliveries.vanished),
        sum(producer -> producer.deliveries.reordered),
        sum(producer -> producer.transactions == null ? 0 : producer.transactions.aborted));
  }

  private long sum(ToLongFunction<Producer> count) {
    return producers.stream().mapToLong(count).sum();
  }
}
