package org.partisim.model.infra;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.partisim.core.Event;

/**
 * A request and its response, travelling as one event. It may be sent again once answered, but not
 * once failed, because the server may still hold it.
 */
public abstract class Request extends Event {
  enum Stage {
    OUTBOUND,
    WAITING,
    SERVED,
    INBOUND
  }

  private @Nullable Connection connection;
  @Nullable Request next;
  Stage stage = Stage.OUTBOUND;
  int session;
  int serverIncarnation;
  long sentAt;
  long bytes;
  boolean records;
  boolean idle;

  /** For a {@link Pipe}: the size of the request or of its response, and when that can start. */
  long transferBytes;

  long readyAt;

  /** All request bytes of its connection, up to its own last. */
  long endPosition;

  long muteNanos;

  /** At the server, when its turn on the connection has come. It must end in {@link #respond}. */
  protected abstract void onArrival();

  /** At the server, at the time given to {@link #wakeAt}. */
  protected void onWake() {}

  /**
   * At the sender, before each piece of a message with records leaves. Returns when it can, which
   * is later if the bytes must first come from a disk.
   */
  protected long onPiece(long readyAt, long bytes) {
    return readyAt;
  }

  /** At the client. */
  protected abstract void onResponse();

  /** At the client, when the connection closed first. The server may have acted on it. */
  protected abstract void onFailure();

  /** Has {@link #onWake} called at a time, if the server is still the same process then. */
  public final void wakeAt(long time) {
    connection().endIdling(this);
    connection().simulation.at(time, this);
  }

  /**
   * Stands for a long poll that keeps expiring empty and being sent again. It does not time out
   * while the server can be reached.
   */
  public final void idle() {
    idle = true;
  }

  /**
   * Sends the response.
   *
   * @param records whether it carries records, and so queues for the network
   */
  public final void respond(long readyAt, long bytes, boolean records) {
    connection().respond(this, readyAt, bytes, records);
  }

  /** Has the server read nothing more from its connection for a time after the response. */
  public final void muteAfterResponse(long nanos) {
    muteNanos = nanos;
  }

  /** The number that the server gave its connection, which ties that to one network thread. */
  public final int connectionNumber() {
    return connection().number;
  }

  /** Whether the connection that it was sent on is still open. */
  public final boolean isAwaited() {
    return connection().isCurrent(this);
  }

  /** The size of the request as sent. */
  public final long requestBytes() {
    return bytes;
  }

  final void sendOn(Connection connection) {
    this.connection = connection;
  }

  private Connection connection() {
    return requireNonNull(connection);
  }

  @Override
  protected final void fire() {
    connection().advance(this);
  }
}
