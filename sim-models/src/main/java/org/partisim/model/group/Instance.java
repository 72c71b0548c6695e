package org.partisim.model.group;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Timer;
import org.partisim.model.consumer.ConsumerProcess;
import org.partisim.model.consumer.GroupContext;
import org.partisim.model.measure.Gauge;
import org.partisim.model.network.Node;
import org.partisim.model.spec.GroupSpec;

/** A numbered place in a group's deployment, which one process after another fills. */
final class Instance implements ConsumerProcess.Observer {
  private final GroupContext context;
  private final Ownership ownership;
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

  Instance(GroupContext context, Ownership ownership, int ordinal) {
    this.context = context;
    this.ownership = ownership;
    name = "consumer " + context.spec().name() + "-" + (ordinal + 1);
    zone = ordinal % context.env().cluster().zones();
    memberId = context.random().nextLong();
    context
        .env()
        .meters()
        .gauge(Gauge.Kind.CONSUMER, "the poll thread of " + name, remedy(context), this::busyNanos);
  }

  private static String remedy(GroupContext context) {
    GroupSpec spec = context.spec();
    int widestTopic =
        spec.topics().stream()
            .mapToInt(topic -> context.env().history().family(topic).spec().partitions())
            .max()
            .orElse(0);
    String spread = "more consumers, up to one per partition";
    if (spec.consumers() >= context.subscription().size()) {
      spread = "more partitions and consumers";
    } else if (spec.consumers() >= widestTopic
        && context.settings().assignor().name().equals("range")) {
      spread = "an assignor other than range, which gives further consumers nothing";
    }
    return spread
        + (spec.processingNanos() > 0 ? ", or quicker processing" : "")
        + (spec.commitEveryPoll()
            ? ", or fewer commits (commit: auto, or a larger max.poll.records)"
            : "");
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
    Node node = context.env().network().client(name, context.spec().hardware(), zone);
    ConsumerProcess launched = new ConsumerProcess(context, node, memberId, this);
    process = launched;
    startedAt = context.env().now();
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
    ownership.gain(consumer, memberId, slots);
  }

  @Override
  public void onReleased(int[] slots) {
    ownership.release(slots);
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
    return pastRunningNanos + (process == null ? 0 : context.env().now() - startedAt);
  }

  double busyNanos() {
    return pastBusyNanos + (process == null ? 0 : process.busyNanos());
  }
}
