package org.partisim.model.infra;

import static org.partisim.core.Time.SECOND;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Simulation;
import org.partisim.core.Timer;
import org.partisim.model.infra.Request.Stage;

/**
 * A TCP connection as Kafka uses one. The server reads one request at a time and reads no more
 * until it has responded (SocketServer). A reset or a timeout fails everything in flight, and the
 * next attempt to connect waits out a backoff (NetworkClient).
 */
public final class Connection {
  /** Hears of changes at the client's end. */
  public interface Listener {
    default void onOpen() {}

    /** After the requests in flight have failed. Also when an attempt to connect fails. */
    default void onClose() {}
  }

  private enum State {
    CLOSED,
    OPENING,
    OPEN
  }

  private static final Listener NOBODY = new Listener() {};

  final Simulation simulation;
  private final Network network;
  private final Node client;
  private final Node server;
  private final Socket socket;
  private final Listener listener;
  private final long roundTripNanos;

  private final double responseNanosPerByte;
  private final Timer timeout = new Timer(this::checkTimeout);

  private State state = State.CLOSED;
  private int session;
  private int serverIncarnation;
  private int failures;
  private long retryAt;

  // In flight, oldest first. The server has answered those before `serving`.
  private @Nullable Request oldest;
  private @Nullable Request newest;
  private @Nullable Request serving;
  private int inFlight;
  private long bytesInFlight;
  private double requestNanosPerByte;
  private long windowNanos;
  private long windowFreeAt;
  private long writtenAt;
  private long unmutedAt;
  private long lastResponseAt;

  public Connection(Network network, Node client, Node server, Socket socket) {
    this(network, client, server, socket, NOBODY);
  }

  public Connection(Network network, Node client, Node server, Socket socket, Listener listener) {
    this.simulation = network.simulation();
    this.network = network;
    this.client = client;
    this.server = server;
    this.socket = socket;
    this.listener = listener;
    roundTripNanos =
        socket.roundTripNanos() > 0
            ? socket.roundTripNanos()
            : network.roundTripNanos(client, server);
    refillAfter(0);
    responseNanosPerByte = (double) roundTripNanos / socket.responseWindowBytes();
  }

  /** Sets how long the client takes to notice room in its socket buffer and write more. */
  public void refillAfter(long nanos) {
    windowNanos = roundTripNanos + nanos;
    requestNanosPerByte = (double) windowNanos / socket.requestWindowBytes();
  }

  public boolean isOpen() {
    return state == State.OPEN;
  }

  public boolean isOpening() {
    return state == State.OPENING;
  }

  /** The size of the requests in flight. */
  public long bytesInFlight() {
    return bytesInFlight;
  }

  /** Whether its last attempt or session ended in failure, and it has not opened since. */
  public boolean hasFailed() {
    return state != State.OPEN && failures > 0;
  }

  public int inFlight() {
    return inFlight;
  }

  public void forEachInFlight(Consumer<Request> action) {
    for (Request request = oldest; request != null; request = request.next) {
      action.accept(request);
    }
  }

  /** When the client will have handed the last request's final byte to the network. */
  public long writtenAt() {
    return writtenAt;
  }

  /** Starts to connect, after any backoff, unless it is open or opening. */
  public void open() {
    if (state != State.CLOSED || !client.isRunning()) {
      return;
    }
    state = State.OPENING;
    client.connections.add(this);
    server.connections.add(this);
    long start = Math.max(simulation.now(), retryAt);
    // One round trip for TCP and one for ApiVersions.
    later(start + 2 * roundTripNanos, () -> finishOpening(start + socket.setupTimeoutNanos()));
  }

  private void finishOpening(long deadline) {
    long now = simulation.now();
    if (isSilent()) {
      // TCP sends its SYN again about every second.
      later(
          Math.max(now, Math.min(deadline, now + SECOND)),
          now + SECOND < deadline ? () -> finishOpening(deadline) : this::fail);
    } else if (!server.accepts()) {
      fail();
    } else {
      state = State.OPEN;
      failures = 0;
      serverIncarnation = server.incarnation();
      for (Request queued = oldest; queued != null; queued = queued.next) {
        transmit(queued, now);
      }
      listener.onOpen();
    }
  }

  /**
   * Sends a request at {@code readyAt}, which is now or later, connecting first if need be.
   *
   * @param records whether it carries records, and so queues for the network
   */
  public void send(Request request, long readyAt, long bytes, boolean records) {
    request.sendOn(this);
    request.session = session;
    request.stage = Stage.OUTBOUND;
    request.bytes = bytes;
    request.records = records;
    request.next = null;
    if (newest == null) {
      oldest = request;
    } else {
      newest.next = request;
    }
    newest = request;
    if (serving == null) {
      serving = request;
    }
    inFlight++;
    bytesInFlight += bytes;
    if (state == State.OPEN) {
      transmit(request, readyAt);
    } else {
      open();
    }
  }

  /** Sends a small request now. */
  public void send(Request request, long bytes) {
    send(request, simulation.now(), bytes, false);
  }

  private void transmit(Request request, long readyAt) {
    long left = network.carry(client, server, readyAt, request.bytes, request.records);
    if (request.records) {
      // One window passes per round trip, the first of them at once.
      windowFreeAt = Math.max(windowFreeAt, readyAt) + (long) (request.bytes * requestNanosPerByte);
      left = Math.max(left, windowFreeAt - windowNanos);
    }
    writtenAt = left;
    request.sentAt = readyAt;
    request.serverIncarnation = serverIncarnation;
    simulation.at(left + roundTripNanos / 2, request);
    if (!timeout.isScheduled()) {
      simulation.at(readyAt + socket.requestTimeoutNanos(), timeout);
    }
  }

  /** Moves a request on when its event fires. */
  void advance(Request request) {
    Stage stage = request.stage;
    if (stage == Stage.SERVED) {
      if (request.serverIncarnation == server.incarnation()) {
        request.onWake();
      }
    } else if (request.session != session) {
      return;
    } else if (client.isCutOffFrom(server)) {
      network.hold(request);
    } else if (stage == Stage.INBOUND) {
      oldest = request.next;
      if (oldest == null) {
        newest = null;
      }
      inFlight--;
      bytesInFlight -= request.bytes;
      request.onResponse();
    } else if (request.serverIncarnation == server.incarnation()) {
      request.stage = Stage.WAITING;
      if (request == serving) {
        serve(request);
      }
    }
  }

  private void serve(Request request) {
    long readAt = unmutedAt;
    long unread = request.bytes - socket.requestWindowBytes();
    if (unread > 0) {
      // What the socket buffers could not hold crosses only once the server reads again.
      readAt +=
          Math.max((long) (unread * requestNanosPerByte), client.host().out().nanosFor(unread));
    }
    if (readAt > simulation.now()) {
      simulation.at(readAt, request);
    } else {
      request.stage = Stage.SERVED;
      request.onArrival();
    }
  }

  void respond(Request request, long readyAt, long bytes, boolean records) {
    endIdling(request);
    request.stage = Stage.INBOUND;
    if (request.session != session) {
      return;
    }
    long left = network.carry(server, client, readyAt, bytes, records);
    if (bytes > socket.responseWindowBytes()) {
      left = Math.max(left, readyAt + (long) (bytes * responseNanosPerByte) - roundTripNanos);
    }
    lastResponseAt = Math.max(lastResponseAt, left + roundTripNanos / 2);
    simulation.at(lastResponseAt, request);
    unmutedAt = left;
    Request next = request.next;
    serving = next;
    if (next != null && next.stage == Stage.WAITING) {
      simulation.at(left, next);
    }
  }

  /** One timer serves all requests: most are answered long before it looks. */
  private void checkTimeout() {
    Request first = oldest;
    if (first == null) {
      return;
    }
    long now = simulation.now();
    if (first.idle) {
      first.sentAt = latestRound(first);
    }
    long due = first.sentAt + socket.requestTimeoutNanos();
    if (due > now) {
      simulation.at(due, timeout);
    } else {
      fail();
    }
  }

  void endIdling(Request request) {
    if (request.idle) {
      request.idle = false;
      request.sentAt = latestRound(request);
    }
  }

  /** When an idle long poll was last sent again: just now, or when the server fell silent. */
  private long latestRound(Request request) {
    return isSilent()
        ? Math.max(request.sentAt, Math.max(client.silentSince(), server.silentSince()))
        : simulation.now();
  }

  private boolean isSilent() {
    return server.isFrozen() || client.isCutOffFrom(server);
  }

  boolean isCurrent(Request request) {
    return request.session == session;
  }

  /** The server's process has gone. */
  void reset() {
    if (state != State.OPEN || serverIncarnation == server.incarnation()) {
      return;
    }
    if (client.isCutOffFrom(server)) {
      // The client finds out once it can reach the server's machine again.
      network.hold(new Timer(this::reset));
    } else {
      later(simulation.now() + roundTripNanos / 2, this::fail);
    }
  }

  void abandonIfFrom(Node ended) {
    if (ended == client) {
      close();
      failures = 0;
      retryAt = 0;
    }
  }

  private void fail() {
    Request failed = oldest;
    close();
    retryAt = simulation.now() + socket.reconnect().nanos(++failures, network.random());
    while (failed != null && client.isRunning()) {
      Request following = failed.next;
      failed.onFailure();
      failed = following;
    }
    listener.onClose();
  }

  /** Closes it without a word to the listener or to the requests in flight. */
  public void close() {
    state = State.CLOSED;
    session++;
    oldest = null;
    newest = null;
    serving = null;
    inFlight = 0;
    bytesInFlight = 0;
    simulation.cancel(timeout);
    client.connections.remove(this);
    server.connections.remove(this);
  }

  private void later(long time, Runnable action) {
    int scheduledIn = session;
    simulation.at(
        time,
        () -> {
          if (session == scheduledIn) {
            action.run();
          }
        });
  }
}
