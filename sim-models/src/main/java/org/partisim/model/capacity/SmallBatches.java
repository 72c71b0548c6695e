package org.partisim.model.capacity;

import java.util.List;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.partisim.model.client.ClientSettings;
import org.partisim.model.infra.Socket;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.ProducerConfig;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.workload.Batching;
import org.partisim.model.workload.Load;
import org.partisim.model.workload.Workload;

/**
 * Works out demand where full batches are out of reach.
 *
 * <p>Batches grow only when something holds their producer back, and two kinds of producer have to
 * be carried in the batches that their linger gives them:
 *
 * <ul>
 *   <li>librdkafka sets no practical limit on its requests in flight, so it is held back only once
 *       its sockets are full. For a process that sends little to each broker, those hold many
 *       seconds of traffic.
 *   <li>A producer that does not wait for the followers never notices that a disk or an outgoing
 *       link is full, and small batches compress badly.
 * </ul>
 *
 * <p>Demand is then not proportional to the load. So this finds the load at which some resource
 * gives out, and states each demand as a share of that. The search does not depend on the present
 * load, so headroom still only falls as the load rises.
 */
final class SmallBatches {
  /** A standing queue that is longer than this is no way to carry a load. */
  private static final double LONGEST_QUEUE_SECONDS = 1;

  /** With so few requests in flight, batches grow long before a socket is full. */
  private static final int FEW_IN_FLIGHT = 100;

  /** The limit is found to within this share of the tightest resource's capacity. */
  private static final double TOLERANCE = 0.01;

  private static final int MOST_STEPS = 12;

  /** Small batches matter if they take this many times the bytes of full ones. */
  private static final double BULKIER = 1.03;

  /**
   * The producer entries whose batches hold only what comes in their linger.
   *
   * @param inRequests for every resource
   * @param inBytes for the bytes that the brokers store and send
   */
  record Unhurried(Set<String> inRequests, Set<String> inBytes) {
    static final Unhurried NONE = new Unhurried(Set.of(), Set.of());
  }

  /** The demands at some multiple of the load. */
  private record Probe(double factor, List<Demand> demands) {
    double load() {
      return highest(demands);
    }
  }

  private SmallBatches() {}

  static List<Demand> demands(Situation situation, List<Load> loads) {
    List<Demand> inFullBatches = Demands.of(situation, loads, Unhurried.NONE);
    double factor = 1 / highest(inFullBatches);
    if (!Double.isFinite(factor)) {
      return inFullBatches;
    }
    List<Load> atCapacity = loads.stream().map(load -> load.times(factor)).toList();
    Unhurried unhurried =
        new Unhurried(
            names(atCapacity, load -> queueSeconds(situation, load) > LONGEST_QUEUE_SECONDS),
            names(atCapacity, load -> staysBulky(situation, load)));
    if (unhurried.equals(Unhurried.NONE)) {
      return inFullBatches;
    }
    Probe limit = limit(each -> probe(situation, loads, unhurried, each), factor);
    return limit.demands.stream()
        .map(
            demand ->
                new Demand(
                    demand.resource(), demand.load() / limit.factor, demand.least() / limit.factor))
        .toList();
  }

  private static Set<String> names(List<Load> loads, Predicate<Load> test) {
    return loads.stream()
        .filter(test)
        .map(load -> load.producer().name())
        .collect(Collectors.toSet());
  }

  private static boolean staysBulky(Situation situation, Load load) {
    Workload workload = situation.layout().workload();
    Batching batching = workload.batching(load.producer());
    return workload.config(load.producer()).acks() != ProducerConfig.ALL
        && load.recordsPerSecond() > 0
        && batching.storedRecordBytes(load.recordsPerSecond())
            > BULKIER * batching.storedRecordBytes(Double.POSITIVE_INFINITY);
  }

  /** The multiple of the load, up to {@code most}, at which the tightest resource is just full. */
  private static Probe limit(DoubleFunction<Probe> at, double most) {
    Probe over = at.apply(most);
    Probe under = null;
    Probe last = over;
    for (int step = 0;
        step < MOST_STEPS && over.load() > 1 && Math.abs(last.load() - 1) > TOLERANCE;
        step++) {
      // Demand grows about as a power of the load, which is taken to be a half until it is known.
      double power =
          under == null
              ? 0.5
              : StrictMath.log(over.load() / under.load())
                  / StrictMath.log(over.factor / under.factor);
      last = at.apply(over.factor / StrictMath.pow(over.load(), 1 / power));
      if (last.load() > 1) {
        over = last;
      } else {
        under = last;
      }
    }
    return last;
  }

  private static double highest(List<Demand> demands) {
    return demands.stream().mapToDouble(Demand::load).max().orElse(0);
  }

  private static Probe probe(
      Situation situation, List<Load> loads, Unhurried unhurried, double factor) {
    return new Probe(
        factor,
        Demands.of(situation, loads.stream().map(load -> load.times(factor)).toList(), unhurried));
  }

  /** How much of a producer's traffic queues before its batches grow. */
  private static double queueSeconds(Situation situation, Load load) {
    ProducerSpec spec = load.producer();
    ProducerConfig config = situation.layout().workload().config(spec);
    if (config.maxInFlight() <= FEW_IN_FLIGHT || load.recordsPerSecond() == 0) {
      return 0;
    }
    ClusterSpec cluster = situation.scenario().cluster();
    Socket.Buffers buffers =
        ClientSettings.socket(cluster, config.settings(), spec.hardware(), 0).requests();
    long connections =
        Math.min(
            situation.brokers() - situation.down().cardinality(),
            (long) load.topic().count() * load.topic().partitions());
    double inSockets =
        (double) connections
            * (buffers.sendBytes() + buffers.receiveBytes())
            / situation
                .layout()
                .workload()
                .batching(spec)
                .storedRecordBytes(load.recordsPerSecond());
    return spec.count() * Math.min(inSockets, spec.concurrency()) / load.recordsPerSecond();
  }
}
