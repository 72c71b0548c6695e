package org.partisim.model.fetch;

import java.util.ArrayList;
import java.util.List;
import org.partisim.model.measure.BehindGauge;
import org.partisim.model.measure.Gauge;
import org.partisim.model.network.Connection;
import org.partisim.model.network.Node;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.Environment;
import org.partisim.model.protocol.FetchPartition;
import org.partisim.model.protocol.FetchRequest;
import org.partisim.model.protocol.Outcome;
import org.partisim.model.protocol.Wire;

/**
 * A consumer's fetch session with one broker. The next fetch goes out only when the application has
 * taken all that the last one brought.
 */
final class Source implements Connection.Listener {
  /** A partition's place in this session. */
  final class Entry extends FetchPartition {
    final Assigned assigned;

    private Entry(Assigned assigned, int leaderEpoch) {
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

  private final Environment env;
  private final Node node;
  private final Fetcher fetcher;
  private final BehindGauge behind;
  private final List<Entry> joining = new ArrayList<>();
  private Fetch request;
  private int size;
  private int buffered;
  private boolean inFlight;

  Source(Environment env, Node node, Fetcher fetcher, BrokerProcess broker) {
    this.env = env;
    this.node = node;
    this.fetcher = fetcher;
    this.broker = broker;
    connection = new Connection(env.network(), node, broker.node(), fetcher.socket(), this);
    behind =
        new BehindGauge(
            env.meters(),
            Gauge.Kind.CONSUMER_FETCH,
            () -> "the fetches of " + node.name() + " from " + broker.node().name(),
            "more consumers and partitions, a higher max.partition.fetch.bytes, or a larger receive.buffer.bytes and socket.send.buffer.bytes");
    request = new Fetch();
  }

  /** Adds a partition to the next fetch. A parked fetch has to run out first. */
  void add(Assigned assigned, int leaderEpoch) {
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
    behind.onResponse(env.now(), request.wasLimited(fetcher.socket()), request.parkedNanos);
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
    Assigned assigned = entry.assigned;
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
