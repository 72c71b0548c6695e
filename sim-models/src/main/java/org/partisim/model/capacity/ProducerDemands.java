package org.partisim.model.capacity;

import static org.partisim.core.Time.MICROSECOND;
import static org.partisim.core.Time.SECOND;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import org.partisim.model.client.ClientSettings;
import org.partisim.model.client.producer.ProducerCosts;
import org.partisim.model.infra.Socket;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.ProducerConfig;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Setting;

/** Works out what its traffic asks of one process of a producer entry. */
final class ProducerDemands {
  /** Beyond its linger, a batch waits about this long for the sender. */
  private static final long SENDER_WAIT_NANOS = 200 * MICROSECOND;

  /** The first batch that is ready takes a broker's others along, this full on average. Fitted. */
  private static final double PARTLY_FULL = 0.6;

  /**
   * Without keys librdkafka writes to one broker at a time, so the others' connections idle.
   * Fitted.
   */
  private static final double TIMED_STICKINESS = 1.3;

  /** Around a commit, three replicated writes of two round trips each follow one another. */
  private static final int IDLE_ROUND_TRIPS = 6;

  private final Situation situation;
  private final ClusterSpec cluster;
  private final Sending sending;
  private final ProducerSpec spec;
  private final ProducerCosts costs;
  private final Map<Integer, Throughput> byBroker;
  private final Socket.Buffers buffers;
  private final Leg leg;

  ProducerDemands(Situation situation, Sending sending, Map<Integer, Throughput> byBroker) {
    this.situation = situation;
    this.sending = sending;
    this.byBroker = byBroker;
    cluster = situation.scenario().cluster();
    spec = sending.load.producer();
    costs = new ProducerCosts(sending.machine, sending.config, sending.batching, cluster);
    buffers =
        ClientSettings.socket(cluster, sending.config.settings(), sending.machine, 0).requests();
    leg = Leg.of(cluster, sending.machine, cluster.zones() > 1, spec.roundTripNanos(), buffers);
  }

  /** The CPU of all its processes. */
  double cpuNanos() {
    return applicationNanos() + byBroker.values().stream().mapToDouble(this::senderNanos).sum();
  }

  /**
   * When this thread is the limit nothing backs up, so a batch holds only what comes in its linger.
   */
  private double applicationNanos() {
    double gathered =
        (sending.config.lingerNanos() + SENDER_WAIT_NANOS)
            / costs.appendRecord
            / sending.openBatches;
    double fill =
        sending.config.scatters() && !sending.starved
            ? Math.max(1, PARTLY_FULL * Math.min(sending.batching.capacity(), gathered))
            : Math.min(sending.fill, 1 + gathered);
    return sending.whole.records * (costs.appendRecord + costs.appendBatch / fill);
  }

  private double senderNanos(Throughput flow) {
    double queues = byBroker.values().stream().mapToDouble(each -> each.partitions).sum();
    double perRequest =
        costs.request
            + flow.partitions * costs.drainPartition
            + costs.pass
            + queues * costs.scanPartition;
    return sending.requests(flow) * perRequest
        + flow.batches * costs.sendBatch
        + sending.sentBytes(flow) * costs.sendByte
        + flow.records * (costs.sendRecord + costs.acknowledgeRecord);
  }

  List<Demand> demands(BrokerDemands brokers) {
    int count = spec.count();
    DoubleSummaryStatistics senders =
        byBroker.values().stream().mapToDouble(this::senderNanos).summaryStatistics();
    double cores = sending.machine.get(Machine.CORES);
    List<Demand> demands = new ArrayList<>();
    demands.add(
        Demand.ofTime(
            id(ResourceKind.SEND_THREAD),
            Math.max(applicationNanos() * betweenTransactions(), cpuNanos() / cores) / count));
    demands.add(
        Demand.ofTime(
            id(ResourceKind.SENDER_THREAD),
            (sending.config.isJava() ? senders.getSum() : senders.getMax()) / count));
    if (!cluster.sharedHost()) {
      demands.add(
          Demand.estimate(
              id(ResourceKind.PRODUCER_NETWORK),
              sending.sentBytes(sending.whole) / count / sending.machine.get(Machine.NETWORK)));
    }
    ResourceId connection =
        id(sending.starved ? ResourceKind.PRODUCER_BUFFER : ResourceKind.PRODUCER_CONNECTION);
    byBroker.forEach(
        (broker, flow) ->
            demands.add(Demand.estimate(connection, connectionLoad(brokers, broker, flow))));
    return demands;
  }

  /**
   * The factor by which commits stretch the time for sending. Nothing is sent during the last
   * acknowledgement, the commit's write, and the pause before the next transaction may begin.
   */
  private double betweenTransactions() {
    return spec.transactionNanos() == 0
        ? 1
        : 1
            + (IDLE_ROUND_TRIPS * leg.roundTripNanos()
                    + cluster.settings().nanos(Setting.ADD_PARTITIONS_BACKOFF_MS))
                / spec.transactionNanos();
  }

  private ResourceId id(ResourceKind kind) {
    return ResourceId.ofEntry(kind, spec.name());
  }

  /**
   * A broker serves a connection's requests one at a time. The socket's window, the requests in
   * flight and the records outstanding each limit what is on its way, too.
   */
  private double connectionLoad(BrokerDemands brokers, int broker, Throughput flow) {
    int count = spec.count();
    ProducerConfig config = sending.config;
    double requests = sending.requests(flow) / count;
    double bytes = sending.sentBytes(flow) / count;
    double serving =
        brokers.serviceNanos(sending, flow) / count
            + requests * situation.delays().get(broker)
            + (sending.waitsForFollowers() ? brokers.commitNanos(broker, requests) : 0);
    double sendingNanos = bytes * leg.byteNanos();
    // The part of the next request that fits in the broker's socket arrives in the meantime.
    double unbuffered = Math.max(0, bytes - requests * buffers.receiveBytes()) * leg.byteNanos();
    double nanos = Math.max(sendingNanos, serving + unbuffered);
    if (config.acks() != 0) {
      double latency =
          leg.roundTripNanos() + (serving + sendingNanos + senderNanos(flow) / count) / requests;
      boolean onePerPartition = !config.isJava() && config.idempotent();
      double inFlight =
          onePerPartition
              ? Math.min(config.maxInFlight(), flow.bytes / flow.hottestBytes)
              : config.maxInFlight();
      double lingering = sending.lingers ? config.lingerNanos() : 0;
      double outstanding =
          sending.whole.records / count * (latency + lingering) / sending.mostOutstanding;
      nanos = Math.max(nanos, Math.max(requests * latency / inFlight, outstanding));
    }
    double uneven = config.isJava() || config.scatters() ? 1 : TIMED_STICKINESS;
    return Demand.queued(
        uneven * betweenTransactions() * nanos / SECOND,
        brokers.busyWithOthers(broker, flow.bytes / count));
  }
}
