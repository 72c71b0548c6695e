package org.partisim.model.capacity;

import static org.partisim.core.Time.SECOND;

import java.util.ArrayList;
import java.util.List;
import org.partisim.model.client.ClientSettings;
import org.partisim.model.client.consumer.FetchCosts;
import org.partisim.model.infra.Socket;
import org.partisim.model.profile.GroupCost;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.GroupConfig;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/**
 * Works out what its partitions ask of one consumer that has fallen behind, and so fetches in full.
 */
final class ConsumerDemands {
  private final ClusterSpec cluster;
  private final Flows.Reading reading;
  private final GroupSpec group;
  private final Settings settings;
  private final Hardware machine;
  private final FetchCosts costs;
  private final Socket.Buffers buffers;
  private final long partitionBytes;
  private final long responseBytes;
  private final long leastBytes;
  private final double recordsPerPoll;
  private final Throughput all = new Throughput();

  /** What all consumers of one group share. */
  record Setup(Settings settings, Hardware machine, FetchCosts costs, Socket.Buffers buffers) {
    static Setup of(Layout layout, GroupSpec group) {
      ClusterSpec cluster = layout.scenario().cluster();
      Settings settings = GroupConfig.of(cluster, group).consumer();
      Hardware machine = cluster.sharedHost() ? cluster.hardware() : group.hardware();
      return new Setup(
          settings,
          machine,
          new FetchCosts(cluster, machine, layout.workload(), group),
          ClientSettings.socket(cluster, settings, machine, 0).responses());
    }
  }

  ConsumerDemands(ClusterSpec cluster, Setup setup, Flows.Reading reading) {
    this.cluster = cluster;
    this.reading = reading;
    group = reading.group();
    settings = setup.settings;
    machine = setup.machine;
    costs = setup.costs;
    buffers = setup.buffers;
    partitionBytes = settings.number(Setting.MAX_PARTITION_FETCH_BYTES);
    responseBytes = settings.number(Setting.FETCH_MAX_BYTES);
    leastBytes = settings.number(Setting.FETCH_MIN_BYTES);
    recordsPerPoll =
        group.client() == Client.JAVA || settings.isStated(Setting.MAX_POLL_RECORDS)
            ? settings.integer(Setting.MAX_POLL_RECORDS)
            : 1;
    reading.byBroker().values().forEach(flow -> all.addLoad(flow, 1));
  }

  /** Tells the brokers what it asks of them. */
  void addTo(BrokerDemands brokers) {
    reading
        .byBroker()
        .forEach((broker, flow) -> brokers.serve(broker, flow, sessionSize(flow), fetches(flow)));
  }

  private double sessionSize(Throughput flow) {
    return Math.max(
        flow.partitions, (double) reading.reader().partitions().size() / cluster.brokers());
  }

  private double fetches(Throughput flow) {
    return flow.fewestFetches(partitionBytes, responseBytes);
  }

  private double fetchingNanos(Throughput flow) {
    double fetches = fetches(flow);
    return fetches * (costs.request + reading.reader().partitions().size() * costs.scanPartition)
        + flow.partitionsFetched(fetches) * costs.dataPartition
        + flow.bytes * costs.fetchedByte;
  }

  double cpuNanos() {
    return all.records * costs.record
        + reading.byBroker().values().stream().mapToDouble(this::fetchingNanos).sum();
  }

  private boolean isJava() {
    return group.client() == Client.JAVA;
  }

  /** The Java client fetches on the application's thread, and librdkafka on threads of its own. */
  private double pollNanos(BrokerDemands brokers) {
    double perPoll = reading.reader().partitions().size() * costs.pollPartition;
    if (group.isShare()
        || (group.commit() == GroupSpec.Commit.SYNC && !group.commitsInTransactions())) {
      // The coordinator answers once its followers have the commit or the acknowledgements.
      perPoll +=
          leg(cluster.zones() > 1).roundTripNanos()
              + Leg.of(cluster, machine, cluster.zones() > 1, 0, buffers).roundTripNanos()
              + 3 * brokers.roundNanos(0);
    }
    return all.records * (group.processingNanos() + perPoll / recordsPerPoll)
        + (isJava() ? cpuNanos() : all.records * costs.record);
  }

  private Leg leg(boolean acrossZones) {
    return Leg.of(cluster, machine, acrossZones, group.roundTripNanos(), buffers);
  }

  List<Demand> demands(BrokerDemands brokers) {
    double pollNanos = pollNanos(brokers);
    List<Demand> demands = new ArrayList<>();
    demands.add(
        new Demand(
            id(ResourceKind.POLL_THREAD, ""),
            pollNanos / SECOND,
            all.records * group.processingNanos() / SECOND));
    reading
        .byBroker()
        .forEach(
            (broker, flow) ->
                demands.add(
                    Demand.estimate(
                        id(ResourceKind.CONSUMER_FETCH, BrokerDemands.name(broker)),
                        fetchLoad(brokers, broker, flow, pollNanos))));
    return demands;
  }

  private ResourceId id(ResourceKind kind, String peer) {
    return new ResourceId(kind, group.name(), reading.reader().name(), peer);
  }

  private double fetchLoad(BrokerDemands brokers, int broker, Throughput flow, double pollNanos) {
    double fetches = fetches(flow);
    Leg leg = leg(cluster.zoneOf(broker) != reading.reader().zone());
    // A fetch that can never be as large as it asks to be waits its full time.
    boolean waits = leastBytes > flow.partitions * partitionBytes;
    double round =
        leg.roundTripNanos()
            + brokers.roundNanos(sessionSize(flow))
            + (waits ? settings.nanos(Setting.FETCH_MAX_WAIT_MS) : 0);
    double nanos =
        fetches * round + brokers.dataNanos(flow, fetches) + flow.bytes * leg.byteNanos();
    double perResponse = flow.records / fetches;
    if (isJava()) {
      // The next fetch goes only with the last poll of this response.
      double processing =
          pollNanos * flow.records / all.records * Math.max(0, 1 - recordsPerPoll / perResponse);
      nanos += Math.max(processing, fetchingNanos(flow));
    } else {
      nanos += fetchingNanos(flow);
      double queue =
          Math.min(
              (double) settings.number(Setting.QUEUED_MIN_MESSAGES),
              settings.number(Setting.QUEUED_MAX_KBYTES) * 1024 / costs.recordBytes);
      if (pollNanos > nanos || perResponse * reading.byBroker().size() >= queue) {
        // If what gathers while it starts fills its queue, it backs off and never catches up.
        double behind =
            Math.min(
                (double) settings.nanos(Setting.FETCH_QUEUE_BACKOFF_MS),
                machine.get(GroupCost.CONSUMER_START));
        nanos =
            Math.max(
                nanos,
                all.records * behind / Math.max(queue, perResponse * reading.byBroker().size()));
      }
    }
    double link = cluster.sharedHost() ? 0 : all.bytes / machine.get(Machine.NETWORK);
    return Math.max(link, nanos / SECOND);
  }
}
