package org.partisim.model.controller.common;

import java.util.ArrayList;
import java.util.List;
import org.partisim.core.resource.Worker;
import org.partisim.model.profile.ControlCost;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.spec.Setting;

/** The part of a broker that speaks to the controller, and takes it through start and shutdown. */
public abstract class BrokerAgent extends Server {
  protected final BrokerProcess broker;
  protected final Worker thread;
  private final List<Runnable> awaitingExit = new ArrayList<>();
  private final List<Runnable> awaitingService = new ArrayList<>();
  private boolean serving;
  private boolean stopping;
  private boolean closing;
  private boolean closedCleanly;

  protected BrokerAgent(ControllerContext context, BrokerProcess broker) {
    super(context, broker.node());
    this.broker = broker;
    thread = node().newWorker();
    serving = node().isRunning();
    closedCleanly = !serving;
    node().onStop(this::onExit);
  }

  private void onExit() {
    serving = false;
    stopping = false;
    closing = false;
    release(awaitingExit);
  }

  public final int id() {
    return broker.id();
  }

  /** Whether it has finished starting and answers clients. */
  public final boolean isServing() {
    return serving;
  }

  /** Whether it is serving, and is not stopping, cut off or suspended. */
  public final boolean isHealthy() {
    return serving && !stopping && !node().isIsolated() && !node().isSuspended();
  }

  public final boolean isStopping() {
    return stopping;
  }

  /** Whether its logs were closed when it last ran, and have not been opened since. */
  protected final boolean wasClosedCleanly() {
    return closedCleanly;
  }

  protected final void loadLogs(Runnable done) {
    closedCleanly = false;
    broker.loadLogs(done);
  }

  protected final void startServing() {
    serving = true;
    node().listen();
    release(awaitingService);
  }

  /** Runs an action when it has next finished starting. */
  public final void whenServing(Runnable action) {
    awaitingService.add(action);
  }

  /** Runs actions as events of their own, once every part of the process has seen the change. */
  private void release(List<Runnable> actions) {
    actions.forEach(action -> context.simulation().after(0, action));
    actions.clear();
  }

  /** Gives clients the metadata at a position from now on. */
  protected final void serve(int position) {
    if (position > broker.servedPosition()) {
      broker.serve(position);
    }
    context.causes().served();
  }

  /** Runs an action when the process has next ended. */
  public final void whenStopped(Runnable action) {
    awaitingExit.add(action);
  }

  @Override
  public final void shutDown(Runnable done) {
    whenStopped(done);
    if (!serving) {
      node().kill();
    } else if (!stopping) {
      stopping = true;
      thread.submit(
          nanos(ControlCost.SHUTDOWN_START),
          context.settings().flag(Setting.CONTROLLED_SHUTDOWN) ? this::handOver : this::exit);
    }
  }

  /** Asks the controller to move its partitions away, and then calls {@link #exit}. */
  protected abstract void handOver();

  /** Closes the logs and ends the process. */
  protected final void exit() {
    if (!closing) {
      closing = true;
      broker.closeLogs(
          () -> {
            closedCleanly = true;
            beforeExit();
            node().kill();
          });
    }
  }

  /** The last step of an orderly shutdown. */
  protected void beforeExit() {}
}
