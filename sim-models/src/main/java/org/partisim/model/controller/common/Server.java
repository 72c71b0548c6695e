package org.partisim.model.controller.common;

import org.partisim.model.infra.Node;
import org.partisim.model.profile.ControlCost;
import org.partisim.model.profile.Warmth;

/** A broker, controller or ZooKeeper server, with what an operator or a fault can do to it. */
public abstract class Server {
  protected final ControllerContext context;
  private final Node node;
  private final Warmth warmth;
  private final long messageNanos;

  protected Server(ControllerContext context, Node node) {
    this.context = context;
    this.node = node;
    warmth = new Warmth(node.host().hardware());
    messageNanos = (long) node.host().hardware().cpuNanos(ControlCost.CONTROL_MESSAGE);
    node.onStop(warmth::reset);
  }

  public final Node node() {
    return node;
  }

  /** The CPU time for a step done for each of {@code count} partitions. */
  public final long nanos(ControlCost cost, long count) {
    return warmth.nanos(cost, count);
  }

  /** The CPU time for a step done once. */
  public final long nanos(ControlCost cost) {
    return (long) node.host().hardware().cpuNanos(cost);
  }

  /** Counts the CPU of a heartbeat, ping or fetch, which is too little to delay anything. */
  public final void chargeMessage() {
    node.cpu().charge(messageNanos);
  }

  /** Starts the stopped process. */
  public final void start() {
    node.start();
    // Booting takes seconds, and nothing waits for it in short steps, so it needs no time slices.
    node.cpu().charge(nanos(ControlCost.PROCESS_START));
    node.after(nanos(ControlCost.PROCESS_START), this::onBooted);
  }

  /** The JVM is up, with nothing in memory. */
  protected abstract void onBooted();

  /** Stops in good order; {@code done} runs when the process has ended, however it ends. */
  public void shutDown(Runnable done) {
    node.kill();
    done.run();
  }

  public final void isolate() {
    node.isolate();
    onReachChanged();
  }

  public final void heal() {
    node.heal();
    onReachChanged();
  }

  /** It has been cut off, or connected again. */
  protected void onReachChanged() {}
}
