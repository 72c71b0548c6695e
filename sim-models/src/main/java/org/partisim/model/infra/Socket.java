package org.partisim.model.infra;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.profile.SystemCost;

/**
 * How a {@link Connection} is set up.
 *
 * @param roundTripNanos 0 leaves it to the network
 */
public record Socket(
    long requestTimeoutNanos,
    long setupTimeoutNanos,
    Backoff reconnect,
    long roundTripNanos,
    Buffers requests,
    Buffers responses) {

  /** The bytes that the two ends of one direction can hold. */
  public record Buffers(long sendBytes, long receiveBytes) {
    private static final Buffers UNLIMITED = new Buffers(Long.MAX_VALUE / 4, Long.MAX_VALUE / 4);

    /** Linux grows an automatic send buffer to a few times what the connection has in flight. */
    private static final int AUTOMATIC_SEND_WINDOWS = 4;

    /** Between buffers of the stated sizes, where 0 or less leaves the size to the kernel. */
    public static Buffers of(
        Hardware sender, long sendBufferBytes, Hardware receiver, long receiveBufferBytes) {
      double receive =
          receiveBufferBytes <= 0
              ? receiver.get(SystemCost.AUTOMATIC_WINDOW)
              : granted(receiver, receiveBufferBytes) * receiver.get(SystemCost.RECEIVE_WINDOW);
      double send =
          sendBufferBytes <= 0
              ? Math.min(sender.get(SystemCost.AUTOMATIC_WINDOW), AUTOMATIC_SEND_WINDOWS * receive)
              : granted(sender, sendBufferBytes) * sender.get(SystemCost.SEND_WINDOW);
      return new Buffers((long) Math.max(LEAST_BYTES, send), (long) Math.max(LEAST_BYTES, receive));
    }

    private static double granted(Hardware machine, long statedBytes) {
      return Math.min((double) statedBytes, machine.get(Machine.MAX_SOCKET_BUFFER));
    }

    /** The most bytes that can be unacknowledged. */
    public long windowBytes() {
      return Math.min(sendBytes, receiveBytes);
    }
  }

  /** Linux gives no socket less. */
  private static final int LEAST_BYTES = 2304;

  /** As between servers, which try again every 50 ms. Its buffers are never the limit. */
  public static Socket withTimeout(long requestTimeoutNanos) {
    return new Socket(
        requestTimeoutNanos,
        Math.min(requestTimeoutNanos, 10 * SECOND),
        new Backoff(50 * MILLISECOND, 50 * MILLISECOND),
        0,
        Buffers.UNLIMITED,
        Buffers.UNLIMITED);
  }

  public Socket withResponses(Buffers buffers) {
    return new Socket(
        requestTimeoutNanos, setupTimeoutNanos, reconnect, roundTripNanos, requests, buffers);
  }
}
