package org.partisim.model.controller.zookeeper;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.NEVER;

import java.util.ArrayDeque;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.partisim.core.Timer;
import org.partisim.core.resource.Worker;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.infra.Call;
import org.partisim.model.infra.Connection;
import org.partisim.model.infra.Socket;
import org.partisim.model.profile.ControlCost;

/**
 * The controller's queue and sender thread for one broker: one request at a time, until answered.
 */
final class BrokerChannel {
  private static final long RETRY_NANOS = 100 * MILLISECOND;
  private static final int HEADER_BYTES = 100;

  /** A partition's state with three replicas, in LeaderAndIsr or UpdateMetadata. */
  private static final int PARTITION_BYTES = 50;

  /** A request about so many partitions. At the broker it is given the action that answers it. */
  private record Message(long partitions, Consumer<Runnable> atBroker) {}

  private final ControllerContext context;
  private final ZkAgent controller;
  private final ZkSession broker;
  private final Worker sender;
  private final Connection connection;
  private final Timer retry = new Timer(this::sendFirst);
  private final ArrayDeque<Message> queue = new ArrayDeque<>();

  BrokerChannel(ControllerContext context, ZkAgent controller, ZkSession broker) {
    this.context = context;
    this.controller = controller;
    this.broker = broker;
    sender = new Worker(context.simulation(), controller.node().cpu());
    // A request that timed out would only be sent again; a silent broker's session ends the wait.
    connection =
        new Connection(
            context.network(), controller.node(), broker.owner().node(), Socket.withTimeout(NEVER));
  }

  ZkSession session() {
    return broker;
  }

  void send(long partitions, BiConsumer<ZkAgent, Runnable> atBroker) {
    queue.add(new Message(partitions, answer -> atBroker.accept(broker.owner(), answer)));
    if (queue.size() == 1) {
      serialiseFirst();
    }
  }

  private void serialiseFirst() {
    sender.submit(
        controller.nanos(ControlCost.ZK_SEND_PARTITION, queue.element().partitions),
        this::sendFirst);
  }

  private void sendFirst() {
    Message message = queue.element();
    connection.send(
        new Call<Boolean>(
            call -> {
              Runnable answer = () -> call.answer(true, context.now(), HEADER_BYTES);
              // KIP-380: a broker ignores what was meant for an earlier registration.
              if (broker.isHeld()) {
                broker.owner().heardFrom(controller);
                message.atBroker.accept(answer);
              } else {
                answer.run();
              }
            },
            answered -> {
              queue.remove();
              if (!queue.isEmpty()) {
                serialiseFirst();
              }
            },
            () -> context.simulation().after(RETRY_NANOS, retry)),
        context.now(),
        HEADER_BYTES + message.partitions * PARTITION_BYTES,
        true);
  }

  void close() {
    sender.clear();
    connection.close();
    context.simulation().cancel(retry);
  }
}
