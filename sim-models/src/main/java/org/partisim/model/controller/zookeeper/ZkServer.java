package org.partisim.model.controller.zookeeper;

import org.partisim.core.resource.Servers;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.controller.common.Server;
import org.partisim.model.profile.ControlCost;
import org.partisim.model.result.ResourceKind;

/** One server of the ensemble, with the thread that processes its requests. */
final class ZkServer extends Server {
  private final Ensemble ensemble;
  private final Servers requests;
  private boolean booted = true;

  ZkServer(ControllerContext context, int id, Ensemble ensemble) {
    super(context, context.newQuorumNode(id));
    this.ensemble = ensemble;
    requests = new Servers(context.simulation(), 1);
    context.watch(ResourceKind.ZOOKEEPER_THREAD, node(), requests);
    node()
        .onStop(
            () -> {
              booted = false;
              ensemble.review();
            });
  }

  /** Books requests on its thread, and returns when they are done. */
  long process(int count) {
    long work = nanos(ControlCost.ZK_SERVER_REQUEST, count);
    return Math.max(requests.reserve(context.now(), work), node().cpu().runSlice(work));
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
