package org.partisim.model.infra;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Request} made of lambdas, for protocols in which one allocation per request is no cost.
 *
 * @param <T> the answer's type
 */
public final class Call<T> extends Request {
  private final Consumer<Call<T>> atServer;
  private final Consumer<T> onAnswer;
  private final Runnable onFailure;
  private @Nullable T answer;

  /** {@code atServer} runs on arrival, and calls {@link #answer} then or later. */
  public Call(Consumer<Call<T>> atServer, Consumer<T> onAnswer, Runnable onFailure) {
    this.atServer = atServer;
    this.onAnswer = onAnswer;
    this.onFailure = onFailure;
  }

  /** Sends the answer at {@code readyAt}, which is now or later. */
  public void answer(T value, long readyAt, long bytes) {
    answer = value;
    respond(readyAt, bytes, false);
  }

  @Override
  protected void onArrival() {
    atServer.accept(this);
  }

  @Override
  protected void onResponse() {
    onAnswer.accept(requireNonNull(answer));
  }

  @Override
  protected void onFailure() {
    onFailure.run();
  }
}
