package org.partisim.model.controller.kraft;

import static org.partisim.core.Time.MILLISECOND;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Timer;
import org.partisim.model.controller.common.BalanceCheck;
import org.partisim.model.controller.common.Controller;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.controller.common.ControllerThread;
import org.partisim.model.controller.common.Edit;
import org.partisim.model.controller.common.Elections;
import org.partisim.model.controller.common.Server;
import org.partisim.model.controller.kraft.Heartbeat.BrokerState;
import org.partisim.model.controller.kraft.Heartbeat.Reply;
import org.partisim.model.controller.kraft.Heartbeat.WantedState;
import org.partisim.model.controller.kraft.Registration.Status;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.probe.Cause;
import org.partisim.model.profile.ControlCost;
import org.partisim.model.protocol.IsrChannel;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Setting;

/**
 * The active KRaft controller for one epoch (Kafka's QuorumController). It decides on its own
 * memory, which runs ahead of the committed log, and answers only once a decision is committed.
 */
final class KraftController implements Controller {
  private static final int SESSION_CHECKS_PER_TIMEOUT = 8;
  private static final int PREFERRED_ELECTIONS_PER_STEP = 1000;
  private static final long PREFERRED_STEP_NANOS = 10 * MILLISECOND;

  /** What only the active controller knows of a broker. */
  private static final class Session {
    Registration registration;
    long heardAt;
    int appliedOffset;

    /** When shutting down: the offset that the other brokers must have applied before it may go. */
    int handoverOffset;

    boolean expiring;

    Session(Registration registration, long heardAt, int handoverOffset) {
      this.registration = registration;
      this.heardAt = heardAt;
      this.handoverOffset = handoverOffset;
    }

    boolean is(Status status) {
      return registration.status() == status;
    }
  }

  private final ControllerContext context;
  private final Voter voter;
  private final ControllerThread thread;
  private final MetadataLog log;
  private final LogLeader leader;
  private final Elections elections;
  private final long sessionNanos;
  private final long checkPeriodNanos;
  private final long checkPhaseNanos;
  private final Timer sessionCheck = new Timer(this::checkSessions);
  private final BalanceCheck balanceCheck;
  private final Int2ObjectMap<Session> sessions = new Int2ObjectLinkedOpenHashMap<>();
  private final Int2ObjectMap<PartitionState> uncommitted = new Int2ObjectOpenHashMap<>();
  private boolean closed;

  KraftController(
      ControllerContext context,
      Voter voter,
      ControllerThread thread,
      MetadataLog log,
      LogLeader leader) {
    this.context = context;
    balanceCheck = new BalanceCheck(context, this::checkBalance);
    this.voter = voter;
    this.thread = thread;
    this.log = log;
    this.leader = leader;
    elections = context.elections();
    sessionNanos = context.settings().nanos(Setting.BROKER_SESSION_TIMEOUT_MS);
    checkPeriodNanos =
        context.has(Feature.PERIODIC_FENCING) ? sessionNanos / SESSION_CHECKS_PER_TIMEOUT : 1;
    boolean isFirst = log.epoch == 0;
    checkPhaseNanos = isFirst ? context.phase(checkPeriodNanos) : context.now();
    // Sessions are not replicated, so every broker starts a fresh one, dead or alive.
    log.registrations
        .values()
        .forEach(
            known -> sessions.put(known.broker(), new Session(known, context.now(), log.end())));
    checkSessions();
    if (context.settings().flag(Setting.AUTO_LEADER_REBALANCE)
        && context.has(Feature.KRAFT_PREFERRED_ELECTION)) {
      long period = balanceCheck.periodNanos;
      balanceCheck.startAfter(isFirst ? context.phase(period) : period);
    }
  }

  @Override
  public Server server() {
    return voter;
  }

  void close() {
    closed = true;
    context.simulation().cancel(sessionCheck);
    balanceCheck.stop();
  }

  /** For the first controller: when a broker last sent a heartbeat before the run began. */
  void backdate(int broker, long heardAt) {
    session(broker).heardAt = heardAt;
    if (expiryCheckAt(heardAt) < sessionCheck.time()) {
      context.simulation().at(Math.max(context.now(), expiryCheckAt(heardAt)), sessionCheck);
    }
  }

  private Session session(int broker) {
    Session session = sessions.get(broker);
    if (session == null) {
      session = new Session(Registration.unknown(broker), context.now(), 0);
      sessions.put(broker, session);
    }
    return session;
  }

  private boolean isActive(int broker) {
    return session(broker).is(Status.ACTIVE);
  }

  void onHeartbeat(Heartbeat heartbeat, Consumer<Reply> reply) {
    int broker = heartbeat.broker();
    Session session = session(broker);
    if (session.registration.incarnation() == heartbeat.incarnation()) {
      session.heardAt = context.now();
      session.appliedOffset = heartbeat.offset();
      if (session.is(Status.ACTIVE) && heartbeat.wanted() == WantedState.SERVE) {
        reply.accept(new Reply(BrokerState.UNFENCED, log.end()));
        return;
      }
    }
    Cause cause =
        heartbeat.wanted() == WantedState.SHUT_DOWN
            ? context.causes().leaving(broker)
            : context.causes().joining(broker);
    thread.submit(
        cause,
        done ->
            decide(
                heartbeat,
                cause,
                done,
                brokerState -> reply.accept(new Reply(brokerState, log.end()))));
  }

  private void decide(
      Heartbeat heartbeat, Cause cause, Runnable done, Consumer<BrokerState> reply) {
    int broker = heartbeat.broker();
    Session session = session(broker);
    boolean isNew = session.registration.incarnation() != heartbeat.incarnation();
    boolean isLeaving = !isNew && heartbeat.wanted() == WantedState.SHUT_DOWN;
    if (isNew && session.is(Status.FENCED)) {
      change(
          new Registration(broker, heartbeat.incarnation(), context.now(), Status.FENCED),
          (state, active) ->
              heartbeat.clean() ? state : elections.removeFromElr(state, broker, active),
          cause,
          done,
          () -> reply.accept(BrokerState.FENCED));
    } else if (isLeaving && session.is(Status.ACTIVE)) {
      session.handoverOffset = Integer.MAX_VALUE;
      remove(
          session,
          Status.SHUTTING_DOWN,
          done,
          () -> {
            session.handoverOffset = log.end();
            reply.accept(BrokerState.UNFENCED);
          });
    } else if (isLeaving && session.is(Status.SHUTTING_DOWN) && isHandedOver(session)) {
      remove(session, Status.FENCED, done, () -> reply.accept(BrokerState.MAY_EXIT));
    } else if (!isNew && heartbeat.wanted() == WantedState.SERVE && session.is(Status.FENCED)) {
      session.heardAt = context.now();
      change(
          session.registration.with(Status.ACTIVE),
          elections::elect,
          cause,
          done,
          () -> {
            cause.onJoined(broker);
            reply.accept(BrokerState.UNFENCED);
          });
    } else {
      BrokerState brokerState = isNew ? BrokerState.DUPLICATE : standing(session, isLeaving);
      leader.append(
          new LogLeader.Entry(List.of(), null, 0, cause, () -> reply.accept(brokerState)));
      done.run();
    }
  }

  private static BrokerState standing(Session session, boolean isLeaving) {
    if (!session.is(Status.FENCED)) {
      return BrokerState.UNFENCED;
    }
    return isLeaving ? BrokerState.MAY_EXIT : BrokerState.FENCED;
  }

  private boolean isHandedOver(Session leaving) {
    return sessions.values().stream()
        .noneMatch(
            other -> other.is(Status.ACTIVE) && other.appliedOffset < leaving.handoverOffset);
  }

  /** The first of the periodic checks that finds a session expired. */
  private long expiryCheckAt(long heardAt) {
    long deadline = heardAt + sessionNanos;
    return deadline + Math.floorMod(checkPhaseNanos - deadline, checkPeriodNanos);
  }

  private void checkSessions() {
    long oldest = context.now();
    for (Session session : sessions.values()) {
      if (session.is(Status.FENCED) || session.expiring) {
        continue;
      }
      if (session.heardAt + sessionNanos <= context.now()) {
        session.expiring = true;
        thread.submit(
            context.causes().leaving(session.registration.broker()), done -> expire(session, done));
      } else {
        oldest = Math.min(oldest, session.heardAt);
      }
    }
    context.simulation().at(expiryCheckAt(oldest), sessionCheck);
  }

  private void expire(Session session, Runnable done) {
    session.expiring = false;
    if (session.is(Status.FENCED) || session.heardAt + sessionNanos > context.now()) {
      done.run();
    } else {
      remove(session, Status.FENCED, done, () -> {});
    }
  }

  /** Takes a broker out of every ISR and leadership. */
  private void remove(Session session, Status status, Runnable done, Runnable committed) {
    int broker = session.registration.broker();
    Cause cause = context.causes().leaving(broker);
    cause.onDetected();
    change(
        session.registration.with(status),
        (state, active) -> elections.without(state, other -> other == broker, active),
        cause,
        done,
        () -> {
          cause.onRemoved(broker);
          committed.run();
        });
  }

  /** Changes a broker's registration, and its partitions by a rule. */
  private void change(
      Registration registration,
      BiFunction<PartitionState, IntPredicate, PartitionState> rule,
      Cause cause,
      Runnable done,
      Runnable committed) {
    session(registration.broker()).registration = registration;
    List<PartitionState> states =
        decide(Edit.of(context.index().partitionsOf(registration.broker()), rule));
    thread.work(
        voter.nanos(ControlCost.KRAFT_BROKER_CHANGE),
        () -> write(states, registration, cause, done, committed));
  }

  @Override
  public void edit(Edit edit, Cause cause, Runnable committed) {
    thread.submit(cause, done -> write(decide(edit), null, cause, done, committed));
  }

  void onProposals(List<IsrChannel.Proposal> proposals, Consumer<List<PartitionState>> reply) {
    edit(
        Edit.granting(proposals, elections, broker -> session(broker).registration.since()),
        context.causeOf(proposals),
        () -> reply.accept(context.outcomeOf(proposals)));
  }

  /** Applies an edit in memory, and ends the reassignments that it completes. */
  private List<PartitionState> decide(Edit edit) {
    List<PartitionState> states = new ArrayList<>();
    IntPredicate active = this::isActive;
    for (int partition : edit.partitions().toIntArray()) {
      PartitionState state = uncommitted.get(partition);
      if (state == null) {
        state = context.history().stateAt(partition, context.history().end());
      }
      PartitionState next = edit.rule().apply(partition, state, active);
      while (next != null && next != state) {
        states.add(next);
        uncommitted.put(partition, next);
        state = next;
        next = elections.finishMove(state, active);
      }
    }
    return states;
  }

  private void write(
      List<PartitionState> states,
      @Nullable Registration registration,
      Cause cause,
      Runnable done,
      Runnable committed) {
    LogLeader.Entry entry =
        new LogLeader.Entry(
            states,
            registration,
            registration == null ? 0 : 1,
            cause,
            () -> {
              states.forEach(state -> uncommitted.remove(state.partition(), state));
              committed.run();
            });
    thread.work(
        voter.nanos(ControlCost.KRAFT_RECORD, entry.records()),
        () -> {
          leader.append(entry);
          done.run();
        });
  }

  private void checkBalance() {

    IntList displaced = context.index().displaced();
    for (int from = 0; from < displaced.size(); from += PREFERRED_ELECTIONS_PER_STEP) {
      IntList step =
          displaced.subList(from, Math.min(displaced.size(), from + PREFERRED_ELECTIONS_PER_STEP));
      voter
          .node()
          .after(
              from / PREFERRED_ELECTIONS_PER_STEP * PREFERRED_STEP_NANOS,
              () -> {
                if (!closed) {
                  edit(Edit.of(step, elections::prefer), Cause.NONE, () -> {});
                }
              });
    }
  }
}
