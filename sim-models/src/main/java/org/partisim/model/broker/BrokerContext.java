package org.partisim.model.broker;

import java.util.List;
import org.partisim.core.Simulation;
import org.partisim.model.infra.Network;
import org.partisim.model.metadata.History;
import org.partisim.model.probe.ReplicaProbe;
import org.partisim.model.probe.ResourceProbe;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Feature;
import org.partisim.model.storage.OldData;

/**
 * What the brokers of a cluster share.
 *
 * @param processes the brokers by id, as other roles see them; it grows when one is added
 */
public record BrokerContext(
    Simulation simulation,
    Network network,
    History history,
    OldData oldData,
    ClusterSpec cluster,
    List<BrokerProcess> processes,
    ResourceProbe resources,
    ReplicaProbe probe) {

  long now() {
    return simulation.now();
  }

  boolean has(Feature feature) {
    return cluster.kafka().has(feature);
  }
}
