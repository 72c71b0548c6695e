package org.partisim.model.client.consumer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.partisim.model.infra.Node;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.Outcome;
import org.partisim.model.storage.SharePartition;

/**
 * A share group member's session with one broker. It asks for records only while the application
 * waits for some, and carries the acknowledgements of those that it has finished.
 */
final class ShareFetchSession extends ConsumerFetchSession {
  private final ShareFetches all;
  private final List<SharePartition.Acquisition> inHand = new ArrayList<>();
  private final List<SharePartition.Acquisition> finished = new ArrayList<>();
  private boolean acknowledging;

  ShareFetchSession(
      GroupContext group, Node node, Fetcher fetcher, BrokerProcess broker, ShareFetches all) {
    super(group, node, fetcher, broker);
    this.all = all;
    node.onStop(() -> request().close());
  }

  void finishRecordsInHand() {
    finished.addAll(inHand);
    inHand.clear();
  }

  /**
   * Sends what it has to. A fetch that is waiting for records that nobody wants ends with its
   * round.
   */
  void update() {
    if (isInFlight() && (!wantsRecords() || !finished.isEmpty())) {
      request().hurry();
    }
    send();
  }

  boolean hasUnansweredAcknowledgements() {
    return acknowledging || !finished.isEmpty();
  }

  private boolean wantsRecords() {
    return all.isWaiting() && buffered == 0 && size > 0;
  }

  @Override
  protected int sessionSize() {
    return wantsRecords() || !finished.isEmpty() ? Math.max(1, size) : 0;
  }

  @Override
  protected void beforeSend() {
    acknowledging = !finished.isEmpty();
    request().acknowledged.addAll(finished);
    request().acknowledgesOnly = !wantsRecords();
    finished.clear();
  }

  @Override
  protected void take(Entry entry) {
    SharePartition.Acquisition acquisition = entry.acquisition;
    if (entry.outcome != Outcome.OK) {
      super.take(entry);
    } else if (acquisition == null) {
      askAgain(entry);
    } else {
      entry.state.acquisition = acquisition;
      entry.state.position = entry.state.fetched = acquisition.from;
      super.take(entry);
    }
  }

  /** Nothing of them is accepted, so the broker gives them to another member. */
  @Override
  protected void takeForgotten(Entry entry) {
    if (entry.acquisition != null) {
      finished.add(entry.acquisition);
    }
  }

  @Override
  void onUsedUp(TopicPartitionState state) {
    SharePartition.Acquisition acquisition = requireNonNull(state.acquisition);
    acquisition.acceptedUntil = state.position;
    inHand.add(acquisition);
    buffered--;
  }

  @Override
  protected void afterResponse(long responseBytes, int partitions) {
    acknowledging = false;
    fetcher.parse(responseBytes, partitions);
    if (buffered > 0) {
      fetcher.onData.run();
    }
    send();
    all.onAnswer();
  }

  /** The broker releases a session's records when its connection closes. */
  @Override
  protected void onSessionLost() {
    acknowledging = false;
    finished.clear();
    super.onSessionLost();
    all.onAnswer();
  }
}
