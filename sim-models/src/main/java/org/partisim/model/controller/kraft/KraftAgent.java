package org.partisim.model.controller.kraft;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.partisim.core.Timer;
import org.partisim.model.controller.common.BrokerAgent;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.controller.common.ControllerLink;
import org.partisim.model.controller.kraft.Heartbeat.BrokerState;
import org.partisim.model.controller.kraft.Heartbeat.Reply;
import org.partisim.model.controller.kraft.Heartbeat.WantedState;
import org.partisim.model.controller.kraft.LogFetcher.Fetched;
import org.partisim.model.infra.Host;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.profile.ControlCost;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.IsrChannel;
import org.partisim.model.spec.Setting;

/**
 * A KRaft broker's heartbeats (BrokerLifecycleManager) and its replay of the log (MetadataLoader).
 */
final class KraftAgent extends BrokerAgent implements LogFetcher.Reader {
  private static final long SHUTDOWN_HEARTBEAT_NANOS = 50 * MILLISECOND;

  /** How long a stopping broker waits for the controller's leave. */
  private static final long SHUTDOWN_TIMEOUT_NANOS = 300 * SECOND;

  private static final int UNREGISTERED = Integer.MAX_VALUE;

  private final MetadataLog log;
  private final LogFetcher fetcher;
  private final ControllerLink<Voter> heartbeats;
  private final ControllerLink<Voter> proposals;
  private final long heartbeatNanos;
  private final Timer nextHeartbeat = new Timer(this::beat);
  private WantedState wanted = WantedState.SERVE;
  private int registeredOffset;
  private int fetchedOffset;
  private int appliedOffset;
  private boolean replaying;

  KraftAgent(ControllerContext context, BrokerProcess broker, List<Voter> voters, MetadataLog log) {
    super(context, broker);
    this.log = log;
    fetcher = new LogFetcher(context, node(), voters, LogFetcher.OBSERVER, this);
    heartbeatNanos = context.settings().nanos(Setting.BROKER_HEARTBEAT_INTERVAL_MS);
    long sessionNanos = context.settings().nanos(Setting.BROKER_SESSION_TIMEOUT_MS);
    heartbeats =
        new ControllerLink<>(context, node(), Math.max(SECOND, sessionNanos / 2), fetcher::leader);
    proposals =
        new ControllerLink<>(context, node(), ControllerLink.TIMEOUT_NANOS, fetcher::leader);
    broker.proposeIsrThrough(
        (changes, accepted) ->
            ask(
                proposals,
                IsrChannel.bytes(changes),
                (controller, reply) -> controller.onProposals(changes, reply),
                accepted));
    node().onStop(() -> context.simulation().cancel(nextHeartbeat));
  }

  /** Starts as a broker that has long been part of the cluster. */
  void resume(Voter leader) {
    fetcher.resume(leader);
    long phase = context.phase(heartbeatNanos);
    requireNonNull(leader.controller()).backdate(id(), phase - heartbeatNanos);
    context.simulation().after(phase, nextHeartbeat);
  }

  @Override
  protected void onBooted() {
    wanted = WantedState.STAY_FENCED;
    registeredOffset = UNREGISTERED;
    fetchedOffset = MetadataLog.NOTHING;
    appliedOffset = MetadataLog.NOTHING;
    replaying = false;
    fetcher.searchFrom(MetadataLog.NOTHING);
    beat();
  }

  private static <T> void ask(
      ControllerLink<Voter> link,
      long bytes,
      BiConsumer<KraftController, Consumer<T>> question,
      Consumer<T> onAnswer) {
    link.call(
        bytes,
        (voter, reply) -> {
          KraftController controller = voter.controller();
          if (controller != null) {
            question.accept(controller, reply);
          }
          return controller != null;
        },
        onAnswer);
  }

  private void beat() {
    if (!heartbeats.isBusy()) {
      context.simulation().cancel(nextHeartbeat);
      Heartbeat heartbeat =
          new Heartbeat(id(), node().incarnation(), appliedOffset, wasClosedCleanly(), wanted);
      KraftAgent.<Reply>ask(
          heartbeats,
          Heartbeat.BYTES,
          (controller, reply) -> controller.onHeartbeat(heartbeat, reply),
          reply -> onReply(heartbeat, reply));
    }
  }

  private void onReply(Heartbeat sent, Reply reply) {
    if (reply.brokerState() == BrokerState.MAY_EXIT) {
      exit();
      return;
    }
    if (reply.brokerState() == BrokerState.FENCED && registeredOffset == UNREGISTERED) {
      registeredOffset = reply.offset();
      replay();
    } else if (reply.brokerState() == BrokerState.UNFENCED && !isServing()) {
      startServing();
    }
    long pause = wanted == WantedState.SHUT_DOWN ? SHUTDOWN_HEARTBEAT_NANOS : heartbeatNanos;
    context.simulation().after(wanted == sent.wanted() ? pause : 0, nextHeartbeat);
  }

  @Override
  protected void handOver() {
    wanted = WantedState.SHUT_DOWN;
    beat();
    node().after(SHUTDOWN_TIMEOUT_NANOS, this::exit);
  }

  @Override
  public int leastEpoch() {
    return 0;
  }

  @Override
  public void onNewLeader() {
    heartbeats.redirect();
    proposals.redirect();
  }

  /**
   * The records queue for the leader's network behind those for the other brokers. They are booked
   * here because Kafka fetches them in pieces, so no request times out however long the whole
   * takes.
   */
  @Override
  public long onFetched(Fetched fetched) {
    long now = context.now();
    Host from = requireNonNull(fetched.leader()).node().host();
    Host to = node().host();
    long transferNanos =
        from == to || fetched.bytes() == 0
            ? 0
            : Math.max(
                    from.out().transfer(now, fetched.bytes()),
                    to.in().transfer(now, fetched.bytes()))
                - now;
    node()
        .after(
            transferNanos,
            () -> {
              fetchedOffset = Math.max(fetchedOffset, fetched.offset());
              replay();
            });
    return transferNanos;
  }

  /**
   * Publishes what has arrived as one image: first to clients, then to the replicas. A new process
   * waits for its own registration, since older metadata may still name it a leader.
   */
  private void replay() {
    if (replaying || fetchedOffset <= appliedOffset || fetchedOffset < registeredOffset) {
      return;
    }
    replaying = true;
    int from = appliedOffset;
    int to = fetchedOffset;
    long work =
        nanos(ControlCost.KRAFT_REPLAY_RECORD, log.records(from, to))
            + nanos(ControlCost.KRAFT_COPY_PARTITION, log.copiedPartitions(from, to));
    thread.submit(
        work,
        () -> {
          int position = log.position(to);
          serve(position);
          if (from == MetadataLog.NOTHING) {
            loadLogs(() -> apply(context.index().statesOf(id(), position), to));
          } else {
            apply(context.index().changesOf(id(), log.position(from), position), to);
          }
        });
  }

  private void apply(List<PartitionState> states, int offset) {
    broker.apply(
        states,
        () -> {
          appliedOffset = offset;
          replaying = false;
          if (wanted == WantedState.STAY_FENCED) {
            wanted = WantedState.SERVE;
            beat();
          } else if (wanted == WantedState.SHUT_DOWN) {
            broker.stopFollowing(
                IntArrayList.toList(
                    states.stream()
                        .filter(state -> !state.isInIsr(id()))
                        .mapToInt(PartitionState::partition)));
          }
          replay();
        });
  }
}
