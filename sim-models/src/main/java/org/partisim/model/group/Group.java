package org.partisim.model.group;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.consumer.GroupContext;
import org.partisim.model.coordinator.Coordinator;
import org.partisim.model.coordinator.Coordinators;
import org.partisim.model.fetch.Frontier;
import org.partisim.model.measure.Effect;
import org.partisim.model.measure.Findings;
import org.partisim.model.protocol.Environment;
import org.partisim.model.protocol.GroupSettings;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;

/** One consumer group: its coordinator, its processes, and the instruments on them. */
public final class Group {
  private final GroupContext context;
  private final Coordinator coordinator;
  private final Ownership ownership;
  private final Fleet fleet;
  private final Lag lag;
  private final List<Rebalance> unsettled = new ArrayList<>();
  private boolean foundEmpty;

  Group(Environment env, GroupSpec spec, Coordinators coordinators) {
    Subscription subscription = new Subscription(env.history(), spec.topics());
    coordinator = coordinators.create(spec, subscription);
    context =
        new GroupContext(
            env,
            GroupSettings.of(env.cluster(), spec),
            subscription,
            coordinator,
            new Frontier(env, spec),
            env.simulation().random("group " + spec.name()));
    ownership = new Ownership(context, coordinator);
    fleet = new Fleet(context, ownership);
    lag = new Lag(context, fleet);
    startStable();
  }

  /**
   * Starts as if the newest member had joined last, which under a sticky assignor sets its share.
   */
  private void startStable() {
    GroupSettings settings = context.settings();
    List<Instance> byAge = Stream.generate(fleet::enlist).limit(spec().consumers()).toList();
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
      Iterator<int[]> assigned =
          subscription()
              .assign(context.settings().assignor(), subscription().size(), claims)
              .iterator();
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

  public Fleet fleet() {
    return fleet;
  }

  public long committed(int slot) {
    return coordinator.committed(slot);
  }

  public long polled(int slot) {
    return frontier().polled(subscription().partition(slot));
  }

  Frontier frontier() {
    return context.frontier();
  }

  Lag lag() {
    return lag;
  }

  void onPartitionAdded() {
    ownership.grow();
  }

  Effect handle(EventSpec event) {
    Rebalance rebalance = watch(() -> true);
    foundEmpty |= fleet.size() == 0 && event.action() != EventSpec.Action.ADD_CONSUMER;
    switch (event.action()) {
      case ADD_CONSUMER -> fleet.resize(fleet.size() + 1, 0);
      case STOP_CONSUMER -> fleet.resize(Math.max(0, fleet.size() - 1), 0);
      case KILL_CONSUMER -> fleet.killNewest();
      default -> fleet.restartInTurn(event.amount());
    }
    return () -> Rebalance.metrics(List.of(rebalance));
  }

  /** Measures from now until the cause is complete and the group has settled. */
  Rebalance watch(BooleanSupplier causeComplete) {
    // What has settled since it was last looked at is not charged for this event too.
    unsettled.removeIf(Rebalance::look);
    Rebalance rebalance =
        new Rebalance(
            context.simulation(), ownership, () -> causeComplete.getAsBoolean() && isSettled());
    unsettled.add(rebalance);
    return rebalance;
  }

  private boolean isSettled() {
    return ownership.isComplete() && fleet.isSteady() && coordinator.isSettledWith(fleet.size());
  }

  void finish(Findings findings) {
    frontier().finish(findings);
    lag.finish(findings);
    fleet.finish(findings);
    long idle = fleet.processes().filter(process -> process.partitionsOwned() == 0).count();
    if (idle > 0 && isSettled()) {
      findings.notice(
          "Group %s ends with %d of its %d consumers idle: %s."
              .formatted(
                  spec().name(),
                  idle,
                  fleet.size(),
                  fleet.size() > subscription().size()
                      ? "it has more consumers than partitions"
                      : "its assignor gives them nothing, where round-robin or a sticky one would"));
    }
    if (foundEmpty) {
      findings.notice(
          "An event found group " + spec().name() + " without consumers, and did nothing.");
    }
  }
}
