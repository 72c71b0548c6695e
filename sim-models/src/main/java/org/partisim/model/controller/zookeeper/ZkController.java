package org.partisim.model.controller.zookeeper;

import static org.partisim.core.Time.SECOND;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.partisim.model.controller.common.BalanceCheck;
import org.partisim.model.controller.common.Controller;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.controller.common.ControllerThread;
import org.partisim.model.controller.common.Edit;
import org.partisim.model.controller.common.Elections;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.metadata.Topic;
import org.partisim.model.probe.Cause;
import org.partisim.model.profile.ControlCost;
import org.partisim.model.protocol.IsrChannel;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Setting;

/**
 * The broker that holds the controller node, for one term (Kafka's KafkaController). Each change to
 * a partition is a read and a write of its node in ZooKeeper, and brokers hear of a phase's changes
 * only when all of them are written.
 */
final class ZkController implements Controller {
  /** A new controller's first look at the leaders' balance. */
  private static final long FIRST_BALANCE_CHECK_NANOS = 5 * SECOND;

  /** A part of an event; it is given the action that goes on to the next part. */
  private interface Step extends Consumer<Runnable> {}

  private final ControllerContext context;
  private final ZooKeeperPlane plane;
  private final ZkSession session;
  private final ZkAgent self;
  private final ControllerThread thread;
  private final Elections elections;
  private final Channels channels;
  private final int window;
  private final IntSet shuttingDown = new IntOpenHashSet();
  private final BalanceCheck balanceCheck;

  ZkController(ControllerContext context, ZooKeeperPlane plane, ZkSession session) {
    this.context = context;
    balanceCheck = new BalanceCheck(context, this::checkBalance);
    this.plane = plane;
    this.session = session;
    self = session.owner();
    thread = self.controllerThread;
    elections = context.elections();
    channels = new Channels(context, self);
    window =
        context.has(Feature.PIPELINED_ZOOKEEPER)
            ? context.settings().integer(Setting.ZOOKEEPER_MAX_IN_FLIGHT)
            : 1;
  }

  @Override
  public ZkAgent server() {
    return self;
  }

  ZkSession session() {
    return session;
  }

  /** Starts as a controller that has long been active. */
  void resume() {
    plane.sessions().forEach(channels::open);
    checkBalanceAfter(context.phase(balanceCheck.periodNanos));
  }

  void close() {
    thread.clear();
    channels.closeAll();
    balanceCheck.stop();
  }

  private boolean isActive(int broker) {
    return channels.has(broker) && !shuttingDown.contains(broker);
  }

  /**
   * Reads the whole cluster from ZooKeeper, tells every broker everything, and only then elects.
   */
  void onControllerFailover() {
    Cause cause = context.causes().succession();
    cause.onSucceeded();
    plane
        .departures()
        .keySet()
        .forEach((int broker) -> context.causes().leaving(broker).onDetected());
    History history = context.history();
    long replicas =
        history.families().stream()
            .mapToLong(
                family ->
                    family.spec().replication()
                        * family.topics().stream().mapToLong(Topic::partitionCount).sum())
            .sum();
    submit(
        cause,
        List.of(
            next -> session.write(1, 1, written -> cause.onWrites(1), next),
            next -> thread.work(self.nanos(ControlCost.ZK_CONTROLLER_START), next),
            next ->
                session.read(
                    plane.sessions().size() + history.topics().size() + history.partitionCount(),
                    window,
                    next),
            next -> thread.work(self.nanos(ControlCost.ZK_LOAD_PARTITION, replicas), next),
            next -> reconcile(true, next),
            next -> finishMoves(new IntArrayList(context.index().moving()), next),
            next -> {
              checkBalanceAfter(FIRST_BALANCE_CHECK_NANOS);
              next.run();
            }));
  }

  /** The watch on the brokers' nodes has fired. */
  void onBrokersChanged(Cause cause) {
    submit(cause, List.of(next -> session.read(1, 1, next), next -> reconcile(false, next)));
  }

  /** Deals with the brokers that have gone, and then with those that have come. */
  private void reconcile(boolean isNewTerm, Runnable done) {
    Int2IntMap gone = plane.departures();
    for (int broker : gone.keySet().toIntArray()) {
      context.causes().leaving(broker).onDetected();
      channels.close(broker);
      shuttingDown.remove(broker);
    }
    List<ZkSession> come =
        plane.sessions().stream().filter(broker -> !channels.has(broker.owner().id())).toList();
    if (gone.isEmpty() && come.isEmpty()) {
      done.run();
      return;
    }
    List<Step> steps = new ArrayList<>();
    steps.add(next -> thread.work(self.nanos(ControlCost.ZK_BROKER_CHANGE), next));
    // A broker that has bounced must lose its partitions before it counts as alive again.
    steps.add(
        welcome(come.stream().filter(broker -> !gone.containsKey(broker.owner().id())).toList()));
    steps.addAll(removal(gone, isNewTerm));
    steps.add(
        welcome(come.stream().filter(broker -> gone.containsKey(broker.owner().id())).toList()));
    steps.add(next -> electLeaderless(come, next));
    run(steps, done);
  }

  private Step welcome(List<ZkSession> brokers) {
    return next -> {
      for (ZkSession broker : brokers) {
        channels.open(broker);
        channels.sendAll(broker.owner().id());
      }
      next.run();
    };
  }

  /**
   * A running controller first moves the leaders and then shrinks the other ISRs. A new one does it
   * the other way round, and so writes the led partitions twice.
   */
  private List<Step> removal(Int2IntMap gone, boolean isNewTerm) {
    IntPredicate isGone = gone::containsKey;
    List<Step> elect = new ArrayList<>();
    List<Step> shrink = new ArrayList<>();
    for (int broker : gone.keySet().toIntArray()) {
      Cause cause = context.causes().leaving(broker);
      IntList led = partitionsOf(broker, state -> state.leader() == broker);
      IntList held = partitionsOf(broker, state -> state.bit(broker) != 0);
      elect.add(
          update(Edit.of(led, (state, active) -> elections.without(state, isGone, active)), cause));
      shrink.add(
          update(
              Edit.of(
                  held,
                  (state, active) ->
                      elections.without(
                          state, other -> other == broker, isNewTerm ? other -> false : active)),
              cause));
    }
    Step finish =
        next -> {
          plane.onHandled(gone);
          next.run();
        };
    return isNewTerm
        ? List.of(wave(shrink), wave(elect), finish)
        : List.of(wave(elect), wave(shrink), finish);
  }

  private void electLeaderless(List<ZkSession> come, Runnable done) {
    IntList leaderless = context.index().displaced();
    leaderless.removeIf(
        (int partition) ->
            context.history().latest(partition).leader() != PartitionState.NO_LEADER);
    int[] brokers = come.stream().mapToInt(broker -> broker.owner().id()).toArray();
    Cause cause =
        Arrays.stream(brokers)
            .mapToObj(context.causes()::joining)
            .filter(joining -> joining != Cause.NONE)
            .findFirst()
            .orElse(Cause.NONE);
    wave(List.of(update(Edit.of(leaderless, elections::elect), cause)))
        .accept(
            () -> {
              Arrays.stream(brokers)
                  .forEach(broker -> context.causes().joining(broker).onJoined(broker));
              done.run();
            });
  }

  private IntList partitionsOf(int broker, Predicate<PartitionState> wanted) {
    return IntArrayList.toList(
        context.index().statesOf(broker, context.history().end()).stream()
            .filter(wanted)
            .mapToInt(PartitionState::partition));
  }

  /** Moves a broker's partitions away; {@code reply} learns whether it leads no replicated one. */
  void onControlledShutdown(int broker, Consumer<Boolean> reply) {
    Cause cause = context.causes().leaving(broker);
    Predicate<PartitionState> leads =
        state -> state.leader() == broker && state.replicas().length > 1;
    thread.submit(
        cause,
        done -> {
          cause.onDetected();
          if (channels.has(broker)) {
            shuttingDown.add(broker);
          }
          IntList followed =
              partitionsOf(broker, state -> state.leader() != broker && state.bit(broker) != 0);
          BiFunction<PartitionState, IntPredicate, PartitionState> leave =
              (state, active) ->
                  (state.isr() & Elections.mask(state, active)) == 0
                      ? state
                      : elections.without(state, other -> other == broker, active);
          run(
              List.of(
                  next -> thread.work(self.nanos(ControlCost.ZK_CONTROLLED_SHUTDOWN), next),
                  wave(List.of(update(Edit.of(partitionsOf(broker, leads), leave), cause))),
                  next -> {
                    channels.sendStopReplica(broker, followed);
                    next.run();
                  },
                  wave(List.of(update(Edit.of(followed, leave), cause)))),
              () -> {
                if (partitionsOf(broker, state -> state.isInIsr(broker)).isEmpty()) {
                  cause.onRemoved(broker);
                }
                reply.accept(partitionsOf(broker, leads).isEmpty());
                done.run();
              });
        });
  }

  void onProposals(List<IsrChannel.Proposal> proposals, Consumer<List<PartitionState>> reply) {
    Edit edit = Edit.granting(proposals, elections, channels::registeredAt);
    Cause cause = context.causeOf(proposals);
    submit(
        cause,
        List.of(
            next -> write(edit, cause, next),
            next -> {
              reply.accept(context.outcomeOf(proposals));
              announceIsrs(edit.partitions(), next);
            }));
  }

  /** Leaders have written ISRs to ZooKeeper themselves, and left a notification. */
  void onIsrsWritten(IntList partitions) {
    submit(
        Cause.NONE,
        List.of(
            next -> session.read(partitions.size(), window, next),
            next -> announceIsrs(partitions, next)));
  }

  private void announceIsrs(IntList partitions, Runnable done) {
    channels.sendMetadata(partitions.size());
    finishMoves(partitions, done);
  }

  private void finishMoves(IntList partitions, Runnable done) {
    Edit edit = Edit.of(partitions, elections::finishMove);
    wave(List.of(next -> write(edit, context.causes().move(), next))).accept(done);
  }

  @Override
  public void edit(Edit edit, Cause cause, Runnable done) {
    submit(
        cause,
        List.of(
            wave(List.of(update(edit, cause))),
            next -> {
              done.run();
              finishMoves(edit.partitions(), next);
            }));
  }

  private void checkBalanceAfter(long delayNanos) {
    if (context.settings().flag(Setting.AUTO_LEADER_REBALANCE)) {
      balanceCheck.startAfter(delayNanos);
    }
  }

  /** Gives leadership back to each broker that lacks too much of its share. */
  private void checkBalance() {
    Int2ObjectMap<IntList> byPreferred = new Int2ObjectLinkedOpenHashMap<>();
    for (int partition : context.index().displaced().toIntArray()) {
      int preferred = context.history().latest(partition).replicas()[0];
      if (isActive(preferred) && !context.index().moving().contains(partition)) {
        byPreferred.computeIfAbsent(preferred, (int broker) -> new IntArrayList()).add(partition);
      }
    }
    long tolerated = context.settings().integer(Setting.LEADER_IMBALANCE_PERCENTAGE);
    for (int broker : byPreferred.keySet().toIntArray()) {
      IntList displaced = byPreferred.get(broker);
      if (displaced.size() * 100L
          > tolerated * partitionsOf(broker, state -> state.replicas()[0] == broker).size()) {
        edit(Edit.of(displaced, elections::prefer), Cause.NONE, () -> {});
      }
    }
  }

  /** Runs steps, and then sends the brokers what they changed. */
  private Step wave(List<Step> steps) {
    return next -> {
      int from = context.history().end();
      run(
          steps,
          () -> {
            channels.sendChanges(from);
            next.run();
          });
    };
  }

  /** Reads every partition of an edit, and writes those that it changes. */
  private Step update(Edit edit, Cause cause) {
    return next -> {
      if (!edit.partitions().isEmpty()) {
        thread.chargeTo(cause);
      }
      session.read(edit.partitions().size(), window, () -> write(edit, cause, next));
    };
  }

  private void write(Edit edit, Cause cause, Runnable done) {
    Writes writes = new Writes(context, edit, this::isActive);
    thread.work(
        self.nanos(ControlCost.ZK_CHANGE_PARTITION, writes.count()),
        () -> writes.send(session, window, cause, done));
  }

  private void submit(Cause cause, List<Step> steps) {
    thread.submit(cause, done -> run(steps, done));
  }

  private static void run(List<Step> steps, Runnable done) {
    if (steps.isEmpty()) {
      done.run();
    } else {
      steps.get(0).accept(() -> run(steps.subList(1, steps.size()), done));
    }
  }
}
