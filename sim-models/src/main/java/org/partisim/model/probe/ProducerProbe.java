package org.partisim.model.probe;

import org.partisim.model.protocol.Batch;

/** Hears what the producers of one scenario entry do. */
public interface ProducerProbe {
  void onRequest(int batches, long batchBytes);

  /**
   * A batch was acknowledged at a time.
   *
   * @param blockedNanos how long its first record had waited for buffer space
   */
  void onAcknowledged(Batch batch, double valueBytes, long blockedNanos, long at);

  void onRemap(Remap remap);
}
