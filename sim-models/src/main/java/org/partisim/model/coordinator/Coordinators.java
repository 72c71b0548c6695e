package org.partisim.model.coordinator;

import java.util.ArrayList;
import java.util.List;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.Topic;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.Environment;
import org.partisim.model.spec.GroupSpec;

/** Makes each group's coordinator, and moves it when its offsets partition changes leader. */
public final class Coordinators {
  private final Environment env;
  private final List<Coordinator> coordinators = new ArrayList<>();
  private int brokersWatched;

  public Coordinators(Environment env) {
    this.env = env;
    watchNewBrokers();
    // An added broker can lead nothing before the metadata has changed.
    env.history().observe(change -> watchNewBrokers());
  }

  public Coordinator create(GroupSpec spec, Subscription subscription) {
    Topic offsets = env.history().family(History.OFFSETS_TOPIC).topics().get(0);
    int index = Math.abs(spec.name().hashCode() % offsets.partitionCount());
    Coordinator coordinator = new Coordinator(env, spec, subscription, offsets.partition(index));
    coordinators.add(coordinator);
    return coordinator;
  }

  private void watchNewBrokers() {
    while (brokersWatched < env.brokers().size()) {
      BrokerProcess broker = env.brokers().get(brokersWatched++);
      broker.node().onStop(() -> coordinators.forEach(coordinator -> coordinator.unload(broker)));
      broker.onOffsetsLeadership((partition, leads) -> onLeadership(broker, partition, leads));
    }
  }

  private void onLeadership(BrokerProcess broker, int partition, boolean leads) {
    for (Coordinator coordinator : coordinators) {
      if (coordinator.offsetsPartition() != partition) {
        continue;
      }
      if (leads) {
        coordinator.load(broker);
      } else {
        coordinator.unload(broker);
      }
    }
  }
}
