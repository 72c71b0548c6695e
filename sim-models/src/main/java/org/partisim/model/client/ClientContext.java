package org.partisim.model.client;

import java.util.List;
import org.partisim.core.Simulation;
import org.partisim.model.infra.Network;
import org.partisim.model.metadata.History;
import org.partisim.model.probe.ResourceProbe;
import org.partisim.model.profile.Hardware;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.TransactionPort;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.workload.Workload;

/**
 * What the clients of a cluster share.
 *
 * @param brokers by id; a client only sends them requests
 * @param resolutionNanos the least time between one client's requests to one broker
 */
public record ClientContext(
    Simulation simulation,
    Network network,
    History history,
    ClusterSpec cluster,
    List<BrokerProcess> brokers,
    Workload workload,
    long resolutionNanos,
    ResourceProbe resources,
    TransactionPort.Factory transactions) {

  /** The machine that a client runs on, given the one that its entry names. */
  public Hardware machine(Hardware own) {
    return cluster.sharedHost() ? cluster.hardware() : own;
  }

  public long now() {
    return simulation.now();
  }
}
