package org.partisim.model.controller.common;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Timer;
import org.partisim.model.infra.Call;
import org.partisim.model.infra.Connection;
import org.partisim.model.infra.Node;
import org.partisim.model.infra.Socket;

/**
 * A broker's line to whichever server it takes for the controller, with one call at a time,
 * repeated until a controller answers (Kafka's NodeToControllerChannelManager).
 *
 * @param <S> the kind of server that may be the controller
 */
public final class ControllerLink<S extends Server> {
  /** Kafka's {@code controller.socket.timeout.ms}. */
  public static final long TIMEOUT_NANOS = 30 * SECOND;

  private static final long RETRY_NANOS = 100 * MILLISECOND;

  /** What a call does on arrival. */
  public interface Handler<S, T> {
    /**
     * Returns false if the server is not the controller; else it calls {@code reply} then or later.
     */
    boolean handle(S server, Consumer<T> reply);
  }

  private final ControllerContext context;
  private final Node node;
  private final Socket socket;
  private final Supplier<@Nullable S> controller;
  private final Timer retry = new Timer(this::resend);
  private @Nullable S connectedTo;
  private @Nullable Connection connection;
  private @Nullable Runnable attempt;

  public ControllerLink(
      ControllerContext context, Node node, long timeoutNanos, Supplier<@Nullable S> controller) {
    this.context = context;
    this.node = node;
    this.controller = controller;
    socket = Socket.withTimeout(timeoutNanos);
    node.onStop(
        () -> {
          attempt = null;
          disconnect();
        });
  }

  public boolean isBusy() {
    return attempt != null;
  }

  /** Starts a call, whose answer is about as large as its request. */
  public <T> void call(long bytes, Handler<S, T> handler, Consumer<T> onAnswer) {
    attempt = () -> send(bytes, handler, onAnswer);
    resend();
  }

  /** The broker has learnt of a new controller, so an open call goes there. */
  public void redirect() {
    disconnect();
    resend();
  }

  private void disconnect() {
    context.simulation().cancel(retry);
    if (connection != null) {
      connection.close();
    }
    connection = null;
    connectedTo = null;
  }

  private void resend() {
    if (attempt != null) {
      attempt.run();
    }
  }

  private <T> void send(long bytes, Handler<S, T> handler, Consumer<T> onAnswer) {
    S server = controller.get();
    if (server == null) {
      return;
    }
    if (connection == null || connectedTo != server) {
      disconnect();
      connection = new Connection(context.network(), node, server.node(), socket);
      connectedTo = server;
    }
    requireNonNull(connection)
        .send(
            new Call<Optional<T>>(
                call -> {
                  server.chargeMessage();
                  if (!handler.handle(
                      server, answer -> call.answer(Optional.of(answer), context.now(), bytes))) {
                    call.answer(Optional.empty(), context.now(), bytes);
                  }
                },
                answer -> {
                  if (answer.isPresent()) {
                    attempt = null;
                    onAnswer.accept(answer.get());
                  } else {
                    retryLater();
                  }
                },
                this::retryLater),
            bytes);
  }

  private void retryLater() {
    context.simulation().after(RETRY_NANOS, retry);
  }
}
