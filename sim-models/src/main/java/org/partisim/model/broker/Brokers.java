package org.partisim.model.broker;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.partisim.model.infra.Host;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.probe.ResourceProbe;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.Feature;

/** All of a cluster's brokers. */
public final class Brokers {
  final boolean fetchSessions;

  private final BrokerContext context;
  private final BrokerCosts costs;
  private final List<Broker> all = new ArrayList<>();
  private final BitSet materialised = new BitSet();

  private long chargedUntil;

  /** Starts the scenario's brokers, and lists them in the context. */
  public Brokers(BrokerContext context) {
    this.context = context;
    costs = new BrokerCosts(context.cluster());
    fetchSessions = context.has(Feature.FETCH_SESSIONS);

    for (int id = 0; id < context.cluster().brokers(); id++) {
      create();
    }
    Broker[] brokers = all.toArray(Broker[]::new);
    context
        .history()
        .forEachInitialReplica(
            (partition, broker, leader) -> {
              brokers[broker].replicaCount++;
              if (broker != leader) {
                brokers[broker].fetchers.count(leader, 1);
              }
            });
  }

  private Broker create() {
    Broker broker = new Broker(context, this, all.size(), costs);
    all.add(broker);
    context.processes().add(broker);
    Host host = broker.node().host();
    String name = context.cluster().sharedHost() ? "" : broker.node().name();
    ResourceProbe resources = context.resources();
    resources.watch(ResourceId.ofServer(ResourceKind.BROKER_CPU, name), host.cores());
    resources.watch(ResourceId.ofServer(ResourceKind.BROKER_NETWORK_IN, name), host.in());
    resources.watch(ResourceId.ofServer(ResourceKind.BROKER_NETWORK_OUT, name), host.out());
    resources.watch(ResourceId.ofServer(ResourceKind.BROKER_DISK, name), host.disk());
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
    PartitionState first =
        materialised.get(partition) ? null : context.history().stateAt(partition, 0);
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

  /** Counts the CPU of the work that has no events, up to now. */
  public void catchUp() {
    long elapsed = context.now() - chargedUntil;
    chargedUntil = context.now();
    all.forEach(broker -> broker.chargeIdleWork(elapsed));
    all.forEach(Broker::markIdleWork);
  }
}
