package org.partisim.model.protocol;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.partisim.model.infra.Call;
import org.partisim.model.infra.Connection;
import org.partisim.model.infra.Network;
import org.partisim.model.infra.Node;
import org.partisim.model.infra.Socket;
import org.partisim.model.metadata.PartitionState;

/**
 * Sends a process's small requests to coordinators and leaders (InterBrokerSendThread). One request
 * is in flight to each broker, and whatever comes meanwhile goes together in the next.
 */
public final class RequestSender {
  /** What each item adds to a request and to its response. */
  private static final int ITEM_BYTES = 40;

  /** How a broker answered one item. */
  public enum Answer {
    OK,
    /** It is not the broker to ask, could not write, or was not reached. */
    UNAVAILABLE,
    /** The coordinator is still busy with the last change to this transaction. */
    CONCURRENT,
    /** The transaction has ended. */
    FENCED
  }

  /** What one item does at the broker. It replies once, then or later. */
  public interface Handler {
    void handle(BrokerProcess server, Consumer<Answer> reply);
  }

  private static final class Item {
    final Handler handler;
    final Consumer<Answer> done;
    Answer answer = Answer.UNAVAILABLE;

    Item(Handler handler, Consumer<Answer> done) {
      this.handler = handler;
      this.done = done;
    }
  }

  private final Network network;
  private final Node node;
  private final List<BrokerProcess> brokers;
  private final Socket socket;
  private final Int2ObjectOpenHashMap<Channel> channels = new Int2ObjectOpenHashMap<>(2);

  public RequestSender(Network network, Node node, List<BrokerProcess> brokers, Socket socket) {
    this.network = network;
    this.node = node;
    this.brokers = brokers;
    this.socket = socket;
    node.onStop(channels::clear);
  }

  /** {@code done} is dropped if the sender's process ends first. */
  public void send(int broker, Handler handler, Consumer<Answer> done) {
    if (broker == PartitionState.NO_LEADER) {
      node.after(0, () -> done.accept(Answer.UNAVAILABLE));
    } else if (node.isRunning()) {
      channels
          .computeIfAbsent(broker, id -> new Channel(brokers.get(id)))
          .add(new Item(handler, done));
    }
  }

  private final class Channel {
    private final BrokerProcess server;
    private final Connection connection;
    private final List<Item> waiting = new ArrayList<>();
    private boolean busy;

    Channel(BrokerProcess server) {
      this.server = server;
      connection = new Connection(network, node, server.node(), socket);
    }

    void add(Item item) {
      waiting.add(item);
      if (!busy) {
        busy = true;
        node.after(0, this::sendWaiting);
      }
    }

    private void sendWaiting() {
      busy = !waiting.isEmpty();
      if (busy) {
        List<Item> items = List.copyOf(waiting);
        waiting.clear();
        connection.send(
            new Call<Boolean>(
                call -> serve(items, call),
                answered -> finish(items, true),
                () -> finish(items, false)),
            bytes(items));
      }
    }

    private void serve(List<Item> items, Call<Boolean> call) {
      int[] unanswered = {items.size()};
      for (Item item : items) {
        item.handler.handle(
            server,
            answer -> {
              item.answer = answer;
              if (--unanswered[0] == 0 && server.node().isRunning() && call.isAwaited()) {
                call.answer(true, server.handle(bytes(items), 0), bytes(items));
              }
            });
      }
    }

    private void finish(List<Item> items, boolean answered) {
      items.forEach(item -> item.done.accept(answered ? item.answer : Answer.UNAVAILABLE));
      sendWaiting();
    }
  }

  private static long bytes(List<Item> items) {
    return GroupPort.MESSAGE_BYTES + (long) ITEM_BYTES * items.size();
  }
}
