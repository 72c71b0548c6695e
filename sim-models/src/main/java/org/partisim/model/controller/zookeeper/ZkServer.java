package org.partisim.model.controller.zookeeper;

import org.partisim.core.resource.ThreadPool;
import org.partisim.model.controller.common.Context;
import org.partisim.model.controller.common.Server;

/** One server of the ensemble, with the thread that processes its requests. */
final class ZkServer extends Server {
  private final Ensemble ensemble;
  final ThreadPool requests;
  private boolean booted = true;

  ZkServer(Context context, int id, Ensemble ensemble) {
    super(context, context.newQuorumNode(id));
    this.ensemble = ensemble;
    requests = node().newThreads(1);
    context.gauge(
        "ZooKeeper's request thread on " + node().name(), "fewer partitions, or KRaft", requests);
    node()
        .onStop(
            () -> {
              booted = false;
              ensemble.review();
            });
  }

  /** Whether it can be part of a quorum. */
  boolean isUp() {
    return booted && !node().isIsolated();
  }

  @Override
  protected void onBooted() {
    booted = true;
    ensemble.review();
  }

  @Override
  protected void onReachChanged() {
    ensemble.review();
  }
}
