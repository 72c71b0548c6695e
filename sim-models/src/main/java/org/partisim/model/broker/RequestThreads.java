package org.partisim.model.broker;

import org.partisim.core.RandomStream;
import org.partisim.core.Simulation;
import org.partisim.core.resource.ThreadPool;
import org.partisim.model.infra.Node;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/** A broker's network and IO threads (SocketServer, KafkaRequestHandler). */
final class RequestThreads {
  private final Simulation simulation;
  private final BrokerCosts costs;
  private final RandomStream random;
  private final ThreadPool network;
  private final ThreadPool io;

  RequestThreads(BrokerContext context, Node node, Settings settings, BrokerCosts costs) {
    this.simulation = context.simulation();
    this.costs = costs;
    random = simulation.random(node.name());
    network = node.newThreads(settings.integer(Setting.NUM_NETWORK_THREADS));
    io = node.newThreads(settings.integer(Setting.NUM_IO_THREADS));
    context
        .resources()
        .watch(ResourceId.ofServer(ResourceKind.NETWORK_THREADS, node.name()), network);
    context.resources().watch(ResourceId.ofServer(ResourceKind.IO_THREADS, node.name()), io);
  }

  /** Reads a request that has just arrived; returns when an IO thread may take it. */
  long read(long bytes) {
    return network.run(simulation.now(), socketWork(bytes)) + costs.handoff;
  }

  /** Runs a job on an IO thread. Its time varies around the cost: half fixed, half exponential. */
  long work(long readyAt, double workNanos) {
    return io.run(readyAt, (long) (workNanos * 0.5 * (1 + random.exponential())));
  }

  /** Holds an IO thread from now while it waits for the disk. */
  long block(long blockedNanos) {
    return io.run(simulation.now(), 0, blockedNanos);
  }

  /** Writes a response. The network thread itself reads what the page cache lacks, in sendfile. */
  long write(long readyAt, long bytes, long blockedNanos) {
    return network.run(readyAt + costs.handoff, socketWork(bytes), blockedNanos);
  }

  private long socketWork(long bytes) {
    return (long) (costs.socketMessage + bytes * costs.socketByte);
  }
}
