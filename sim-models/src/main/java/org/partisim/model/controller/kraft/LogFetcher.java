package org.partisim.model.controller.kraft;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Timer;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.infra.Call;
import org.partisim.model.infra.Connection;
import org.partisim.model.infra.Node;
import org.partisim.model.infra.Socket;

/** Follows the metadata log for a voter or a broker, and looks for its leader when that is lost. */
final class LogFetcher {
  static final int OBSERVER = -1;
  static final int FETCH_BYTES = 120;

  /** Kafka's {@code controller.quorum.request.timeout.ms}. */
  private static final long REQUEST_TIMEOUT_NANOS = 2 * SECOND;

  private static final long SEARCH_PAUSE_NANOS = 100 * MILLISECOND;
  private static final int NO_EPOCH = -1;

  /** A request, from the voter with that id or an {@link #OBSERVER}. */
  record Fetch(int voter, int epoch, int offset) {}

  /**
   * An answer: from the leader, the records up to {@code offset}; from others, whom they follow.
   */
  record Fetched(int epoch, @Nullable Voter leader, int offset, long records, long bytes) {
    static Fetched referral(int epoch, @Nullable Voter leader) {
      return new Fetched(epoch, leader, 0, 0, 0);
    }
  }

  /** The node that fetches. */
  interface Reader {
    /** Leaders of older epochs are ignored. */
    int leastEpoch();

    /** Takes an answer of the leader, and returns how long receiving and storing it takes. */
    long onFetched(Fetched fetched);

    default void onNewLeader() {}
  }

  private final ControllerContext context;
  private final Node node;
  private final List<Voter> voters;
  private final int voterId;
  private final Reader reader;
  private final Timer next = new Timer(this::fetch);
  private @Nullable Connection connection;
  private @Nullable Voter leader;
  private int target;
  private int epoch = NO_EPOCH;
  private boolean inTouch;
  private int offset = MetadataLog.NOTHING;

  LogFetcher(ControllerContext context, Node node, List<Voter> voters, int voterId, Reader reader) {
    this.context = context;
    this.node = node;
    this.voters = voters;
    this.voterId = voterId;
    this.reader = reader;
    node.onStop(
        () -> {
          stop();
          leader = null;
          epoch = NO_EPOCH;
          offset = MetadataLog.NOTHING;
        });
  }

  /** The last voter that answered as the leader. */
  @Nullable Voter leader() {
    return leader;
  }

  /** Starts as a node that has been following this leader all along. */
  void resume(Voter first) {
    leader = first;
    epoch = first.leastEpoch();
    offset = 0;
    turnTo(first.id(), 0);
    inTouch = true;
  }

  /** Asks a voter next, after a pause. */
  void turnTo(int voter, long pauseNanos) {
    stop();
    target = voter;
    context.simulation().after(pauseNanos, next);
  }

  /** Carries on from an offset, asking each voter in turn until one leads. */
  void searchFrom(int newOffset) {
    offset = newOffset;
    search();
  }

  private void search() {
    turnTo((target + 1) % voters.size(), SEARCH_PAUSE_NANOS);
  }

  void stop() {
    context.simulation().cancel(next);
    if (connection != null) {
      connection.close();
    }
    connection = null;
    inTouch = false;
  }

  private void fetch() {
    Voter asked = voters.get(target);
    if (connection == null) {
      connection =
          new Connection(
              context.network(), node, asked.node(), Socket.withTimeout(REQUEST_TIMEOUT_NANOS));
    }
    // Without an epoch the request is answered at once, which shows who leads.
    Fetch fetch = new Fetch(voterId, inTouch ? epoch : NO_EPOCH, offset);
    connection.send(
        new Call<Fetched>(call -> asked.onFetch(fetch, call), this::onAnswer, this::search),
        FETCH_BYTES);
  }

  private void onAnswer(Fetched fetched) {
    Voter named = fetched.leader();
    if (named == null || fetched.epoch() < Math.max(epoch, reader.leastEpoch())) {
      search();
    } else if (named.id() == target) {
      boolean isNew = fetched.epoch() != epoch;
      leader = named;
      epoch = fetched.epoch();
      offset = fetched.offset();
      inTouch = true;
      context.simulation().after(reader.onFetched(fetched), next);
      if (isNew) {
        reader.onNewLeader();
      }
    } else if (fetched.epoch() > epoch) {
      turnTo(named.id(), context.network().roundTripNanos(node, named.node()));
    } else {
      search();
    }
  }
}
