package org.partisim.model.operations;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.NEVER;

import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.client.ClientContext;
import org.partisim.model.client.consumer.GroupContext;
import org.partisim.model.client.producer.ProducerEntry;
import org.partisim.model.coordinator.Coordinators;
import org.partisim.model.coordinator.group.GroupCoordinator;
import org.partisim.model.coordinator.share.ShareCoordinator;
import org.partisim.model.probe.ConsumerProbe;
import org.partisim.model.probe.Probes;
import org.partisim.model.protocol.ListOffsets;
import org.partisim.model.protocol.SharePort;
import org.partisim.model.spec.GroupConfig;
import org.partisim.model.spec.GroupSpec;

/** One consumer group: its coordinator and its processes. */
public final class Group {
  private final GroupContext context;
  private final GroupCoordinator coordinator;

  private final Deployment deployment;

  Group(
      ClientContext client,
      GroupSpec spec,
      Coordinators coordinators,
      Probes probes,
      @Nullable ProducerEntry output) {
    Subscription subscription = new Subscription(client.history(), spec.topics());
    coordinator = new GroupCoordinator(coordinators, spec, subscription);
    ConsumerProbe probe = probes.group(spec, subscription);
    SharePort share =
        spec.isShare()
            ? new ShareCoordinator(
                coordinators, GroupConfig.of(client.cluster(), spec), probe::partition)
            : null;
    context = GroupContext.of(client, spec, subscription, coordinator, probe, share, output);
    deployment = new Deployment(context, coordinator);
    startStable();
  }

  /**
   * Starts as if the newest member had joined last, which under a sticky assignor sets its share.
   */
  private void startStable() {
    GroupConfig settings = context.settings();
    List<Instance> byAge = Stream.generate(deployment::enlist).limit(spec().consumers()).toList();
    if (byAge.isEmpty()) {
      return;
    }
    Map<Instance, int[]> shares =
        assign(byAge, assign(byAge.subList(0, byAge.size() - 1), Map.of()));
    long sharedPhase = context.random().nextLong(settings.heartbeatNanos());
    for (Instance instance : byAge) {
      int[] share = requireNonNull(shares.get(instance));
      long phase =
          settings.classic() ? sharedPhase : context.random().nextLong(settings.heartbeatNanos());

      coordinator.admit(instance.memberId(), share);
      instance.launch().assume(share, instance.equals(byAge.get(0)), phase);
    }
  }

  private Map<Instance, int[]> assign(List<Instance> members, Map<Instance, int[]> before) {
    List<Instance> byId =
        members.stream().sorted(Comparator.comparingLong(Instance::memberId)).toList();
    List<int[]> claims =
        byId.stream().map(member -> before.getOrDefault(member, Subscription.NO_SLOTS)).toList();
    Map<Instance, int[]> shares = new LinkedHashMap<>();
    if (!byId.isEmpty()) {
      Iterator<int[]> assigned = subscription().assign(context.settings(), claims).iterator();
      byId.forEach(member -> shares.put(member, assigned.next()));
    }
    return shares;
  }

  public GroupSpec spec() {
    return context.spec();
  }

  public Subscription subscription() {
    return context.subscription();
  }

  public Deployment deployment() {
    return deployment;
  }

  /**
   * Where a new owner would start, or in a share group the oldest record that is not acknowledged.
   */
  public long committed(int slot) {
    SharePort share = context.share();
    return share == null
        ? coordinator.committed(slot)
        : share.partition(subscription().partition(slot)).startOffset();
  }

  /** By slot, the next offset that its owner will poll, or the committed one if it has none. */
  public long[] positions() {
    long[] positions =
        IntStream.range(0, subscription().size()).mapToLong(this::committed).toArray();
    if (spec().isShare()) {
      return positions;
    }
    deployment
        .processes()
        .forEach(
            process ->
                process.forEachPosition(
                    (partition, offset) -> positions[subscription().slot(partition)] = offset));
    return positions;
  }

  /** Sends the group back by a time, or with 0 to the oldest records. */
  void replay(long byNanos) {
    checkArgument(!spec().isShare(), "a share group can't be sent back while it has members");
    ClientContext client = context.client();
    long since = byNanos == 0 ? -NEVER : client.now() - byNanos;
    long[] offsets = positions();
    for (int slot = 0; slot < offsets.length; slot++) {
      int partition = subscription().partition(slot);
      offsets[slot] =
          Math.min(
              offsets[slot],
              ListOffsets.since(client.history(), client.brokers(), partition, since));

      context.probe().partition(partition).onReplay(offsets[slot]);
    }
    coordinator.rewind(offsets, client.now());
    deployment.processes().forEach(process -> process.seek(offsets));
  }

  /** Whether every member has its assignment, and the coordinator has nothing more to tell. */
  public boolean isSettled() {
    return deployment.isSteady() && coordinator.isSettledWith(deployment.size());
  }
}
