package org.partisim.model.controller.zookeeper;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.metadata.PartitionState;

/**
 * The controller's channels to the brokers that it takes to be alive, and the waves sent on them.
 */
final class Channels {
  private final ControllerContext context;
  private final ZkAgent controller;
  private final Int2ObjectMap<BrokerChannel> byBroker = new Int2ObjectLinkedOpenHashMap<>();

  private final IntSet stopped = new IntOpenHashSet();

  Channels(ControllerContext context, ZkAgent controller) {
    this.context = context;
    this.controller = controller;
  }

  boolean has(int broker) {
    return byBroker.containsKey(broker);
  }

  /** When a broker with a channel registered. */
  long registeredAt(int broker) {
    return byBroker.get(broker).session().openedAt();
  }

  void open(ZkSession broker) {
    byBroker.put(broker.owner().id(), new BrokerChannel(context, controller, broker));
  }

  void close(int broker) {
    if (has(broker)) {
      byBroker.remove(broker).close();
    }
  }

  void closeAll() {
    byBroker.values().forEach(BrokerChannel::close);
    byBroker.clear();
  }

  /** Sends the changes since a position: LeaderAndIsr to their replicas, UpdateMetadata to all. */
  void sendChanges(int from) {
    int to = context.history().end();
    for (int broker : byBroker.keySet().toIntArray()) {
      List<PartitionState> states =
          stopped.contains(broker) ? List.of() : context.index().changesOf(broker, from, to);
      if (!states.isEmpty()) {
        byBroker
            .get(broker)
            .send(states.size(), (agent, answer) -> agent.onLeaderAndIsr(states, answer));
      }
    }
    stopped.clear();
    if (from < to) {
      sendMetadata(to - from);
    }
  }

  /** Sends all brokers an UpdateMetadata request about so many partitions. */
  void sendMetadata(int partitions) {
    byBroker.values().forEach(channel -> sendMetadata(channel, partitions));
  }

  private void sendMetadata(BrokerChannel channel, int partitions) {
    int position = context.history().end();
    channel.send(
        partitions, (agent, answer) -> agent.onUpdateMetadata(position, partitions, answer));
  }

  /** Tells a broker everything: the whole cluster's metadata, and the state of all its replicas. */
  void sendAll(int broker) {
    BrokerChannel channel = byBroker.get(broker);
    int position = context.history().end();
    int replicas = context.index().countOf(broker);
    sendMetadata(channel, context.history().partitionCount());
    channel.send(replicas, (agent, answer) -> agent.onFullLeaderAndIsr(position, replicas, answer));
  }

  /**
   * Stops a broker's followers, and leaves it out of the wave that takes them out of their ISRs.
   */
  void sendStopReplica(int broker, IntList partitions) {
    if (has(broker)) {
      stopped.add(broker);
      byBroker
          .get(broker)
          .send(partitions.size(), (agent, answer) -> agent.onStopReplica(partitions, answer));
    }
  }
}
