package org.partisim.model.broker;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.partisim.model.infra.Host;
import org.partisim.model.probe.ResourceProbe;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.storage.OldData;
import org.partisim.model.storage.PartitionLog;

/** All of a cluster's brokers. */
public final class Brokers {

  private final BrokerContext context;
  private final BrokerCosts costs;
  private final List<Broker> all = new ArrayList<>();
  private final BitSet active = new BitSet();

  private long chargedUntil;

  /** Starts the scenario's brokers, and lists them in the context. */
  public Brokers(BrokerContext context) {
    this.context = context;
    costs = new BrokerCosts(context.cluster());

    double[] oldBytes = new double[context.cluster().brokers()];
    double[] oldRates = new double[oldBytes.length];
    OldData old = context.oldData();
    if (old.exists()) {
      context
          .history()
          .forEachInitialReplica(
              (partition, broker, leader) -> {
                long bytes = old.bytes(partition);
                oldBytes[broker] += (double) bytes;
                oldRates[broker] += bytes == 0 ? 0 : old.bytesPerSecond(partition);
              });
    }
    for (int id = 0; id < oldBytes.length; id++) {
      create(oldBytes[id], oldRates[id]);
    }
    Broker[] brokers = all.toArray(Broker[]::new);
    context
        .history()
        .forEachInitialReplica(
            (partition, broker, leader) -> {
              brokers[broker].replicas.count++;
              if (broker != leader) {
                brokers[broker].fetchers.count(leader, partition, 1);
              }
            });
  }

  private Broker create(double oldBytes, double oldBytesPerSecond) {
    Broker broker = new Broker(context, this, all.size(), costs, oldBytes, oldBytesPerSecond);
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
    Broker broker = create(0, 0);
    broker.node().kill();
    return broker;
  }

  public List<Broker> all() {
    return all;
  }

  /** Whether a partition's replicas are lasting objects; see {@link ReplicaManager}. */
  boolean isActive(int partition) {
    return active.get(partition) || !context.history().isInitial(partition);
  }

  /** Makes lasting objects of a dormant partition's replicas. Returns false if it was active. */
  boolean activate(int partition) {
    if (isActive(partition)) {
      return false;
    }
    active.set(partition);
    PartitionLog log = context.oldData().logOf(partition);
    List<Replica> replicas = new ArrayList<>();
    for (int id : requireNonNull(context.history().stateAt(partition, 0)).replicas()) {
      replicas.add(all.get(id).replicas.activate(partition, log));
    }
    for (Replica replica : replicas) {
      if (replica.following) {
        replica.broker.fetchers.adopt(replica);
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
