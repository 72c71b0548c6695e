package org.partisim.model.client.consumer;

import org.jspecify.annotations.Nullable;
import org.partisim.core.RandomStream;
import org.partisim.core.Simulation;
import org.partisim.core.Time;
import org.partisim.core.Timer;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.client.ClientContext;
import org.partisim.model.client.producer.ProducerEntry;
import org.partisim.model.infra.Node;
import org.partisim.model.probe.ConsumerProbe;
import org.partisim.model.profile.GroupCost;
import org.partisim.model.protocol.GroupPort;
import org.partisim.model.protocol.SharePort;
import org.partisim.model.spec.GroupConfig;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Setting;

/**
 * What the consumers of one group share.
 *
 * @param share null unless it is a share group
 * @param output the producers of its output, if it has one
 */
public record GroupContext(
    ClientContext client,
    GroupConfig settings,
    Subscription subscription,
    GroupPort coordinator,
    ConsumerProbe probe,
    RandomStream random,
    FetchCosts costs,
    @Nullable SharePort share,
    @Nullable ProducerEntry output) {
  public static GroupContext of(
      ClientContext client,
      GroupSpec spec,
      Subscription subscription,
      GroupPort coordinator,
      ConsumerProbe probe,
      @Nullable SharePort share,
      @Nullable ProducerEntry output) {
    return new GroupContext(
        client,
        GroupConfig.of(client.cluster(), spec),
        subscription,
        coordinator,
        probe,
        client.simulation().random("group " + spec.name()),
        new FetchCosts(client.cluster(), client.machine(spec.hardware()), client.workload(), spec),
        share,
        output);
  }

  public GroupSpec spec() {
    return settings.spec();
  }

  public Simulation simulation() {
    return client.simulation();
  }

  double cpuNanos(GroupCost cost) {
    return spec().hardware().cpuNanos(cost);
  }

  long retryBackoffNanos() {
    // A pause of nothing would retry for ever within one instant where round trips are free.
    return Math.max(Time.MILLISECOND, settings.consumer().nanos(Setting.RETRY_BACKOFF_MS));
  }

  /** A timer that is cancelled when a process ends. */
  Timer timer(Node node, Runnable action) {
    Timer timer = new Timer(action);
    node.onStop(() -> simulation().cancel(timer));
    return timer;
  }
}
