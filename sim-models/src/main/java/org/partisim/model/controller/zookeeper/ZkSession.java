package org.partisim.model.controller.zookeeper;

import static org.partisim.core.Time.SECOND;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Timer;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.profile.ControlCost;

/**
 * A broker's session with ZooKeeper, and its requests. The session outlives a killed process until
 * it expires.
 */
final class ZkSession {
  /** How often a client that has lost the ensemble tries again. */
  static final long RECONNECT_NANOS = SECOND;

  private static final long LONGEST_PING_NANOS = 10 * SECOND;

  /** Requests are simulated this many to an event, or a whole window if that is more. */
  private static final int LEAST_CHUNK = 10;

  private final ControllerContext context;
  private final Ensemble ensemble;
  private final ZkAgent owner;
  private final int incarnation;

  private final long pingNanos;
  private final long openedAt;
  private final Consumer<ZkSession> onEnd;
  private final Timer expiry = new Timer(this::onExpiry);
  private final Timer ping = new Timer(this::ping);
  private boolean ended;

  ZkSession(
      ControllerContext context, Ensemble ensemble, ZkAgent owner, Consumer<ZkSession> onEnd) {
    this.context = context;
    this.ensemble = ensemble;
    this.owner = owner;

    this.onEnd = onEnd;
    incarnation = owner.node().incarnation();
    openedAt = context.now();
    pingNanos = Math.min(ensemble.sessionNanos() / 3, LONGEST_PING_NANOS);
    touch(openedAt == 0 ? -context.phase(pingNanos) : openedAt);
  }

  ZkAgent owner() {
    return owner;
  }

  long openedAt() {
    return openedAt;
  }

  /** Whether the process that opened it still runs and still has it. */
  boolean isHeld() {
    return !ended && isOwnerAlive();
  }

  private boolean isOwnerAlive() {
    return owner.node().incarnation() == incarnation;
  }

  boolean isConnected() {
    return isHeld() && ensemble.isReachableFrom(owner.node());
  }

  private void touch(long time) {
    renew(time);
    context.simulation().at(time + pingNanos, ping);
  }

  /** Counts the timeout from a time. */
  void renew(long time) {
    context.simulation().at(ensemble.expiryAfter(time), expiry);
  }

  private void ping() {
    if (!isOwnerAlive()) {
      return;
    }
    if (owner.node().pausedUntil() > context.now()) {
      context.simulation().at(owner.node().pausedUntil(), ping);
    } else if (!ensemble.isReachableFrom(owner.node())) {
      context.simulation().after(Math.min(pingNanos, RECONNECT_NANOS), ping);
    } else if (ended) {
      owner.register();
    } else {
      ensemble.leader().chargeMessage();
      touch(context.now());
    }
  }

  private void onExpiry() {
    // An ensemble without a leader expires nothing, and its next leader renews every session.
    if (ensemble.isWorking()) {
      end();
    }
  }

  /** Ends the session at once, if ZooKeeper can be told. */
  void close() {
    if (isConnected()) {
      context.simulation().cancel(expiry);
      end();
    }
  }

  private void end() {
    ended = true;
    onEnd.accept(this);
  }

  /** Reads so many nodes, {@code window} at a time. Nothing follows if the session ends first. */
  void read(int count, int window, Runnable done) {
    new Exchange(count, window, null, done).send();
  }

  /** Writes so many nodes; {@code onWritten} gets each one's number as it becomes durable. */
  void write(int count, int window, IntConsumer onWritten, Runnable done) {
    new Exchange(count, window, onWritten, done).send();
  }

  /** A series of requests. It takes as long as its round trips or its busiest thread, if longer. */
  private final class Exchange {
    private final int count;
    private final int window;
    private final @Nullable IntConsumer onWritten;
    private final Runnable done;
    private final Timer timer = new Timer(this::receive);
    private int answered;
    private int inFlight;

    Exchange(int count, int window, @Nullable IntConsumer onWritten, Runnable done) {
      this.count = count;
      this.window = window;
      this.onWritten = onWritten;
      this.done = done;
    }

    void send() {
      if (answered == count) {
        done.run();
      } else if (isConnected()) {
        inFlight =
            Math.min(
                count - answered, window < LEAST_CHUNK ? LEAST_CHUNK / window * window : window);
        touch(context.now());
        context.simulation().at(answeredAt(), timer);
      } else if (isHeld()) {
        inFlight = 0;
        context.simulation().after(RECONNECT_NANOS, timer);
      }
    }

    private long answeredAt() {
      ZkServer server = ensemble.leader();
      long now = context.now();
      long clientNanos =
          owner.node().cpu().runSlice(owner.nanos(ControlCost.ZK_CLIENT_REQUEST, inFlight)) - now;
      long serverNanos = server.process(inFlight) - now;
      int rounds = IntMath.divide(inFlight, window, RoundingMode.UP);
      long waiting =
          rounds
              * (context.network().roundTripNanos(owner.node(), server.node())
                  + (clientNanos + serverNanos) / inFlight);
      if (onWritten != null) {
        // In a pipeline, a write waits for the sync that is running and then for its own.
        waiting += ensemble.log(inFlight, rounds, inFlight > rounds ? 2 : 1);
      }
      return now + Math.max(waiting, Math.max(clientNanos, serverNanos));
    }

    private void receive() {
      if (isConnected()) {
        for (int i = 0; onWritten != null && i < inFlight; i++) {
          onWritten.accept(answered + i);
        }
        answered += inFlight;
      }
      send();
    }
  }
}
