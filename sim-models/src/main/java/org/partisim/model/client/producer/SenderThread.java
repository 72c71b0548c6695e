package org.partisim.model.client.producer;

import org.partisim.core.resource.Cpu;

/**
 * A thread that builds requests and reads responses: Java's one sender, or librdkafka's for a
 * broker.
 */
final class SenderThread {
  long freeAt;
  long workNanos;

  private final Cpu cpu;
  private final boolean shared;

  /** {@code shared} says whether it serves every broker. */
  SenderThread(Cpu cpu, boolean shared) {
    this.cpu = cpu;
    this.shared = shared;
  }

  /** Does some work after what it has in hand, and returns when that is done. */
  long work(long readyAt, double nanos) {
    workNanos += (long) nanos;
    freeAt = cpu.run(Math.max(readyAt, freeAt), (long) nanos);
    return freeAt;
  }

  /** How long it holds up its one broker. A shared thread holds up the whole pass instead. */
  long ownFreeAt() {
    return shared ? 0 : freeAt;
  }
}
