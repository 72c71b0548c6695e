package org.partisim.model.client.consumer;

import java.util.ArrayList;
import java.util.List;
import org.partisim.model.client.ClientContext;
import org.partisim.model.infra.Connection;
import org.partisim.model.infra.Node;
import org.partisim.model.probe.BehindGauge;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.FetchPartition;
import org.partisim.model.protocol.FetchRequest;
import org.partisim.model.protocol.Outcome;
import org.partisim.model.protocol.Wire;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;

/**
 * A consumer's fetch session with one broker. The next fetch goes out only when the application has
 * taken all that the last one brought.
 */
final class Source implements Connection.Listener {
  /** A partition's place in this session. */
  final class Entry extends FetchPartition {
    final TopicPartitionState assigned;

    private Entry(TopicPartitionState assigned, int leaderEpoch) {
      super(assigned.partition, leaderEpoch, assigned.fetched, assigned.log);
      this.assigned = assigned;
    }

    Source source() {
      return Source.this;
    }

    void forget() {
      forgotten = true;
      size--;
    }
  }

  private final class Fetch extends FetchRequest {
    Fetch() {
      super(broker.data(), fetcher.limits);
    }

    @Override
    protected void onResponse() {
      receive();
    }
  }

  final BrokerProcess broker;
  final Connection connection;

  private final ClientContext context;
  private final Node node;
  private final Fetcher fetcher;
  private final BehindGauge behind;
  private final List<Entry> joining = new ArrayList<>();
  private Fetch request;
  private int size;
  private int buffered;
  private boolean inFlight;

  Source(ClientContext context, Node node, Fetcher fetcher, BrokerProcess broker) {
    this.context = context;
    this.node = node;
    this.fetcher = fetcher;
    this.broker = broker;
    connection = new Connection(context.network(), node, broker.node(), fetcher.socket(), this);
    behind =
        new BehindGauge(
            context.resources(),
            () ->
                new ResourceId(
                    ResourceKind.CONSUMER_FETCH,
                    fetcher.group.spec().name(),
                    node.name(),
                    broker.node().name()));
    request = new Fetch();
  }

  /** Adds a partition to the next fetch. A parked fetch has to run out first. */
  void add(TopicPartitionState assigned, int leaderEpoch) {
    assigned.entry = new Entry(assigned, leaderEpoch);
    size++;
    joining.add(assigned.entry);
    if (inFlight) {
      request.hurry();
    } else if (joining.size() == 1) {
      node.after(0, this::fetch);
    }
  }

  void onUsedUp() {
    if (--buffered == 0) {
      fetch();
    }
  }

  private void fetch() {
    if (inFlight || buffered > 0 || !node.isRunning()) {
      return;
    }
    if (!joining.isEmpty()) {
      request.updated.addAll(joining);
      joining.clear();
    }
    if (size > 0) {
      inFlight = true;
      request.hurried = false;
      request.sessionSize = size;
      connection.send(
          request,
          fetcher.buildFetch(),
          Wire.FETCH_REQUEST + (long) request.updated.size() * Wire.FETCH_REQUEST_PARTITION,
          false);
    }
  }

  private void receive() {
    List<FetchPartition> answered = request.answered;
    fetcher.parse(request.responseBytes, answered.size());
    for (int i = 0; i < answered.size(); i++) {
      Entry entry = (Entry) answered.get(i);
      if (!entry.forgotten) {
        take(entry);
      }
    }
    answered.clear();
    behind.onResponse(context.now(), request.wasLimited(fetcher.socket()), request.parkedNanos);
    inFlight = false;
    if (buffered > 0) {
      fetcher.onData.run();
    } else {
      fetch();
    }
  }

  private void take(Entry entry) {
    if (entry.outcome != Outcome.OK) {
      fetcher.onRefused(entry);
      return;
    }
    request.updated.add(entry);
    TopicPartitionState assigned = entry.assigned;
    if (entry.offset > assigned.fetched) {
      assigned.fetched = entry.offset;
      if (assigned.log != entry.log) {
        assigned.log = entry.log;
      }
      assigned.bufferedFrom = this;
      buffered++;
      fetcher.buffer(assigned);
    }
  }

  @Override
  public void onClose() {
    inFlight = false;
    request = new Fetch();
    joining.clear();
    fetcher.onLost(this);
  }
}
