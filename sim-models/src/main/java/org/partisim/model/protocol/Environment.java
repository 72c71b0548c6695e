package org.partisim.model.protocol;

import java.util.List;
import org.partisim.core.Simulation;
import org.partisim.model.measure.Meters;
import org.partisim.model.metadata.History;
import org.partisim.model.network.Network;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Scenario;

/**
 * What every role is built with.
 *
 * @param brokers by id; it grows when one is added. A role sends a broker requests, and touches it
 *     directly only from inside its process.
 */
public record Environment(
    Scenario scenario,
    Simulation simulation,
    Network network,
    History history,
    List<BrokerProcess> brokers,
    Meters meters) {
  public long now() {
    return simulation.now();
  }

  public ClusterSpec cluster() {
    return scenario.cluster();
  }

  public boolean has(Feature feature) {
    return cluster().kafka().has(feature);
  }
}
