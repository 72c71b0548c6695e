package org.partisim.model.client.consumer;

import org.partisim.model.fetch.FetchSessionHandler;
import org.partisim.model.infra.Node;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.FetchPartition;
import org.partisim.model.protocol.Outcome;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;

/**
 * A consumer's fetch session with one broker. The next fetch goes out only when the application has
 * taken all that the last one brought.
 */
final class ConsumerFetchSession extends FetchSessionHandler<ConsumerFetchSession.Entry> {
  /** A partition's place in this session. */
  final class Entry extends FetchPartition {
    final TopicPartitionState state;

    private Entry(TopicPartitionState state, int leaderEpoch) {
      super(state.partition, leaderEpoch, state.fetched, state.log);
      this.state = state;
    }

    ConsumerFetchSession session() {
      return ConsumerFetchSession.this;
    }

    @Override
    public void forget() {
      super.forget();
      size--;
    }
  }

  private final Fetcher fetcher;
  private int size;
  private int buffered;

  ConsumerFetchSession(GroupContext group, Node node, Fetcher fetcher, BrokerProcess broker) {
    super(
        group.client().network(),
        node,
        broker,
        fetcher.socket(),
        fetcher.limits,
        group.client().resources(),
        () ->
            new ResourceId(
                ResourceKind.CONSUMER_FETCH,
                group.spec().name(),
                node.name(),
                broker.node().name()));
    this.fetcher = fetcher;
  }

  void enter(TopicPartitionState state, int leaderEpoch) {
    state.entry = new Entry(state, leaderEpoch);
    size++;
    add(state.entry);
  }

  /** The application has taken all that was buffered of one partition. */
  void onUsedUp() {
    if (--buffered == 0) {
      send();
    }
  }

  @Override
  protected int sessionSize() {
    return buffered > 0 ? 0 : size;
  }

  @Override
  protected long build(int sessionSize) {
    return fetcher.buildFetch();
  }

  @Override
  protected void take(Entry entry) {
    if (entry.outcome != Outcome.OK) {
      fetcher.onRefused(entry);
      return;
    }
    askAgain(entry);
    TopicPartitionState state = entry.state;
    if (entry.endOffset > state.fetched) {
      state.fetched = entry.endOffset;
      if (state.log != entry.log) {
        state.log = entry.log;
      }
      state.bufferedFrom = this;
      buffered++;
      fetcher.buffer(state);
    }
  }

  @Override
  protected void afterResponse(long responseBytes, int partitions) {
    fetcher.parse(responseBytes, partitions);
    if (buffered > 0) {
      fetcher.onData.run();
    } else {
      send();
    }
  }

  @Override
  protected void onSessionLost() {
    fetcher.onLost(this);
  }
}
