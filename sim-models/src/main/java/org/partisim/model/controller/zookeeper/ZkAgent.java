package org.partisim.model.controller.zookeeper;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.SECOND;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.model.controller.common.BrokerAgent;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.controller.common.ControllerLink;
import org.partisim.model.controller.common.ControllerThread;
import org.partisim.model.controller.common.Edit;
import org.partisim.model.controller.common.PartitionIndex;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.profile.ControlCost;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.IsrChannel;
import org.partisim.model.spec.Feature;

/** A broker in ZooKeeper mode: its registration, and its end of the controller's requests. */
final class ZkAgent extends BrokerAgent {
  private static final int SHUTDOWN_ATTEMPTS = 3;
  private static final long SHUTDOWN_RETRY_NANOS = 5 * SECOND;
  private static final int SHUTDOWN_BYTES = 40;

  /** How long a leader lets ISR changes gather before it notifies the controller of them. */
  private static final long ISR_NOTIFICATION_NANOS = 5 * SECOND;

  final ControllerThread controllerThread;
  private final ZooKeeperPlane plane;
  private final ControllerLink<ZkAgent> shutdowns;
  private final ControllerLink<ZkAgent> proposals;
  private @Nullable ZkSession session;
  private @Nullable ZkAgent controller;
  private @Nullable Runnable unansweredWrite;
  private boolean hasReplicas;

  ZkAgent(ControllerContext context, BrokerProcess broker, ZooKeeperPlane plane) {
    super(context, broker);
    this.plane = plane;

    controllerThread = new ControllerThread(context, node());
    shutdowns =
        new ControllerLink<>(context, node(), ControllerLink.TIMEOUT_NANOS, () -> controller);
    proposals =
        new ControllerLink<>(context, node(), ControllerLink.TIMEOUT_NANOS, () -> controller);
    hasReplicas = isServing();
    broker.proposeIsrThrough(
        context.has(Feature.ALTER_PARTITION) ? this::alterPartitions : this::writeIsrs);
    node()
        .onStop(
            () -> {
              controller = null;
              unansweredWrite = null;
              hasReplicas = false;
              plane.onStopped(this);
            });
  }

  @Override
  protected void onBooted() {
    loadLogs(this::register);
  }

  /** Opens a session and registers, waiting for ZooKeeper and for an earlier process's session. */
  void register() {
    ZkSession opened = plane.register(this);
    if (opened == null) {
      node().after(ZkSession.RECONNECT_NANOS, this::register);
      return;
    }
    session = opened;
    node().listen();
    if (unansweredWrite != null) {
      unansweredWrite.run();
    }
  }

  void heardFrom(ZkAgent sender) {
    if (controller != sender) {
      controller = sender;
      shutdowns.redirect();
      proposals.redirect();
    }
  }

  void onUpdateMetadata(int position, int partitions, Runnable answer) {
    thread.submit(
        nanos(ControlCost.UPDATE_METADATA_PARTITION, partitions),
        () -> {
          serve(position);
          if (!isServing()) {
            startServing();
          }
          answer.run();
        });
  }

  void onLeaderAndIsr(List<PartitionState> states, Runnable answer) {
    thread.submit(
        nanos(ControlCost.LEADER_AND_ISR_PARTITION, states.size()),
        () -> broker.apply(states, answer));
  }

  /**
   * A request about all its replicas. Those that have never changed need no objects unless it has
   * just started.
   */
  void onFullLeaderAndIsr(int position, int replicas, Runnable answer) {
    thread.submit(
        nanos(ControlCost.LEADER_AND_ISR_PARTITION, replicas),
        () -> {
          PartitionIndex index = context.index();
          List<PartitionState> states =
              hasReplicas ? index.changesOf(id(), 0, position) : index.statesOf(id(), position);
          hasReplicas = true;
          broker.apply(states, answer);
        });
  }

  void onStopReplica(IntList partitions, Runnable answer) {
    thread.submit(
        nanos(ControlCost.LEADER_AND_ISR_PARTITION, partitions.size()),
        () -> {
          broker.stopFollowing(partitions);
          answer.run();
        });
  }

  private <T> void ask(
      ControllerLink<ZkAgent> link,
      long bytes,
      BiConsumer<ZkController, Consumer<T>> question,
      Consumer<T> onAnswer) {
    link.call(
        bytes,
        (asked, reply) -> {
          ZkController active = plane.active();
          if (active == null || active.server() != asked) {
            return false;
          }
          question.accept(active, reply);
          return true;
        },
        onAnswer);
  }

  private void alterPartitions(
      List<IsrChannel.Proposal> wanted, Consumer<List<PartitionState>> accepted) {
    ask(
        proposals,
        IsrChannel.bytes(wanted),
        (active, reply) -> active.onProposals(wanted, reply),
        accepted);
  }

  /** Before KIP-497, the leader writes each ISR itself, one after another. */
  private void writeIsrs(
      List<IsrChannel.Proposal> wanted, Consumer<List<PartitionState>> accepted) {
    Edit edit = Edit.granting(wanted, context.elections(), plane::registeredAt);
    unansweredWrite =
        () ->
            new Writes(context, edit, plane::isRegistered)
                .send(
                    requireNonNull(session),
                    1,
                    context.causeOf(wanted),
                    () -> {
                      unansweredWrite = null;
                      plane.notifyOfIsrs(edit.partitions(), ISR_NOTIFICATION_NANOS);
                      List<PartitionState> outcome = context.outcomeOf(wanted);
                      node()
                          .after(
                              context.network().roundTripNanos(node(), node()),
                              () -> accepted.accept(outcome));
                    });
    unansweredWrite.run();
  }

  @Override
  protected void handOver() {
    requestShutdown(1);
    // Attempts that find no controller time out.
    node()
        .after(
            SHUTDOWN_ATTEMPTS * (ControllerLink.TIMEOUT_NANOS + SHUTDOWN_RETRY_NANOS), this::exit);
  }

  private void requestShutdown(int attempt) {
    this.<Boolean>ask(
        shutdowns,
        SHUTDOWN_BYTES,
        (active, reply) -> active.onControlledShutdown(id(), reply),
        drained -> {
          if (drained || attempt == SHUTDOWN_ATTEMPTS) {
            exit();
          } else {
            node().after(SHUTDOWN_RETRY_NANOS, () -> requestShutdown(attempt + 1));
          }
        });
  }

  @Override
  protected void beforeExit() {
    requireNonNull(session).close();
  }
}
