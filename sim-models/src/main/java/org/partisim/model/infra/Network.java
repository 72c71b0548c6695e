package org.partisim.model.infra;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Event;
import org.partisim.core.RandomStream;
import org.partisim.core.Simulation;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Scenario;

/** Carries messages between {@link Node}s, and makes the nodes and their machines. */
public final class Network {
  private static final double PIECE_SECONDS = 0.0005;

  /** One jumbo frame. With larger turns, a slow link is no longer shared fairly. */
  private static final int LEAST_PIECE_BYTES = 9000;

  private final Simulation simulation;
  private final RandomStream random;
  private final @Nullable Host sharedHost;
  private final boolean saturated;
  private final long roundTripNanos;
  private final long crossZoneRoundTripNanos;
  private final List<Event> held = new ArrayList<>();
  private long crossZoneBytes;

  public Network(Simulation simulation, Scenario scenario) {
    ClusterSpec cluster = scenario.cluster();
    // Sending as fast as possible asks for the sustained rate, which a page cache would overstate.
    saturated = scenario.producers().stream().anyMatch(producer -> producer.rate().isMax());
    this.simulation = simulation;
    random = simulation.random("network");
    sharedHost = cluster.sharedHost() ? new Host(simulation, cluster.hardware(), saturated) : null;
    roundTripNanos = (long) cluster.hardware().get(Machine.ROUND_TRIP);
    crossZoneRoundTripNanos = (long) cluster.hardware().get(Machine.CROSS_ZONE_ROUND_TRIP);
  }

  /** A new machine, or the only one when the scenario shares it. */
  public Host host(Hardware hardware) {
    return sharedHost != null ? sharedHost : new Host(simulation, hardware, saturated);
  }

  /** A running broker, controller or ZooKeeper server. */
  public Node server(String name, Host host, int zone) {
    return new Node(this, name, host, zone, true);
  }

  /** A running client on a machine of its own. */
  public Node client(String name, Hardware hardware, int zone) {
    return new Node(this, name, host(hardware), zone, false);
  }

  /**
   * Sends one message outside any {@link Connection}. It is lost if the receiver has ended or is
   * cut off when it arrives.
   */
  public void tell(Node from, Node to, long bytes, Runnable onArrival) {
    long now = simulation.now();
    long arrival =
        carry(from, to, Math.max(now, from.pausedUntil()), bytes, false)
            + roundTripNanos(from, to) / 2;
    to.after(
        arrival - now,
        () -> {
          if (!from.isCutOffFrom(to)) {
            onArrival.run();
          }
        });
  }

  public long roundTripNanos(Node from, Node to) {
    return from.zone() == to.zone() ? roundTripNanos : crossZoneRoundTripNanos;
  }

  /**
   * Books a message on both machines' interfaces and returns when its last byte has left. Messages
   * with records queue behind each other. Others use bandwidth too, but slip between their packets.
   */
  long carry(Node from, Node to, long readyAt, long bytes, boolean records) {
    if (from.zone() != to.zone()) {
      crossZoneBytes += bytes;
    }
    Host source = from.host();
    Host target = to.host();
    if (source == target) {
      return readyAt;
    }
    long queued =
        Math.max(source.out().transfer(readyAt, bytes), target.in().transfer(readyAt, bytes));
    return records ? queued : readyAt + source.out().nanosFor(bytes);
  }

  /** The time that bytes take on an idle link between two nodes. */
  long transferNanos(Node from, Node to, long bytes) {
    return from.host() == to.host()
        ? 0
        : Math.max(from.host().out().nanosFor(bytes), to.host().in().nanosFor(bytes));
  }

  /**
   * How much a connection sends in one turn on a link. Real turns are packets; these are as large
   * as they can be without holding the other connections up noticeably, since each is an event.
   */
  long pieceBytes(Node from, Node to, long windowBytes) {
    if (from.host() == to.host()) {
      return windowBytes;
    }
    double bytesPerSecond =
        Math.min(
            from.host().hardware().get(Machine.NETWORK), to.host().hardware().get(Machine.NETWORK));
    double largest = Math.max(LEAST_PIECE_BYTES, bytesPerSecond * PIECE_SECONDS);
    // A whole number of them fills the window.
    return windowBytes / (long) Math.ceil(windowBytes / largest);
  }

  /** Keeps a message that met a partition, as TCP would by retransmitting. */
  void hold(Event message) {
    held.add(message);
  }

  void releaseHeld() {
    held.forEach(message -> simulation.after(0, message));
    held.clear();
  }

  public long crossZoneBytes() {
    return crossZoneBytes;
  }

  public Simulation simulation() {
    return simulation;
  }

  RandomStream random() {
    return random;
  }
}
