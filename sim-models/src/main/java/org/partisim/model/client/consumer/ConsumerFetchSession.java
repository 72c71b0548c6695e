package org.partisim.model.client.consumer;

import org.partisim.model.fetch.FetchSessionHandler;
import org.partisim.model.infra.Node;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.FetchPartition;
import org.partisim.model.protocol.Outcome;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;

/**
 * A consumer's fetch session with one broker. Its {@link Prefetch} says when the next fetch goes.
 */
class ConsumerFetchSession extends FetchSessionHandler<ConsumerFetchSession.Entry> {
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

  final Fetcher fetcher;
  private final Node node;

  /** Its partitions, and those of them that have records in the buffer. */
  int size;

  int buffered;

  /** Whether its fetcher is to ask it for a fetch after the next poll. */
  boolean awaitsPoll;

  private boolean backingOff;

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
    this.node = node;
  }

  void enter(TopicPartitionState state, int leaderEpoch) {
    state.entry = new Entry(state, leaderEpoch);
    size++;
    add(state.entry);
  }

  /** The application has taken all that was buffered of one partition. */
  void onUsedUp(TopicPartitionState state) {
    buffered--;
    if (fetcher.prefetch == Prefetch.BY_PARTITION && state.entry != null) {
      addLater(state.entry);
      fetcher.sendAfterPoll(this);
    } else if (buffered == 0) {
      send();
    }
  }

  /** Sends a fetch if it can; returns whether it must be asked again after the next poll. */
  boolean sendAfterPoll() {
    send();
    return !isInFlight() && buffered > 0;
  }

  /** Sends no fetch for a time. */
  void backOff(long nanos) {
    backingOff = true;
    node.after(
        nanos,
        () -> {
          backingOff = false;
          sendUnlessFull();
        });
  }

  private void sendUnlessFull() {
    if (fetcher.isQueueFull()) {
      backOff(fetcher.queueBackoffNanos);
    } else {
      send();
    }
  }

  @Override
  protected int sessionSize() {
    return switch (fetcher.prefetch) {
      case BY_BROKER -> buffered > 0 ? 0 : size;
      case BY_PARTITION -> Math.max(0, size - buffered);
      case QUEUE -> backingOff ? 0 : size;
    };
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
    TopicPartitionState state = entry.state;
    long records = entry.endOffset - state.fetched;
    if (records <= 0 || fetcher.prefetch != Prefetch.BY_PARTITION) {
      askAgain(entry);
    }
    if (records > 0) {
      state.fetched = entry.endOffset;
      if (state.log != entry.log) {
        state.log = entry.log;
      }
      fetcher.buffer(state, records);
      if (state.bufferedFrom == null) {
        state.bufferedFrom = this;
        buffered++;
      }
    }
  }

  @Override
  protected void afterResponse(long responseBytes, int partitions) {
    fetcher.parse(responseBytes, partitions);
    if (fetcher.prefetch == Prefetch.QUEUE) {
      sendUnlessFull();
    } else if (buffered == 0) {
      send();
    } else if (fetcher.prefetch == Prefetch.BY_PARTITION) {
      fetcher.sendAfterPoll(this);
    }
    if (buffered > 0) {
      fetcher.onData.run();
    }
  }

  @Override
  protected void onSessionLost() {
    fetcher.onLost(this);
  }
}
