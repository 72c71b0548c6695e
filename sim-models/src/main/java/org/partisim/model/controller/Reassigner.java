package org.partisim.model.controller;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMaps;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Timer;
import org.partisim.model.controller.common.BrokerAgent;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.controller.common.Edit;
import org.partisim.model.controller.common.Elections;
import org.partisim.model.controller.common.Plane;
import org.partisim.model.controller.placement.Balancer;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.probe.Cause;
import org.partisim.model.protocol.ReplicationThrottle;

/**
 * Moves replicas as a rebalancing tool would: it plans, sets the throttle, starts all moves, waits
 * for them, lifts the throttle and elects the preferred leaders. Requests made meanwhile share the
 * next plan.
 */
public final class Reassigner {
  private static final long WAIT_NANOS = 100 * MILLISECOND;

  /**
   * The tool looks at its moves this often, as Cruise Control does, and so lifts the throttle late.
   */
  private static final long PROGRESS_CHECK_NANOS = 10 * SECOND;

  private record MoveRequest(long throttle, Cause cause, Runnable done) {}

  private final ControllerContext context;
  private final Plane plane;
  private final Administrator administrator;
  private final BitSet retired = new BitSet();
  private final List<MoveRequest> requests = new ArrayList<>();
  private final Timer begin = new Timer(this::begin);
  private final Timer lift = new Timer(() -> throttle(0, Int2ObjectMaps.emptyMap()));
  private @Nullable Runnable afterMoves;
  private boolean running;

  Reassigner(ControllerContext context, Plane plane, Administrator administrator) {
    this.context = context;
    this.plane = plane;
    this.administrator = administrator;
    context.history().observe((before, after) -> checkMoves());
  }

  boolean isBusy() {
    return running || !requests.isEmpty();
  }

  /** The brokers that are not retired, running or not. */
  public List<BrokerAgent> members() {
    return plane.agents().stream()
        .filter(broker -> !retired.get(broker.id()))
        .collect(Collectors.toList());
  }

  /** From now on a broker is given no replicas, and the next plan takes away those that it has. */
  public void retire(int broker) {
    retired.set(broker);
  }

  /** Takes back a retirement that could not be completed. */
  public void reinstate(int broker) {
    retired.clear(broker);
  }

  /**
   * Evens out the replicas, copying at most {@code throttle} bytes a second per broker unless that
   * is 0.
   */
  public void rebalance(long throttle, Cause cause, Runnable done) {
    requests.add(new MoveRequest(throttle, cause, done));
    context.simulation().after(0, begin);
  }

  private void begin() {
    if (running || requests.isEmpty()) {
      return;
    }
    if (administrator.isBusy()
        || members().stream()
            .anyMatch(broker -> broker.node().isRunning() && !broker.isServing())) {
      context.simulation().after(WAIT_NANOS, begin);
      return;
    }
    running = true;
    List<MoveRequest> granted = List.copyOf(requests);
    requests.clear();
    MoveRequest last = granted.get(granted.size() - 1);
    BitSet receivers = new BitSet();
    members().stream().filter(BrokerAgent::isServing).forEach(broker -> receivers.set(broker.id()));
    Int2ObjectMap<int[]> plan =
        new Balancer(
                context.history(), context.cluster(), plane.agents().size(), receivers, retired)
            .plan(context.random());
    plan.forEach(context.index()::assign);
    IntList partitions = new IntArrayList(plan.keySet());
    Elections elections = context.elections();
    context.causes().setMove(last.cause);
    context.simulation().cancel(lift);
    throttle(last.throttle, plan);
    administrator.request(
        Edit.of(
            partitions, (state, active) -> elections.startMove(state, plan.get(state.partition()))),
        last.cause,
        () -> {
          afterMoves =
              () -> {
                context.simulation().after(PROGRESS_CHECK_NANOS, lift);
                administrator.request(
                    Edit.of(partitions, elections::prefer), last.cause, () -> end(granted));
              };
          checkMoves();
        });
  }

  private void checkMoves() {
    if (afterMoves != null && context.index().moving().isEmpty()) {
      context.simulation().after(0, afterMoves);
      afterMoves = null;
    }
  }

  private void end(List<MoveRequest> granted) {
    running = false;
    context.causes().setMove(Cause.NONE);
    granted.forEach(request -> request.done.run());
    begin();
  }

  /** A partition's present replicas count as leaders, and its new ones as followers. */
  private void throttle(long bytesPerSecond, Int2ObjectMap<int[]> plan) {
    List<ReplicationThrottle> throttles =
        Stream.generate(
                () ->
                    new ReplicationThrottle(
                        bytesPerSecond, new IntOpenHashSet(), new IntOpenHashSet()))
            .limit(context.brokers().size())
            .toList();
    for (int partition : bytesPerSecond == 0 ? IntArrays.EMPTY_ARRAY : plan.keySet().toIntArray()) {
      PartitionState state = context.history().latest(partition);
      for (int added : plan.get(partition)) {
        if (state.bit(added) == 0) {
          throttles.get(added).followerSide().add(partition);
          Arrays.stream(state.replicas())
              .forEach(held -> throttles.get(held).leaderSide().add(partition));
        }
      }
    }
    context.brokers().forEach(broker -> broker.throttleReplication(throttles.get(broker.id())));
  }
}
