package org.partisim.model.controller.kraft;

import static org.partisim.core.Time.MILLISECOND;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Timer;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.controller.common.ControllerThread;
import org.partisim.model.controller.common.Server;
import org.partisim.model.controller.kraft.LogFetcher.Fetch;
import org.partisim.model.controller.kraft.LogFetcher.Fetched;
import org.partisim.model.infra.Call;
import org.partisim.model.infra.Node;
import org.partisim.model.probe.Cause;
import org.partisim.model.profile.ControlCost;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Setting;

/**
 * A member of the KRaft quorum: it follows the leader, and stands when that falls silent (KIP-595).
 */
final class Voter extends Server implements LogFetcher.Reader {
  private static final int VOTE_BYTES = 100;

  /** Timers on different machines never fire quite together; here that would split every vote. */
  private static final long TIMER_JITTER_NANOS = 20 * MILLISECOND;

  /** One round of asking for votes. A trial round changes no epoch (KIP-996). */
  private static final class Ballot {
    final boolean trial;
    final int epoch;
    final int offset;
    int votes;

    Ballot(boolean trial, int epoch, int offset) {
      this.trial = trial;
      this.epoch = epoch;
      this.offset = offset;
    }
  }

  private final int id;
  private final List<Voter> voters;
  private final MetadataLog log;
  private final LogFetcher fetcher;
  private final ControllerThread thread;
  private final Timer electionTimeout = new Timer(this::onSilence);
  private final long fetchTimeoutNanos;
  private final long electionTimeoutNanos;

  // On disk.
  private int epoch;
  private int votedIn;
  private int offset;

  private boolean booted = true;
  private boolean leaderLost;
  private @Nullable Ballot ballot;
  private @Nullable LogLeader leadership;
  private @Nullable KraftController controller;

  Voter(ControllerContext context, Node node, int id, List<Voter> voters, MetadataLog log) {
    super(context, node);
    this.id = id;
    this.voters = voters;
    this.log = log;
    fetcher = new LogFetcher(context, node, voters, id, this);
    thread = new ControllerThread(context, node);
    fetchTimeoutNanos = context.settings().nanos(Setting.QUORUM_FETCH_TIMEOUT_MS);
    electionTimeoutNanos = context.settings().nanos(Setting.QUORUM_ELECTION_TIMEOUT_MS);
    node.onStop(
        () -> {
          booted = false;
          endTerm();
          context.simulation().cancel(electionTimeout);
        });
  }

  int id() {
    return id;
  }

  @Override
  public int leastEpoch() {
    return epoch;
  }

  @Nullable KraftController controller() {
    return controller;
  }

  /** Starts in a quorum that has long had this leader. */
  void resume(Voter leader) {
    if (leader == this) {
      controller = new KraftController(context, this, thread, log, lead());
    } else {
      fetcher.resume(leader);
      awaitLeader();
    }
  }

  @Override
  protected void onBooted() {
    booted = true;
    leaderLost = true;
    node().listen();
    replay(log.records(MetadataLog.NOTHING, log.end()));
    fetcher.searchFrom(committedOffset());
    awaitElection();
  }

  private void replay(long records) {
    thread.submit(
        Cause.NONE, done -> thread.work(nanos(ControlCost.KRAFT_REPLAY_RECORD, records), done));
  }

  private int committedOffset() {
    return Math.min(offset, log.end());
  }

  void onFetch(Fetch fetch, Call<Fetched> call) {
    chargeMessage();
    if (leadership != null) {
      leadership.onFetch(fetch, call);
    } else {
      call.answer(
          Fetched.referral(epoch, leaderLost ? null : fetcher.leader()),
          context.now(),
          LogFetcher.FETCH_BYTES);
    }
  }

  @Override
  public long onFetched(Fetched fetched) {
    epoch = fetched.epoch();
    offset = fetched.offset();
    leaderLost = false;
    ballot = null;
    awaitLeader();
    if (fetched.records() == 0) {
      return 0;
    }
    replay(fetched.records());
    return node().host().disk().writeAndSync(fetched.bytes(), 1);
  }

  private void awaitLeader() {
    context
        .simulation()
        .after(fetchTimeoutNanos + context.phase(TIMER_JITTER_NANOS), electionTimeout);
  }

  private void awaitElection() {
    context
        .simulation()
        .after(electionTimeoutNanos + context.phase(electionTimeoutNanos), electionTimeout);
  }

  private void onSilence() {
    leaderLost = true;
    requestVotes(context.has(Feature.PRE_VOTE));
  }

  private void requestVotes(boolean trial) {
    if (!trial) {
      votedIn = ++epoch;
    }
    Ballot round = new Ballot(trial, epoch, committedOffset());
    ballot = round;
    awaitElection();
    tellOthers(other -> other.onVoteRequest(this, round));
    node().after(storeVoteNanos(round), () -> count(round));
  }

  private long storeVoteNanos(Ballot round) {
    return round.trial ? 0 : node().host().disk().writeAndSync(VOTE_BYTES, 1);
  }

  private void tellOthers(Consumer<Voter> message) {
    voters.stream().filter(other -> other != this).forEach(other -> tell(other, message));
  }

  private void tell(Voter other, Consumer<Voter> message) {
    context
        .network()
        .tell(
            node(),
            other.node(),
            VOTE_BYTES,
            () -> {
              if (other.booted) {
                message.accept(other);
              }
            });
  }

  private void onVoteRequest(Voter candidate, Ballot round) {
    enter(round.epoch);
    if (round.epoch < epoch
        || round.offset < committedOffset()
        || (round.trial ? !leaderLost : votedIn == epoch)) {
      return;
    }
    if (!round.trial) {
      votedIn = epoch;
      awaitElection();
    }
    node().after(storeVoteNanos(round), () -> tell(candidate, asker -> asker.count(round)));
  }

  private void enter(int heardOf) {
    if (heardOf > epoch) {
      epoch = heardOf;
      leaderLost = true;
      ballot = null;
      resign();
    }
  }

  private void count(Ballot round) {
    if (round != ballot || ++round.votes <= voters.size() / 2) {
      return;
    }
    ballot = null;
    if (round.trial) {
      requestVotes(false);
    } else if (epoch > log.epoch) {
      becomeLeader();
    }
  }

  private void becomeLeader() {
    LogLeader won = lead();
    int wonIn = epoch;
    tellOthers(other -> other.onElected(this, wonIn));
    Cause cause = context.causes().succession();
    // The controller may act once the record that opens the epoch is committed and replayed.
    won.append(
        new LogLeader.Entry(
            List.of(),
            null,
            1,
            cause,
            () ->
                thread.submit(
                    cause,
                    done -> {
                      controller = new KraftController(context, this, thread, log, won);
                      cause.onSucceeded();
                      done.run();
                    })));
  }

  private LogLeader lead() {
    fetcher.stop();
    context.simulation().cancel(electionTimeout);
    leaderLost = false;
    log.epoch = epoch;
    leadership = new LogLeader(context, this, voters.size(), log);
    return leadership;
  }

  private void onElected(Voter leader, int wonIn) {
    enter(wonIn);
    if (wonIn == epoch) {
      ballot = null;
      fetcher.turnTo(leader.id, 0);
      awaitLeader();
    }
  }

  /** Gives up the leadership, if it has it. */
  void resign() {
    if (leadership != null) {
      leadership.turnAwayFetches();
      endTerm();
      leaderLost = true;
      fetcher.searchFrom(offset);
      awaitElection();
    }
  }

  private void endTerm() {
    if (leadership != null) {
      offset = leadership.close();
      thread.clear();
    }
    if (controller != null) {
      controller.close();
    }
    leadership = null;
    controller = null;
    ballot = null;
  }

  /** A leader that stops in good order names its successor, who stands at once (EndQuorumEpoch). */
  @Override
  public void shutDown(Runnable done) {
    if (leadership != null) {
      int successor = leadership.bestFollower();
      int endedIn = epoch;
      tellOthers(other -> other.onResigned(endedIn, other.id == successor));
    }
    super.shutDown(done);
  }

  private void onResigned(int endedIn, boolean isSuccessor) {
    if (endedIn == epoch) {
      leaderLost = true;
      if (isSuccessor) {
        requestVotes(false);
      }
    }
  }
}
