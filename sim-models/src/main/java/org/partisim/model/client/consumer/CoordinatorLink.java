package org.partisim.model.client.consumer;

import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.model.client.ClientContext;
import org.partisim.model.infra.Call;
import org.partisim.model.infra.Connection;
import org.partisim.model.infra.Node;
import org.partisim.model.infra.Socket;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.GroupPort;
import org.partisim.model.protocol.GroupRequest;
import org.partisim.model.protocol.GroupResponse;

/**
 * A consumer's connection to its coordinator. When that fails, or the broker denies being the
 * coordinator, it looks for the new one and sends the unanswered requests again, in order.
 */
final class CoordinatorLink {
  private record Exchange(GroupRequest request, Consumer<GroupResponse> onAnswer) {}

  private final GroupContext group;
  private final ClientContext context;
  private final Node node;
  private final Socket socket;
  private final ArrayDeque<Exchange> unanswered = new ArrayDeque<>();
  private BrokerProcess broker;
  private @Nullable Connection connection;

  CoordinatorLink(GroupContext group, Node node, Socket socket) {
    this.group = group;
    this.context = group.client();
    this.node = node;
    this.socket = socket;
    broker = context.brokers().get(0);
  }

  /** Starts out knowing the coordinator, as a member of a stable group does. */
  void assumeFound() {
    connect(context.history().latest(group.coordinator().offsetsPartition()).leader());
  }

  void send(GroupRequest request, Consumer<GroupResponse> onAnswer) {
    unanswered.add(new Exchange(request, onAnswer));
    if (connection != null) {
      transmit(connection, request);
    }
  }

  private void transmit(Connection over, GroupRequest request) {
    BrokerProcess server = broker;
    over.send(
        new Call<GroupResponse>(
            call -> group.coordinator().receive(server, request, call),
            this::onResponse,
            this::giveUp),
        GroupPort.bytes(request.partitions()));
  }

  private void onResponse(GroupResponse response) {
    if (response == GroupResponse.Status.NOT_COORDINATOR) {
      giveUp();
    } else {
      unanswered.remove().onAnswer().accept(response);
    }
  }

  /** Stops waiting for this coordinator. */
  void giveUp() {
    if (connection != null) {
      connection.close();
      connection = null;
      findLater();
    }
  }

  private void findLater() {
    node.after(group.retryBackoffNanos(), this::find);
  }

  /**
   * Asks any broker but the last coordinator, which is the likeliest to be down (FindCoordinator).
   */
  void find() {
    int brokers = context.brokers().size();
    int skip = 1 + group.random().nextInt(Math.max(1, brokers - 1));
    BrokerProcess asked = context.brokers().get((broker.id() + skip) % brokers);
    Connection asking = new Connection(context.network(), node, asked.node(), socket);
    asking.send(
        new Call<Integer>(
            call ->
                call.answer(
                    coordinatorKnownTo(asked),
                    asked.handle(GroupPort.MESSAGE_BYTES, 0),
                    GroupPort.MESSAGE_BYTES),
            found -> {
              asking.close();
              connect(found);
            },
            () -> {
              broker = asked;
              findLater();
            }),
        GroupPort.MESSAGE_BYTES);
  }

  private int coordinatorKnownTo(BrokerProcess asked) {
    int partition = group.coordinator().offsetsPartition();
    return context.history().leaderAt(partition, asked.servedPosition());
  }

  private void connect(int coordinator) {
    if (coordinator == PartitionState.NO_LEADER) {
      findLater();
      return;
    }
    broker = context.brokers().get(coordinator);
    Connection opened = new Connection(context.network(), node, broker.node(), socket);
    connection = opened;
    unanswered.forEach(exchange -> transmit(opened, exchange.request()));
  }
}
