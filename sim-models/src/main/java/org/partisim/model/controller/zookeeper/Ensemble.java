package org.partisim.model.controller.zookeeper;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.NEVER;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Timer;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.infra.Node;
import org.partisim.model.spec.Setting;

/**
 * The ZooKeeper servers as one service: it works while a leader has a majority. Its own election is
 * a delay rather than a protocol, and every client talks to the leader.
 */
final class Ensemble {
  /** How long an election waits for a better candidate (FastLeaderElection). */
  private static final long ELECTION_NANOS = 200 * MILLISECOND;

  /**
   * Ticks until followers give up a silent leader: {@code syncLimit} in ZooKeeper's sample file.
   */
  private static final int SYNC_LIMIT_TICKS = 5;

  /** A transaction that sets a partition's state, with the controller's epoch check. */
  private static final int WRITE_BYTES = 200;

  private static final int LEAST_SESSION_TICKS = 2;
  private static final int MOST_SESSION_TICKS = 20;

  private final ControllerContext context;
  private final long tickNanos;
  private final long tickPhaseNanos;
  private final long sessionNanos;
  private final List<ZkServer> servers = new ArrayList<>();
  private final Timer election = new Timer(this::elect);
  private final Runnable onRecovery;
  private @Nullable ZkServer leader;

  Ensemble(ControllerContext context, Runnable onRecovery) {
    this.context = context;
    this.onRecovery = onRecovery;
    tickNanos = Math.min(context.settings().nanos(Setting.TICK_TIME), NEVER / MOST_SESSION_TICKS);
    sessionNanos =
        Longs.constrainToRange(
            context.settings().nanos(Setting.ZOOKEEPER_SESSION_TIMEOUT_MS),
            LEAST_SESSION_TICKS * tickNanos,
            MOST_SESSION_TICKS * tickNanos);
    tickPhaseNanos = context.phase(tickNanos);
    for (int id = 0; id < context.cluster().controllers(); id++) {
      servers.add(new ZkServer(context, id, this));
    }
    leader = servers.get(context.random().nextInt(servers.size()));
  }

  List<ZkServer> servers() {
    return servers;
  }

  /** The session timeout that the servers grant. */
  long sessionNanos() {
    return sessionNanos;
  }

  /** When a session last heard from at a time expires: on the first tick after its timeout. */
  long expiryAfter(long heardAt) {
    long deadline = heardAt + sessionNanos;
    return deadline + Math.floorMod(tickPhaseNanos - deadline, tickNanos);
  }

  boolean isWorking() {
    return leader != null;
  }

  boolean isReachableFrom(Node client) {
    return leader != null && !client.isIsolated() && !client.isSuspended();
  }

  ZkServer leader() {
    return requireNonNull(leader);
  }

  private List<ZkServer> up() {
    return servers.stream().filter(ZkServer::isUp).toList();
  }

  /** A server has stopped, started, or changed its reach. */
  void review() {
    long delay = ELECTION_NANOS;
    if (leader != null) {
      if (leader.isUp() && up().size() > servers.size() / 2) {
        return;
      }
      if (leader.node().isFrozen() || leader.node().isIsolated()) {
        delay += SYNC_LIMIT_TICKS * tickNanos;
      }
      leader = null;
    }
    if (!election.isScheduled()) {
      context.simulation().after(delay, election);
    }
  }

  private void elect() {
    List<ZkServer> up = up();
    if (up.size() > servers.size() / 2) {
      leader = Iterables.getLast(up);
      onRecovery.run();
    }
  }

  /**
   * Logs writes on every server, and returns how long a majority takes.
   *
   * @param rounds how many groups follow one another, each waiting for the one before to commit
   */
  long log(int writes, int rounds, int syncsPerRound) {
    ZkServer first = leader();
    return up().stream()
        .mapToLong(
            server -> {
              long sync =
                  server
                      .node()
                      .host()
                      .disk()
                      .writeAndSync((long) writes * WRITE_BYTES, rounds * syncsPerRound);
              if (server == first) {
                return sync;
              }
              server.process(writes);
              return sync + rounds * context.network().roundTripNanos(first.node(), server.node());
            })
        .sorted()
        .skip(servers.size() / 2)
        .findFirst()
        .orElseThrow();
  }
}
