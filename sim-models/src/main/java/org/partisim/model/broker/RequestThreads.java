package org.partisim.model.broker;

import java.util.function.Supplier;
import org.partisim.core.RandomStream;
import org.partisim.core.Simulation;
import org.partisim.core.resource.ThreadPool;
import org.partisim.model.infra.Node;
import org.partisim.model.infra.Request;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/**
 * A broker's network and IO threads (SocketServer, KafkaRequestHandler). Each connection stays with
 * one network thread, so a thread that waits for the disk holds up all of its connections.
 */
final class RequestThreads {
  private final Simulation simulation;
  private final BrokerCosts costs;
  private final RandomStream random;
  private final ThreadPool network;
  private final ThreadPool io;

  /** Each listener has network threads of its own; this is the clients' unless there are two. */
  private final ThreadPool replication;

  RequestThreads(BrokerContext context, Node node, Settings settings, BrokerCosts costs) {
    this.simulation = context.simulation();
    this.costs = costs;
    random = simulation.random(node.name());
    Supplier<ThreadPool> listener =
        () -> {
          ThreadPool threads = node.newThreads(settings.integer(Setting.NUM_NETWORK_THREADS));
          context
              .resources()
              .watch(ResourceId.ofServer(ResourceKind.NETWORK_THREADS, node.name()), threads);
          return threads;
        };
    network = listener.get();
    replication =
        settings.text(Setting.INTER_BROKER_LISTENER_NAME).isEmpty() ? network : listener.get();
    io = node.newThreads(settings.integer(Setting.NUM_IO_THREADS));
    context.resources().watch(ResourceId.ofServer(ResourceKind.IO_THREADS, node.name()), io);
  }

  /** The network threads of the listener that followers, or else clients, connect to. */
  ThreadPool listener(boolean ofFollowers) {
    return ofFollowers ? replication : network;
  }

  /** Reads a request that has just arrived; returns when an IO thread may take it. */
  long read(ThreadPool listener, Request request) {
    double work =
        costs.socketMessage + costs.networkRequest + request.requestBytes() * costs.socketByte;
    return onNetworkThread(listener, request, simulation.now(), work) + costs.handoff;
  }

  /** Runs a job on an IO thread. Its time varies around the cost. */
  long work(long readyAt, double workNanos) {
    return io.run(
        readyAt, (long) (workNanos * (1 + costs.serviceSpread * (random.exponential() - 1))));
  }

  /** Holds an IO thread from now while it waits for the disk. */
  long block(long blockedNanos) {
    return io.run(simulation.now(), 0, blockedNanos);
  }

  /** Starts to write a response, with the records of so many partitions. */
  long write(ThreadPool listener, Request request, long readyAt, int partitions) {
    return onNetworkThread(
        listener,
        request,
        readyAt + costs.handoff,
        costs.socketMessage + partitions * costs.sendfilePartition);
  }

  /**
   * Writes a piece of it. The network thread itself reads what the page cache lacks, in sendfile.
   */
  long writePiece(
      ThreadPool listener, Request request, long readyAt, long bytes, long blockedNanos) {
    return listener.runFirstOn(
        threadOf(listener, request), readyAt, (long) (bytes * costs.sendByte), blockedNanos);
  }

  /** Passes a request whose connection does not matter through all the threads. */
  long handle(long requestBytes, double workNanos, long responseBytes) {
    long readAt =
        network.run(
            simulation.now(),
            (long) (costs.socketMessage + costs.networkRequest + requestBytes * costs.socketByte));
    long builtAt = work(readAt + costs.handoff, workNanos);
    return network.run(
        builtAt + costs.handoff, (long) (costs.socketMessage + responseBytes * costs.socketByte));
  }

  private static long onNetworkThread(
      ThreadPool listener, Request request, long readyAt, double workNanos) {
    return listener.runOn(threadOf(listener, request), readyAt, (long) workNanos, 0);
  }

  private static int threadOf(ThreadPool listener, Request request) {
    return request.connectionNumber() % listener.size();
  }
}
