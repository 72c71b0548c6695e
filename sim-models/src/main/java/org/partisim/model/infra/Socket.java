package org.partisim.model.infra;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

/**
 * How a {@link Connection} is set up.
 *
 * @param roundTripNanos 0 leaves it to the network
 * @param requestWindowBytes the most unacknowledged bytes towards the server
 * @param responseWindowBytes the same, back
 */
public record Socket(
    long requestTimeoutNanos,
    long setupTimeoutNanos,
    Backoff reconnect,
    long roundTripNanos,
    long requestWindowBytes,
    long responseWindowBytes) {
  /** What Linux's automatic tuning allows a socket whose buffer size is not set. */
  public static final long AUTOMATIC_WINDOW_BYTES = 3 << 20;

  /** As between servers, which try again every 50 ms. */
  public static Socket withTimeout(long requestTimeoutNanos) {
    return new Socket(
        requestTimeoutNanos,
        Math.min(requestTimeoutNanos, 10 * SECOND),
        new Backoff(50 * MILLISECOND, 50 * MILLISECOND),
        0,
        AUTOMATIC_WINDOW_BYTES,
        AUTOMATIC_WINDOW_BYTES);
  }

  public Socket withResponseWindow(long bytes) {
    return new Socket(
        requestTimeoutNanos,
        setupTimeoutNanos,
        reconnect,
        roundTripNanos,
        requestWindowBytes,
        bytes);
  }

  /**
   * The window between two buffers of the stated sizes, -1 meaning automatic. Linux doubles a
   * stated size and keeps about a quarter of that for its own bookkeeping.
   */
  public static long window(long sendBufferBytes, long receiveBufferBytes) {
    return Math.min(usable(sendBufferBytes), usable(receiveBufferBytes));
  }

  private static long usable(long bufferBytes) {
    return bufferBytes <= 0 ? AUTOMATIC_WINDOW_BYTES : bufferBytes * 3 / 2;
  }
}
