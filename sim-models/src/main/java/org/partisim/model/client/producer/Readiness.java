package org.partisim.model.client.producer;

import static org.partisim.core.Time.NEVER;

import java.util.Arrays;

/**
 * When each of a producer's destinations can next be sent to. The sender asks after every request
 * and response, so these are kept side by side in arrays, by {@link Destination#index}.
 */
final class Readiness {
  /** When some head batch can be sent; never later than that, but possibly earlier. */
  long[] readyAt = {};

  /**
   * When the connection and its thread can take a request; never while something must happen first.
   */
  long[] freeAt = {};

  /** The most records in any open batch. */
  int[] fullest = {};

  /** Makes room for one more destination, and returns its index. */
  int add() {
    int index = readyAt.length;
    readyAt = Arrays.copyOf(readyAt, index + 1);
    freeAt = Arrays.copyOf(freeAt, index + 1);
    fullest = Arrays.copyOf(fullest, index + 1);
    readyAt[index] = NEVER;
    freeAt[index] = NEVER;
    return index;
  }
}
