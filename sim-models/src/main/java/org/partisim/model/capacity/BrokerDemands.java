package org.partisim.model.capacity;

import static org.partisim.core.Time.SECOND;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.partisim.model.broker.BrokerCosts;
import org.partisim.model.infra.Socket;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/** Works out what the traffic asks of each broker's hardware, threads and replica fetchers. */
final class BrokerDemands {
  /** A write that waits for the ISR takes one fetch to be copied, and the next to be committed. */
  private static final int FETCHES_PER_COMMIT = 2;

  /** What one broker has to do each second. */
  private static final class Work {
    final Throughput written = new Throughput();
    final Throughput sent = new Throughput();
    double networkNanos;
    double ioNanos;
    double followingNanos;
    double blockedNanos;

    /** For the log cleaner and uploads. */
    double choreNanos;

    double cleanedBytes;

    /** The produce requests, and the fetches that the busiest connection's pace allows a reader. */
    double requests;

    double pace;

    int connections;

    /** For its slowest follower: one fetch without data, and the time spent on data. */
    double fetchNanos;

    double copyingNanos;
  }

  private final Situation situation;
  private final ClusterSpec cluster;
  private final Settings settings;
  private final Hardware machine;
  private final BrokerCosts costs;
  private final List<Work> brokers;
  private final List<Demand> fetchers = new ArrayList<>();

  BrokerDemands(Situation situation, Flows flows, BrokerCosts costs) {
    this.situation = situation;
    this.costs = costs;
    cluster = situation.scenario().cluster();
    settings = cluster.settings();
    machine = RentedDisk.fastest(cluster.hardware());
    brokers = Stream.generate(Work::new).limit(situation.brokers()).toList();
    flows.produced.forEach(
        (sending, byLeader) ->
            byLeader.forEach((leader, flow) -> produce(sending, brokers.get(leader), flow)));
    for (int follower = 0; follower < situation.brokers(); follower++) {
      for (Map.Entry<Integer, Throughput> from : flows.copied.get(follower).entrySet()) {
        follow(follower, from.getKey(), from.getValue());
      }
    }
  }

  private void produce(Sending sending, Work leader, Throughput flow) {
    double requests = sending.requests(flow);
    leader.written.addLoad(flow, 1);
    leader.networkNanos += readNanos(requests, sending.sentBytes(flow));
    leader.ioNanos += appendNanos(sending, flow);
    leader.blockedNanos += syncNanos(flow);
    leader.requests += requests;
    leader.connections += sending.load.producer().count();
    leader.pace =
        Math.max(
            leader.pace,
            requests
                / sending.load.producer().count()
                * (sending.waitsForFollowers() ? FETCHES_PER_COMMIT : 1));
  }

  private double readNanos(double requests, double bytes) {
    return requests * (2 * costs.socketMessage + costs.networkRequest) + bytes * costs.socketByte;
  }

  private double appendNanos(Sending sending, Throughput flow) {
    double requests = sending.requests(flow);
    double waiting =
        sending.waitsForFollowers()
            ? costs.produceParkPartition + flow.batches / requests * costs.produceCheckPartition
            : 0;
    return requests * costs.produceRequest
        + flow.batches
            * (costs.appendBatch + sending.batching.brokerCodecs(machine).batchNanos() + waiting)
        + flow.lockedNanos;
  }

  private double syncNanos(Throughput flow) {
    return flow.syncs * machine.get(Machine.FSYNC);
  }

  /** The time for which a producer's requests hold their connections, apart from replication. */
  double serviceNanos(Sending sending, Throughput flow) {
    double requests = sending.requests(flow);
    return readNanos(requests, sending.sentBytes(flow))
        + appendNanos(sending, flow)
        + syncNanos(flow)
        + 2 * requests * costs.handoff;
  }

  /**
   * The fetches that a reader makes of a busy broker. One that keeps up fetches as often as there
   * is news, and every request waits in the same queues, so it goes at the producers' pace.
   */
  private double fetches(int broker, Throughput flow, double fewest) {
    return Math.max(fewest, Math.min(brokers.get(broker).pace, FETCHES_PER_COMMIT * flow.batches));
  }

  /** The broker's time for a fetch of a session of some size, apart from its data. */
  double roundNanos(double sessionSize) {
    return costs.emptyRounds(1, 0)
        + 2 * costs.handoff
        + sessionSize
            * (costs.fetchScanPartition
                + costs.fetchParkPartition
                + costs.fetchCheckPartition
                + costs.fetchRereadPartition);
  }

  /** Its time for the data of so many fetches. */
  double dataNanos(Throughput flow, double fetches) {
    return flow.partitionsFetched(fetches) * (costs.fetchDataPartition + costs.sendfilePartition)
        + flow.bytes * costs.sendByte;
  }

  /** Adds a reader of a broker, which needs at least so many fetches. */
  void serve(int broker, Throughput flow, double sessionSize, double fewestFetches) {
    Work work = brokers.get(broker);
    double fetches = fetches(broker, flow, fewestFetches);
    double network =
        readNanos(fetches, 0)
            + flow.partitionsFetched(fetches) * costs.sendfilePartition
            + flow.bytes * costs.sendByte;
    work.sent.addLoad(flow, 1);
    work.connections++;
    work.networkNanos += network;
    work.ioNanos +=
        fetches * (roundNanos(sessionSize) - 2 * costs.handoff)
            + dataNanos(flow, fetches)
            - network;
  }

  void addChores(int broker, StorageDemands.Chores chores) {
    Work work = brokers.get(broker);
    work.cleanedBytes += chores.cleanerWrittenBytes;
    work.sent.bytes += chores.uploadedBytes;
    work.choreNanos += chores.cleanerNanos + chores.uploadedBytes * costs.sendByte;
  }

  private static Throughput toDisk(Work work) {
    Throughput all = work.written.part(1);
    all.bytes += work.cleanedBytes;
    return all;
  }

  private void follow(int follower, int leader, Throughput flow) {
    int threads = (int) Math.min(flow.partitions, settings.integer(Setting.NUM_REPLICA_FETCHERS));
    double sessionSize = Math.max(flow.partitions, situation.replicasPerPair()) / threads;
    double ownRound =
        2 * costs.socketMessage + costs.followerRequest + sessionSize * costs.followerScanPartition;
    Throughput each = flow.part(1.0 / threads);
    double fetches = fetches(leader, each, fewestByFollower(each));
    for (int thread = 0; thread < threads; thread++) {
      serve(leader, each, sessionSize, fewestByFollower(each));
    }
    brokers.get(follower).written.addLoad(flow, 1);
    brokers.get(follower).followingNanos +=
        threads * (fetches * ownRound + copyNanos(each, fetches));

    Throughput busiest =
        flow.part(
            Math.max(
                Math.ceil(flow.partitions / threads) / flow.partitions,
                flow.hottestBytes / flow.bytes));
    Socket.Buffers buffers =
        Socket.Buffers.of(
            machine,
            settings.number(Setting.SOCKET_SEND_BUFFER_BYTES),
            machine,
            settings.number(Setting.REPLICA_SOCKET_RECEIVE_BUFFER_BYTES));
    Leg leg =
        Leg.of(cluster, machine, cluster.zoneOf(follower) != cluster.zoneOf(leader), 0, buffers);
    double round = leg.roundTripNanos() + roundNanos(sessionSize) + ownRound;
    double fewest = fewestByFollower(busiest);
    DoubleUnaryOperator moving =
        count ->
            dataNanos(busiest, count)
                + busiest.bytes * leg.byteNanos()
                + copyNanos(busiest, count)
                + syncNanos(busiest) * busiest.partitionsFetched(count) / busiest.batches;
    fetchers.add(
        Demand.ofTime(
            new ResourceId(ResourceKind.REPLICA_FETCHER, "", name(follower), name(leader)),
            fewest * round + moving.applyAsDouble(fewest)));
    Work led = brokers.get(leader);
    led.fetchNanos = Math.max(led.fetchNanos, round);
    led.copyingNanos = Math.max(led.copyingNanos, moving.applyAsDouble(fetches));
  }

  private double fewestByFollower(Throughput flow) {
    return flow.fewestFetches(
        settings.number(Setting.REPLICA_FETCH_MAX_BYTES),
        settings.number(Setting.REPLICA_FETCH_RESPONSE_MAX_BYTES));
  }

  private double copyNanos(Throughput flow, double fetches) {
    return flow.partitionsFetched(fetches) * costs.followerAppend + flow.bytes * costs.followerByte;
  }

  static String name(int broker) {
    return "broker-" + (broker + 1);
  }

  /**
   * The time for which one connection's requests wait for a leader's followers. When other
   * producers keep the fetchers busy, a request first waits for the fetch that is under way.
   */
  double commitNanos(int leader, double requests) {
    Work work = brokers.get(leader);
    double rounds = FETCHES_PER_COMMIT - Math.min(1, requests / work.requests);
    return requests * work.fetchNanos * rounds
        + work.copyingNanos * Math.min(1, requests * FETCHES_PER_COMMIT / work.pace);
  }

  /** How busy a broker is with other traffic than this, for which that then has to queue. */
  double busyWithOthers(int broker, double bytes) {
    Work work = brokers.get(broker);
    double link =
        cluster.sharedHost()
            ? 0
            : Math.max(work.written.bytes, work.sent.bytes) / machine.get(Machine.NETWORK);
    double busiest =
        Math.max(link, Math.max(cpuNanos(work) / coresNanos(), networkThreadLoad(work)));
    return busiest * (1 - Math.min(1, bytes / work.written.bytes));
  }

  private static double cpuNanos(Work work) {
    return work.networkNanos + work.ioNanos + work.followingNanos + work.choreNanos;
  }

  /** What the cores can do each second beyond what idle brokers use. */
  private double coresNanos() {
    double all = machine.get(Machine.CORES) * SECOND;
    return Math.max(
        all / 100, all - costs.brokerSecond * (cluster.sharedHost() ? brokers.size() : 1));
  }

  private double networkThreadLoad(Work work) {
    int listeners = settings.text(Setting.INTER_BROKER_LISTENER_NAME).isEmpty() ? 1 : 2;
    return work.networkNanos
        / SECOND
        / Ints.constrainToRange(
            work.connections, 1, listeners * settings.integer(Setting.NUM_NETWORK_THREADS));
  }

  /** Call it once all readers are known. {@code clientNanos} matters on a shared machine. */
  List<Demand> demands(double clientNanos) {
    List<Demand> demands = new ArrayList<>();
    addBytes(
        demands, ResourceKind.BROKER_DISK, BrokerDemands::toDisk, machine.get(Machine.DISK_WRITE));
    if (cluster.sharedHost()) {
      double nanos = clientNanos + brokers.stream().mapToDouble(BrokerDemands::cpuNanos).sum();
      demands.add(
          Demand.estimate(ResourceId.ofServer(ResourceKind.BROKER_CPU, ""), nanos / coresNanos()));
    } else {
      addBytes(
          demands,
          ResourceKind.BROKER_NETWORK_IN,
          work -> work.written,
          machine.get(Machine.NETWORK));
      addBytes(
          demands,
          ResourceKind.BROKER_NETWORK_OUT,
          work -> work.sent,
          machine.get(Machine.NETWORK));
    }
    for (int broker = 0; broker < brokers.size(); broker++) {
      Work work = brokers.get(broker);
      String name = name(broker);
      demands.add(
          Demand.estimate(
              ResourceId.ofServer(ResourceKind.BROKER_CPU, name), cpuNanos(work) / coresNanos()));
      demands.add(
          Demand.estimate(
              ResourceId.ofServer(ResourceKind.NETWORK_THREADS, name), networkThreadLoad(work)));
      demands.add(
          Demand.ofTime(
              ResourceId.ofServer(ResourceKind.IO_THREADS, name),
              (work.ioNanos + work.blockedNanos) / settings.integer(Setting.NUM_IO_THREADS)));
      if (machine.get(Machine.FSYNC) > 0) {
        demands.add(
            Demand.estimate(
                ResourceId.ofServer(ResourceKind.BROKER_DISK, name),
                work.written.syncs / machine.get(Machine.DISK_IOPS)));
      }
    }
    demands.addAll(fetchers);
    return demands;
  }

  private void addBytes(
      List<Demand> demands,
      ResourceKind kind,
      Function<Work, Throughput> side,
      double bytesPerSecond) {
    List<Throughput> flows = Lists.transform(brokers, side::apply);
    Throughput all = new Throughput();
    flows.forEach(flow -> all.addLoad(flow, 1));
    if (cluster.sharedHost()) {
      demands.add(
          new Demand(
              ResourceId.ofServer(kind, ""),
              all.bytes / bytesPerSecond,
              all.leastBytes / bytesPerSecond));
      return;
    }
    double even =
        all.leastBytes / Math.max(1, flows.stream().filter(flow -> flow.bytes > 0).count());
    for (int broker = 0; broker < flows.size(); broker++) {
      Throughput flow = flows.get(broker);
      double least = flow.certainBytes(even);
      demands.add(
          new Demand(
              ResourceId.ofServer(kind, name(broker)),
              flow.bytes / bytesPerSecond,
              least / bytesPerSecond));
    }
  }
}
