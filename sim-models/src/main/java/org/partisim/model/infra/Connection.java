package org.partisim.model.infra;

import static java.util.Objects.requireNonNull;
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

    /** The send buffer was full, and has room again. */
    default void onWritable() {}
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

  private final long requestPieceBytes;
  private final long responsePieceBytes;
  private final Timer timeout = new Timer(this::checkTimeout);

  int number;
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

  // They are made when a message first needs one.
  private @Nullable Pipe requests;
  private @Nullable Pipe responses;

  private long queuedBytes;
  private long refillNanos;
  private boolean full;
  private long unmutedAt;
  private long throttledUntil;
  private long lastRequestAt;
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
    requestPieceBytes = network.pieceBytes(client, server, socket.requests().windowBytes());
    responsePieceBytes = network.pieceBytes(server, client, socket.responses().windowBytes());
  }

  /** Sets how long the client takes to notice room in its socket buffer and write more. */
  public void refillAfter(long nanos) {
    refillNanos = nanos;
  }

  public boolean isOpen() {
    return state == State.OPEN;
  }

  public boolean isOpening() {
    return state == State.OPENING;
  }

  /** Whether its last attempt or session ended in failure, and it has not opened since. */
  public boolean hasFailed() {
    return state != State.OPEN && failures > 0;
  }

  /** Until when the last response asked the client to send nothing. */
  public long throttledUntil() {
    return throttledUntil;
  }

  public int inFlight() {
    return inFlight;
  }

  public void forEachInFlight(Consumer<Request> action) {
    for (Request request = oldest; request != null; request = request.next) {
      action.accept(request);
    }
  }

  /** Whether the socket has taken all of the last request, so that the client can write another. */
  public boolean isWritable() {
    return !full;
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
      number = server.accept();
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
    request.endPosition = queuedBytes += bytes;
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

  private void transmit(Request request, long builtAt) {
    long readyAt = Math.max(builtAt, client.pausedUntil());
    request.sentAt = request.readyAt = readyAt;
    request.serverIncarnation = serverIncarnation;
    request.transferBytes = request.bytes;
    Pipe pipe = requests;
    if (pipe != null && pipe.isBusy()) {
      checkFull(pipe);
    } else if (request.records
        && (request.bytes > requestPieceBytes || bytesInFlight > socket.requests().windowBytes())) {
      pipe =
          requests =
              pipe != null
                  ? pipe
                  : new Pipe(
                      network, client, server, socket.requests().windowBytes(), new RequestEnd());
      pipe.turnaroundNanos = roundTripNanos + refillNanos;
      pipe.sentBytes = request.endPosition - request.bytes;
      pipe.start(request);
      checkFull(pipe);
    } else {
      onRequestLeft(
          request, network.carry(client, server, readyAt, request.bytes, request.records));
    }
    if (!timeout.isScheduled()) {
      simulation.at(readyAt + socket.requestTimeoutNanos(), timeout);
    }
  }

  private void onRequestLeft(Request request, long at) {
    // Requests arrive in order, even when a small one follows one that had to queue.
    lastRequestAt = Math.max(lastRequestAt, at + roundTripNanos / 2);
    simulation.at(lastRequestAt, request);
  }

  /** What is on its way stays in the send buffer until it is acknowledged. */
  private void checkFull(Pipe pipe) {
    Socket.Buffers buffers = socket.requests();
    full =
        pipe.isBusy() && queuedBytes - pipe.sentBytes > buffers.sendBytes() - buffers.windowBytes();
  }

  private final class RequestEnd implements Pipe.End {
    /** The server reads only the request that it is serving, and its buffer holds some more. */
    @Override
    public long readLimit() {
      return (serving == null ? queuedBytes : serving.endPosition)
          + socket.requests().receiveBytes();
    }

    @Override
    public @Nullable Request onLeft(Request message, long at) {
      onRequestLeft(message, at);
      return message.next;
    }

    @Override
    public void onDrained() {
      if (full) {
        checkFull(requireNonNull(requests));
        if (!full) {
          listener.onWritable();
        }
      }
    }

    @Override
    public boolean isAlive(Request message) {
      return !server.isFrozen();
    }
  }

  private final class ResponseEnd implements Pipe.End {
    @Override
    public long readLimit() {
      return Long.MAX_VALUE / 2;
    }

    @Override
    public @Nullable Request onLeft(Request message, long at) {
      onResponseLeft(message, at);
      return null;
    }

    @Override
    public void onDrained() {}

    @Override
    public boolean isAlive(Request message) {
      return message.serverIncarnation == server.incarnation();
    }
  }

  /** Moves a request on when its event fires. */
  void advance(Request request) {
    Stage stage = request.stage;
    long resumeAt = (stage == Stage.INBOUND ? client : server).pausedUntil();
    if (resumeAt > simulation.now()) {
      lastResponseAt =
          stage == Stage.INBOUND ? Math.max(lastResponseAt, resumeAt + 1) : lastResponseAt;
      simulation.at(resumeAt, request);
    } else if (stage == Stage.SERVED) {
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
      if (request.muteNanos > 0) {
        throttledUntil = simulation.now() + request.muteNanos;
        request.muteNanos = 0;
      }
      request.onResponse();
    } else if (request.serverIncarnation == server.incarnation()) {
      request.stage = Stage.WAITING;
      if (request == serving) {
        serve(request);
      }
    }
  }

  private void serve(Request request) {
    if (unmutedAt > simulation.now()) {
      simulation.at(unmutedAt, request);
    } else {
      request.stage = Stage.SERVED;
      request.onArrival();
    }
  }

  void respond(Request request, long readyAt, long bytes, boolean records) {
    endIdling(request);
    // A request that waited may still have its timer set.
    simulation.cancel(request);
    request.stage = Stage.INBOUND;
    if (request.session != session) {
      return;
    }
    long startAt = Math.max(readyAt, server.pausedUntil());
    long window = socket.responses().windowBytes();
    if (!records) {
      long windows = bytes > window ? (bytes - 1) / window : 0;
      onResponseLeft(
          request, network.carry(server, client, startAt, bytes, false) + windows * roundTripNanos);
    } else if (bytes <= responsePieceBytes) {
      onResponseLeft(
          request, network.carry(server, client, request.onPiece(startAt, bytes), bytes, true));
    } else {
      if (responses == null) {
        responses = new Pipe(network, server, client, window, new ResponseEnd());
        responses.turnaroundNanos = roundTripNanos;
      }
      request.readyAt = startAt;
      request.transferBytes = bytes;
      responses.start(request);
    }
  }

  private void onResponseLeft(Request request, long left) {
    lastResponseAt = Math.max(lastResponseAt, left + roundTripNanos / 2);
    simulation.at(lastResponseAt, request);
    unmutedAt = left + request.muteNanos;
    Request next = request.next;
    serving = next;
    if (next != null && next.stage == Stage.WAITING) {
      simulation.at(unmutedAt, next);
    }
    if (requests != null) {
      requests.onRead(unmutedAt + roundTripNanos / 2);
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
    long due =
        Math.max(
            Math.max(first.sentAt, throttledUntil) + socket.requestTimeoutNanos(),
            client.pausedUntil());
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
    return server.isFrozen() || server.isSuspended() || client.isCutOffFrom(server);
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
    queuedBytes = 0;
    unmutedAt = 0;
    throttledUntil = 0;
    full = false;
    if (requests != null) {
      requests.clear();
    }
    if (responses != null) {
      responses.clear();
    }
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
