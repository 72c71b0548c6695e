package org.partisim.model.infra;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.partisim.core.Simulation;
import org.partisim.core.resource.Cpu;
import org.partisim.core.resource.ThreadPool;
import org.partisim.core.resource.Worker;

/** A process on a {@link Host}. What it had scheduled dies with it. */
public final class Node {
  private final Network network;
  private final String name;
  private final Host host;
  private final int zone;
  private final boolean server;
  private final Cpu cpu;
  private final List<Runnable> stopActions = new ArrayList<>();

  /** The connections to and from it that are open or opening. */
  final Set<Connection> connections = new LinkedHashSet<>();

  private boolean running = true;
  private boolean frozen;
  private boolean isolated;
  private boolean listening = true;
  private int incarnation;
  private long silentSince;
  private long suspendedUntil;
  private int accepted;

  Node(Network network, String name, Host host, int zone, boolean server) {
    this.network = network;
    this.name = name;
    this.host = host;
    this.zone = zone;
    this.server = server;
    this.cpu = new Cpu(host.cores());
  }

  public String name() {
    return name;
  }

  public Host host() {
    return host;
  }

  public int zone() {
    return zone;
  }

  public Cpu cpu() {
    return cpu;
  }

  public boolean isRunning() {
    return running;
  }

  /** Whether it went down with its host, and has not started since. */
  public boolean isFrozen() {
    return frozen;
  }

  public boolean isIsolated() {
    return isolated;
  }

  /** Changes each time the process ends. */
  public int incarnation() {
    return incarnation;
  }

  /** Runs an action later, unless this process has ended by then. A pause puts it off. */
  public void after(long delayNanos, Runnable action) {
    int scheduledIn = incarnation;
    Simulation simulation = network.simulation();
    simulation.after(
        delayNanos,
        () -> {
          if (!running || incarnation != scheduledIn) {
            return;
          }
          if (pausedUntil() > simulation.now()) {
            after(pausedUntil() - simulation.now(), action);
          } else {
            action.run();
          }
        });
  }

  /** Stops every thread for a time, as a garbage collection does. Its host still takes packets. */
  public void pause(long nanos) {
    cpu.pauseUntil(Math.max(pausedUntil(), network.simulation().now() + nanos));
  }

  /** A pause that is long enough for its peers to notice the silence. */
  public void suspend(long nanos) {
    pause(nanos);
    suspendedUntil = pausedUntil();
    silentSince = network.simulation().now();
  }

  public long pausedUntil() {
    return cpu.pausedUntil();
  }

  public boolean isSuspended() {
    return suspendedUntil > network.simulation().now();
  }

  /**
   * Whether some peer is still waiting for an answer from the process that it had before it froze.
   */
  public boolean keepsPeersWaiting() {
    return frozen && connections.stream().anyMatch(each -> each.isOpen() && each.inFlight() > 0);
  }

  /** Numbers a connection that it has just accepted. */
  int accept() {
    return accepted++ & Integer.MAX_VALUE;
  }

  /** A thread of this process for long jobs; they are dropped when the process ends. */
  public Worker newWorker() {
    Worker worker = new Worker(network.simulation(), cpu);
    onStop(worker::clear);
    return worker;
  }

  /** A pool of this process's threads for short jobs. */
  public ThreadPool newThreads(int count) {
    ThreadPool pool = new ThreadPool(network.simulation(), cpu, count);
    onStop(pool::clear);
    return pool;
  }

  /** Runs an action each time the process ends, to drop what it held in memory. */
  public void onStop(Runnable action) {
    stopActions.add(action);
  }

  /** Ends the process; its peers see their connections reset. */
  public void kill() {
    stop();
    resetConnections();
  }

  /** Ends the process with its host: its peers hear nothing. */
  public void freeze() {
    frozen = true;
    silentSince = network.simulation().now();
    stop();
  }

  private void stop() {
    if (running) {
      running = false;
      suspendedUntil = 0;
      cpu.pauseUntil(0);
      incarnation++;
      List.copyOf(connections).forEach(connection -> connection.abandonIfFrom(this));
      stopActions.forEach(Runnable::run);
    }
  }

  /** Starts the process again. It refuses connections until {@link #listen} is called. */
  public void start() {
    if (frozen) {
      frozen = false;
      resetConnections();
    }
    running = true;
    listening = false;
  }

  public void listen() {
    listening = true;
  }

  boolean accepts() {
    return running && listening;
  }

  private void resetConnections() {
    List.copyOf(connections).forEach(Connection::reset);
  }

  /** Cuts it off from servers on other machines; clients still reach it. */
  public void isolate() {
    isolated = true;
    silentSince = network.simulation().now();
  }

  /** Ends the isolation. What was sent meanwhile on connections that are still open arrives. */
  public void heal() {
    isolated = false;
    network.releaseHeld();
  }

  long silentSince() {
    return silentSince;
  }

  /**
   * Whether a partition lies between the two. Isolated servers of one zone reach each other only if
   * they share a machine.
   */
  public boolean isCutOffFrom(Node other) {
    return (isolated || other.isolated)
        && server
        && other.server
        && !(isolated && other.isolated && host == other.host);
  }
}
