package org.partisim.model.coordinator;

import java.util.List;
import org.partisim.core.Simulation;
import org.partisim.model.infra.Network;
import org.partisim.model.metadata.History;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.spec.ClusterSpec;

/**
 * What the coordinators of a cluster share.
 *
 * @param coarse whether the run has a resolution, and so cannot time a replicated write
 */
public record CoordinatorContext(
    Network network,
    History history,
    ClusterSpec cluster,
    List<BrokerProcess> brokers,
    boolean coarse) {

  public Simulation simulation() {
    return network.simulation();
  }

  public long now() {
    return simulation().now();
  }
}
