package org.partisim.model.fetch;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.partisim.core.Simulation;
import org.partisim.model.infra.Connection;
import org.partisim.model.infra.Network;
import org.partisim.model.infra.Node;
import org.partisim.model.infra.Socket;
import org.partisim.model.probe.ResourceProbe;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.FetchLimits;
import org.partisim.model.protocol.FetchPartition;
import org.partisim.model.protocol.FetchRequest;
import org.partisim.model.protocol.Wire;
import org.partisim.model.result.ResourceId;

/**
 * One reader's fetch session with one broker (Kafka's FetchSessionHandler). It keeps one fetch in
 * flight, and starts a new session when its connection closes. A subclass says what is done with
 * the records, and when the next fetch may go.
 *
 * @param <P> the reader's record of a partition
 */
public abstract class FetchSessionHandler<P extends FetchPartition> implements Connection.Listener {
  private final class Fetch extends FetchRequest {
    Fetch(FetchLimits limits) {
      super(broker.data(), limits);
    }

    @Override
    protected void onResponse() {
      receive();
    }
  }

  private final Simulation simulation;
  private final Node node;
  private final BrokerProcess broker;
  private final Socket socket;
  private final Connection connection;
  private final BehindGauge behind;
  private final List<P> joining = new ArrayList<>(0);
  private final LongArrayList joiningDormant = new LongArrayList(0);
  private Fetch request;
  private boolean inFlight;
  private boolean sendScheduled;

  /** {@code id} names the session as a possible bottleneck. */
  protected FetchSessionHandler(
      Network network,
      Node node,
      BrokerProcess broker,
      Socket socket,
      FetchLimits limits,
      ResourceProbe resources,
      Supplier<ResourceId> id) {
    this.simulation = network.simulation();
    this.node = node;
    this.broker = broker;
    this.socket = socket;
    connection = new Connection(network, node, broker.node(), socket, this);
    behind = new BehindGauge(resources, id);
    request = new Fetch(limits);
  }

  /** The partitions that a fetch sent now would cover, or 0 if none should go yet. */
  protected abstract int sessionSize();

  /** A fetch is about to go, and may still be given partitions. */
  protected void beforeSend() {}

  /** Does the work of building a fetch, and returns when it can be sent. */
  protected abstract long build(int sessionSize);

  /** Takes one partition of a response. */
  protected abstract void take(P partition);

  /** Takes one that the reader lost interest in while the response was on its way. */
  protected void takeForgotten(P partition) {}

  /** Takes back dormant partitions that the broker refused or never heard of. */
  protected void takeRefused(LongList dormant) {}

  /**
   * Finishes a response whose partitions have been taken, and calls {@link #send} then or later.
   */
  protected abstract void afterResponse(long responseBytes, int partitions);

  /** The connection has closed, and the broker has forgotten every partition. */
  protected abstract void onSessionLost();

  public final BrokerProcess broker() {
    return broker;
  }

  public final Connection connection() {
    return connection;
  }

  /** Names a partition in the next fetch. A parked fetch has to run out first. */
  protected final void add(P partition) {
    joining.add(partition);
    sendSoon();
  }

  /** The same, but the subclass says when that fetch goes. */
  protected final void addLater(P partition) {
    joining.add(partition);
    if (inFlight) {
      request.hurry();
    }
  }

  /** As {@link #add}, for a partition of {@link FetchRequest#dormant}. */
  protected final void addDormant(long partition) {
    joiningDormant.add(partition);
    sendSoon();
  }

  /** Sends a fetch in this instant, or if one is in flight has it end with its current round. */
  protected final void sendSoon() {
    if (inFlight) {
      request.hurry();
    } else if (!sendScheduled) {
      // The thread picks up everything that is added in this instant.
      sendScheduled = true;
      node.after(
          0,
          () -> {
            sendScheduled = false;
            send();
          });
    }
  }

  /** Adds a partition that was in the session all along, but was not worth an object until now. */
  protected final void include(P partition) {
    if (inFlight) {
      request.include(partition);
    } else {
      add(partition);
    }
  }

  /** Asks for more of a partition of the last response, before the next fetch has gone. */
  protected final void askAgain(P partition) {
    request.updated.add(partition);
  }

  /** The fetch that is in flight or about to go. */
  protected final FetchRequest request() {
    return request;
  }

  protected final boolean isInFlight() {
    return inFlight;
  }

  /** Has the fetch that is about to go end after one round, even if it finds nothing. */
  protected final void hurry() {
    request.hurried = true;
  }

  /** Sends the next fetch, unless one is in flight or there is nothing to ask for. */
  protected final void send() {
    int size = inFlight || !node.isRunning() ? 0 : sessionSize();
    if (size == 0) {
      return;
    }
    if (!joining.isEmpty()) {
      for (int i = 0; i < joining.size(); i++) {
        request.updated.add(joining.get(i));
      }
      joining.clear();
    }
    if (!joiningDormant.isEmpty()) {
      request.dormant.addAll(joiningDormant);
      joiningDormant.clear();
      joiningDormant.trim();
    }
    inFlight = true;
    request.hurried = false;
    beforeSend();
    request.sessionSize = size;
    int named =
        request.limits.incremental() ? request.updated.size() + request.dormant.size() : size;
    connection.send(
        request,
        build(size),
        Wire.FETCH_REQUEST + (long) named * Wire.FETCH_REQUEST_PARTITION,
        false);
  }

  @SuppressWarnings("unchecked") // A response holds only partitions that this reader added.
  private void receive() {
    List<FetchPartition> answered = request.answered;
    int partitions = answered.size();
    for (int i = 0; i < partitions; i++) {
      FetchPartition partition = answered.get(i);
      if (partition.isForgotten()) {
        takeForgotten((P) partition);
      } else {
        take((P) partition);
      }
    }
    answered.clear();
    giveBack(request.refused);
    behind.onResponse(simulation.now(), request.wasLimited(socket), request.parkedNanos);
    inFlight = false;
    afterResponse(request.responseBytes, partitions);
  }

  private void giveBack(LongArrayList dormant) {
    if (!dormant.isEmpty()) {
      takeRefused(dormant.clone());
      dormant.clear();
      dormant.trim();
    }
  }

  @Override
  public final void onClose() {
    giveBack(request.dormant);
    giveBack(request.refused);
    giveBack(joiningDormant);
    inFlight = false;
    request.close();
    request = new Fetch(request.limits);
    joining.clear();
    onSessionLost();
  }
}
