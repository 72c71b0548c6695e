package org.partisim.core.resource;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import org.partisim.core.Simulation;

/**
 * A disk behind a write-back cache. Writes return at once until the cache's room for dirty data is
 * used up, and then at the disk's pace. Reads and syncs wait for the device, pass the write-back
 * queue, and take device time from it.
 */
public final class Disk implements Resource {
  /**
   * A volume's rate is a quota over about this long, within which a sync costs only its latency.
   */
  private static final long RATE_WINDOW_NANOS = 20 * MILLISECOND;

  private final Simulation simulation;
  private final Link device;
  private final Link foreground;
  private final double readNanosPerByte;
  private final long operationNanos;
  private final long syncNanos;
  private final long burstNanos;

  /**
   * Creates an idle disk.
   *
   * @param burstBytes how far writers may run ahead of the device
   */
  public Disk(
      Simulation simulation,
      double writeBytesPerSecond,
      double readBytesPerSecond,
      double operationsPerSecond,
      long syncNanos,
      long burstBytes) {
    this.simulation = simulation;
    this.device = new Link(simulation, writeBytesPerSecond);
    this.foreground = new Link(simulation, writeBytesPerSecond);
    this.readNanosPerByte = SECOND / readBytesPerSecond;
    this.operationNanos = (long) (SECOND / operationsPerSecond);
    this.syncNanos = syncNanos;
    this.burstNanos = device.nanosFor(burstBytes);
  }

  /** Writes into the cache, and returns how long the writer is held up. */
  public long write(long bytes) {
    return Math.max(0, device.transfer(0, bytes) - simulation.now() - burstNanos);
  }

  /** Writes with {@code syncs} fsyncs, one after another, and returns how long that takes. */
  public long writeAndSync(long bytes, int syncs) {
    long transfer = device.nanosFor(bytes);
    // A device with no sync time is memory, which has no limit on operations either.
    long deviceNanos = syncNanos == 0 ? transfer : Math.max(transfer, syncs * operationNanos);
    return Math.max(syncs * syncNanos, serve(deviceNanos) - RATE_WINDOW_NANOS);
  }

  /** Reads from {@code files} files that are not in the cache, and returns how long that takes. */
  public long read(long bytes, int files) {
    return serve(Math.max((long) (bytes * readNanosPerByte), files * operationNanos));
  }

  private long serve(long deviceNanos) {
    // While write-back is running, it takes half of the device.
    boolean shared = device.backlogNanos() > foreground.backlogNanos() + deviceNanos;
    device.reserve(0, deviceNanos);
    return foreground.reserve(0, shared ? 2 * deviceNanos : deviceNanos) - simulation.now();
  }

  /** Has the device do small writes in the background, which take their turn with the rest. */
  public void writeBack(double operations) {
    device.reserve(0, syncNanos == 0 ? 0 : (long) (operations * operationNanos));
  }

  /** How long the device needs for what it has been given. */
  public long backlogNanos() {
    return device.backlogNanos();
  }

  @Override
  public double busyNanos() {
    return device.busyNanos();
  }
}
