package org.partisim.model.coordinator.group;

import java.util.ArrayList;
import java.util.List;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.coordinator.CoordinatorContext;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.Topic;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.spec.GroupSpec;

/** Makes each group's coordinator, and moves it when its offsets partition changes leader. */
public final class GroupCoordinators {
  private final CoordinatorContext context;
  private final List<GroupCoordinator> coordinators = new ArrayList<>();
  private int brokersWatched;

  public GroupCoordinators(CoordinatorContext context) {
    this.context = context;
    watchNewBrokers();
    // An added broker can lead nothing before the metadata has changed.
    context.history().observe((before, after) -> watchNewBrokers());
  }

  public GroupCoordinator create(GroupSpec spec, Subscription subscription) {
    Topic offsets = context.history().family(History.OFFSETS_TOPIC).topics().get(0);
    int index = Math.abs(spec.name().hashCode() % offsets.partitionCount());
    GroupCoordinator coordinator =
        new GroupCoordinator(context, spec, subscription, offsets.partition(index));
    coordinators.add(coordinator);
    return coordinator;
  }

  private void watchNewBrokers() {
    while (brokersWatched < context.brokers().size()) {
      BrokerProcess broker = context.brokers().get(brokersWatched++);
      broker.node().onStop(() -> coordinators.forEach(coordinator -> coordinator.unload(broker)));
      broker.onOffsetsLeadership((partition, leads) -> onLeadership(broker, partition, leads));
    }
  }

  private void onLeadership(BrokerProcess broker, int partition, boolean leads) {
    for (GroupCoordinator coordinator : coordinators) {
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
