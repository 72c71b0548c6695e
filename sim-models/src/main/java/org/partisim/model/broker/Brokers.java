package org.partisim.model.broker;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.partisim.model.measure.Findings;
import org.partisim.model.measure.Gauge;
import org.partisim.model.measure.Meters;
import org.partisim.model.measure.Part;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.network.Host;
import org.partisim.model.protocol.Environment;
import org.partisim.model.result.TimeStep;
import org.partisim.model.spec.Feature;

/** All of a cluster's brokers, and the instruments that look across them. */
public final class Brokers implements Part {
  final boolean fetchSessions;
  final LogAudit audit;

  private final Environment env;
  private final BrokerCosts costs;
  private final List<Broker> all = new ArrayList<>();
  private final BitSet materialised = new BitSet();

  private long chargedUntil;

  /** Starts the scenario's brokers, and lists them in the environment. */
  public Brokers(Environment env) {
    this.env = env;
    costs = new BrokerCosts(env.cluster());
    fetchSessions = env.has(Feature.FETCH_SESSIONS);
    audit = new LogAudit(env, all);
    for (int id = 0; id < env.cluster().brokers(); id++) {
      create();
    }
    Broker[] brokers = all.toArray(Broker[]::new);
    env.history()
        .forEachInitialReplica(
            (partition, broker, leader) -> {
              brokers[broker].replicaCount++;
              if (broker != leader) {
                brokers[broker].fetchers.count(leader, 1);
              }
            });
  }

  private Broker create() {
    Broker broker = new Broker(env, this, all.size(), costs);
    all.add(broker);
    env.brokers().add(broker);
    Host host = broker.node().host();
    Meters meters = env.meters();
    String name = env.cluster().sharedHost() ? "the shared machine" : broker.node().name();
    meters.gauge(
        Gauge.Kind.BROKER_CPU,
        "the CPU of " + name,
        "more cores or brokers, or larger batches over fewer partitions",
        host.cores());
    meters.gauge(
        Gauge.Kind.BROKER_NETWORK,
        "the network into " + name,
        "a faster network, more brokers or compression",
        host.in());
    meters.gauge(
        Gauge.Kind.BROKER_NETWORK,
        "the network out of " + name,
        "a faster network, more brokers or compression",
        host.out());
    meters.gauge(
        Gauge.Kind.BROKER_DISK,
        "the disk of " + name,
        "a higher disk-write, more brokers or compression",
        host.disk());
    return broker;
  }

  /** One more broker, not yet started. */
  public Broker add() {
    Broker broker = create();
    broker.node().kill();
    return broker;
  }

  public List<Broker> all() {
    return all;
  }

  /**
   * Makes objects of an untouched partition's replicas, as they have been since the run began.
   * Returns false if there was nothing to make.
   */
  boolean materialise(int partition) {
    PartitionState first = materialised.get(partition) ? null : env.history().stateAt(partition, 0);
    if (first == null) {
      return false;
    }
    materialised.set(partition);
    for (int id : first.replicas()) {
      Broker broker = all.get(id);
      Replica replica = new Replica(broker, first);
      broker.replicas.put(partition, replica);
      if (broker.node().incarnation() > 0) {
        continue;
      }
      if (id == first.leader()) {
        replica.lead(first);
        for (Replica.Follower follower : replica.followers) {
          follower.offset = 0;
        }
      } else {
        replica.role = Replica.Role.FOLLOWER;
        broker.fetchers.adopt(replica);
      }
    }
    return true;
  }

  void onFirstAppend(Replica leader) {
    if (!leader.family.isInternal()) {
      audit.add(leader);
    }
  }

  @Override
  public void catchUp() {
    long elapsed = env.now() - chargedUntil;
    chargedUntil = env.now();
    all.forEach(broker -> broker.chargeIdleWork(elapsed));
    all.forEach(Broker::markIdleWork);
  }

  @Override
  public void sample(Map<TimeStep.Series, Double> step) {
    audit.sample();
  }

  @Override
  public void finish(Findings findings) {

    audit.finish(findings);
  }
}
