package org.partisim.model.infra;

import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Event;
import org.partisim.core.Simulation;

/**
 * One direction of a connection, for messages that the network cannot take at once. It sends a
 * piece at a time, so connections take turns on a link and share it fairly, and it keeps no more
 * than a window unacknowledged, so a message of several windows takes a round trip for each.
 */
final class Pipe extends Event {
  /** The connection's side of it. */
  interface End {
    /** The most that may have been sent in all, given how much the receiver has read. */
    long readLimit();

    /** The last byte of a message has left at a time. Returns the next message to send, if any. */
    @Nullable Request onLeft(Request message, long at);

    /** Some bytes have left the send buffer. */
    void onDrained();

    boolean isAlive(Request message);
  }

  private final Network network;
  private final Simulation simulation;
  private final Node from;
  private final Node to;
  private final End end;
  private final long windowBytes;
  private final long pieceBytes;

  /** For each piece that is unacknowledged: when its acknowledgement arrives, then its bytes. */
  private final LongArrayFIFOQueue unacknowledged = new LongArrayFIFOQueue();

  private long unacknowledgedBytes;
  private @Nullable Request message;
  private long remainingBytes;

  /** The time from sending a piece until the window has room for another in its place. */
  long turnaroundNanos;

  /** All bytes that have left in this direction. */
  long sentBytes;

  Pipe(Network network, Node from, Node to, long windowBytes, End end) {
    this.network = network;
    this.simulation = network.simulation();
    this.from = from;
    this.to = to;
    this.end = end;
    this.windowBytes = windowBytes;
    pieceBytes = network.pieceBytes(from, to, windowBytes);
  }

  boolean isBusy() {
    return message != null;
  }

  /** Starts an idle pipe on a message. */
  void start(Request first) {
    take(first);
    fire();
  }

  private void take(@Nullable Request next) {
    message = next;
    remainingBytes = next == null ? 0 : next.transferBytes;
  }

  /** The receiver has read more, and says so by a time. */
  void onRead(long heardAt) {
    if (message != null && !isScheduled()) {
      simulation.at(heardAt, this);
    }
  }

  void clear() {
    simulation.cancel(this);
    message = null;
    unacknowledged.clear();
    unacknowledgedBytes = 0;
    sentBytes = 0;
  }

  @Override
  protected void fire() {
    Request sending = message;
    if (sending == null || !end.isAlive(sending)) {
      return;
    }
    long now = simulation.now();
    long resumeAt = Math.max(from.pausedUntil(), to.pausedUntil());
    long wanted = Math.min(Math.min(pieceBytes, remainingBytes), end.readLimit() - sentBytes);
    if (resumeAt > now) {
      simulation.at(resumeAt, this);
    } else if (wanted > 0) {
      sendPiece(sending, wanted, now);
    }
  }

  private void sendPiece(Request sending, long wanted, long now) {
    long startAt = Math.max(roomAt(wanted, now), sending.readyAt);
    long bytes = Math.min(wanted, windowBytes - unacknowledgedBytes);
    long left = network.carry(from, to, sending.onPiece(startAt, bytes), bytes, true);
    // The piece's first packet is acknowledged first, and that lets the next piece begin.
    unacknowledged.enqueue(left - network.transferNanos(from, to, bytes) + turnaroundNanos);
    unacknowledged.enqueue(bytes);
    unacknowledgedBytes += bytes;
    sentBytes += bytes;
    remainingBytes -= bytes;
    if (remainingBytes == 0) {
      message = null;
      Request next = end.onLeft(sending, left);
      if (message == null) {
        take(next);
      }
    }
    if (message != null && !isScheduled()) {
      simulation.at(roomAt(Math.min(pieceBytes, remainingBytes), left), this);
    }
    end.onDrained();
  }

  /**
   * When, from a time on, the window has room for a piece or at least for a good part of itself.
   */
  private long roomAt(long wanted, long time) {
    long at = time;
    while (!unacknowledged.isEmpty()
        && (unacknowledged.firstLong() <= at
            || windowBytes - unacknowledgedBytes < Math.min(wanted, windowBytes / 4))) {
      at = Math.max(at, unacknowledged.dequeueLong());
      unacknowledgedBytes -= unacknowledged.dequeueLong();
    }
    return at;
  }
}
