package org.partisim.model.controller.common;

import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.core.resource.Resource;
import org.partisim.core.resource.Worker;
import org.partisim.model.infra.Node;
import org.partisim.model.probe.Cause;
import org.partisim.model.result.ResourceKind;

/**
 * A controller's one event thread. An event holds it until done, also while waiting for ZooKeeper.
 */
public final class ControllerThread implements Resource {
  private record Task(Cause cause, Consumer<Runnable> body) {}

  private final ControllerContext context;
  private final Worker worker;
  private final ArrayDeque<Task> waiting = new ArrayDeque<>();
  private @Nullable Cause current;
  private long since;
  private long busyNanos;

  public ControllerThread(ControllerContext context, Node node) {
    this.context = context;
    worker = node.newWorker();
    node.onStop(this::clear);
    context.watch(ResourceKind.CONTROLLER_THREAD, node, this);
  }

  /** Queues an event. It is given the action that ends it. */
  public void submit(Cause cause, Consumer<Runnable> event) {
    waiting.add(new Task(cause, event));
    if (current == null) {
      next();
    }
  }

  /** Spends CPU time within the current event. */
  public void work(long nanos, Runnable then) {
    worker.submit(nanos, then);
  }

  /** Puts the rest of the current event down to another cause. */
  public void chargeTo(@Nullable Cause cause) {
    if (current != null) {
      current.onBusy(context.now() - since);
      busyNanos += context.now() - since;
    }
    current = cause;
    since = context.now();
  }

  private void next() {
    Task task = waiting.poll();
    chargeTo(task == null ? null : task.cause);
    if (task != null) {
      // Through the worker, so that a run of events without work doesn't nest.
      work(0, () -> task.body.accept(this::next));
    }
  }

  /** Drops every event, the current one included. */
  public void clear() {
    chargeTo(null);
    waiting.clear();
    worker.clear();
  }

  @Override
  public double busyNanos() {
    return busyNanos + (current == null ? 0 : context.now() - since);
  }
}
