package org.partisim.model.operations;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Timer;
import org.partisim.model.client.consumer.ConsumerProcess;
import org.partisim.model.client.consumer.GroupContext;
import org.partisim.model.coordinator.group.GroupCoordinator;
import org.partisim.model.infra.Node;
import org.partisim.model.probe.ConsumerProbe;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;

/** A numbered place in a group's deployment, which one process after another fills. */
final class Instance implements ConsumerProcess.Observer {
  private final GroupContext context;
  private final GroupCoordinator coordinator;
  private final String name;
  private final int zone;
  private final Timer start = new Timer(() -> launch().start());
  private long memberId;
  private @Nullable ConsumerProcess process;
  private boolean wanted;
  private @Nullable Runnable onRestarted;
  private long pauseNanos;
  private boolean closing;
  private boolean overrun;
  private long startedAt;
  private double pastRunningNanos;
  private double pastBusyNanos;

  Instance(GroupContext context, GroupCoordinator coordinator, int ordinal) {
    this.context = context;
    this.coordinator = coordinator;
    name = "consumer " + context.spec().name() + "-" + (ordinal + 1);
    zone = ordinal % context.client().cluster().zones();
    memberId = context.random().nextLong();
    context
        .client()
        .resources()
        .watch(
            new ResourceId(ResourceKind.POLL_THREAD, context.spec().name(), name, ""),
            this::busyNanos);
  }

  /** The id that its next or first process joins with. Ids are random, and so is their order. */
  long memberId() {
    return memberId;
  }

  @Nullable ConsumerProcess process() {
    return process;
  }

  boolean isVacant() {
    return !wanted && process == null;
  }

  boolean isSteady() {
    return process == null ? !wanted : !closing && process.isSteady();
  }

  void enlist() {
    wanted = true;
  }

  void startAfter(long delayNanos) {
    context.simulation().after(delayNanos, start);
  }

  ConsumerProcess launch() {
    Node node = context.client().network().client(name, context.spec().hardware(), zone);
    ConsumerProcess launched = new ConsumerProcess(context, node, memberId, this);
    process = launched;
    startedAt = context.simulation().scenarioClock().now();
    node.onStop(this::onExit);
    return launched;
  }

  private void onExit() {
    pastRunningNanos = runningNanos();
    pastBusyNanos = busyNanos();
    process = null;
    closing = false;
    if (!context.spec().staticMembers()) {
      memberId = context.random().nextLong();
    }
    if (wanted) {
      startAfter(pauseNanos);
    }
  }

  /** Ends its process in the given way, for good. */
  void retire(Consumer<ConsumerProcess> ending) {
    wanted = false;
    context.simulation().cancel(start);
    if (process != null) {
      closing = true;
      ending.accept(process);
    }
    endRestart();
  }

  /** Stops its process and starts another after a pause. Returns false if it has none to stop. */
  boolean restart(long pauseNanos, Runnable done) {
    if (process == null || closing || onRestarted != null) {
      return false;
    }
    this.pauseNanos = pauseNanos;
    onRestarted = done;
    closing = true;
    process.stop();
    return true;
  }

  private void endRestart() {
    Runnable done = onRestarted;
    onRestarted = null;
    if (done != null) {
      done.run();
    }
  }

  @Override
  public void onGained(ConsumerProcess consumer, int[] slots) {
    context.probe().onGained(new Member(consumer, memberId, coordinator), slots);
  }

  @Override
  public void onReleased(int[] slots) {
    context.probe().onReleased(slots);
  }

  @Override
  public void onAssigned() {
    if (!closing) {
      endRestart();
    }
  }

  @Override
  public void onOverrun() {
    overrun = true;
  }

  boolean hasOverrun() {
    return overrun;
  }

  double runningNanos() {
    return pastRunningNanos
        + (process == null ? 0 : context.simulation().scenarioClock().now() - startedAt);
  }

  double busyNanos() {
    return pastBusyNanos + (process == null ? 0 : process.busyNanos());
  }

  /** One process as the instruments see it. */
  private record Member(
      ConsumerProcess process, @Override long identity, GroupCoordinator coordinator)
      implements ConsumerProbe.Member {
    @Override
    public String name() {
      return process.node().name();
    }

    @Override
    public boolean isCurrent() {
      return coordinator.isCurrent(process.memberId(), process.generation());
    }

    @Override
    public boolean owns(int slot) {
      return process.owns(slot);
    }
  }
}
