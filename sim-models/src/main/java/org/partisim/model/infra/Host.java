package org.partisim.model.infra;

import org.partisim.core.Simulation;
import org.partisim.core.resource.Cores;
import org.partisim.core.resource.Disk;
import org.partisim.core.resource.Link;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;

/** A machine: cores, a network interface and a disk, shared by the processes on it. */
public final class Host {
  /**
   * Linux starts write-back when a tenth of the cache is dirty and stops writers between 15% and
   * 20%, so a cluster in steady state has this share left for a burst.
   */
  private static final double BURST_SHARE = 0.075;

  /** Linux pauses a throttled writer for about this long at a time. */
  private static final double SLACK_SECONDS = 0.2;

  /** Kafka's usual heap, which small machines cut to a quarter of their memory. */
  private static final double HEAP_BYTES = 6 * 0x1p30;

  private final Hardware hardware;
  private final Cores cores;
  private final Link in;
  private final Link out;
  private final Disk disk;

  /** {@code saturated} starts it with no room for a burst, as after a long time at full load. */
  Host(Simulation simulation, Hardware hardware, boolean saturated) {
    this.hardware = hardware;
    cores = new Cores(simulation, (int) hardware.get(Machine.CORES));
    in = new Link(simulation, hardware.get(Machine.NETWORK));
    out = new Link(simulation, hardware.get(Machine.NETWORK));
    disk =
        new Disk(
            simulation,
            hardware.get(Machine.DISK_WRITE),
            hardware.get(Machine.DISK_READ),
            hardware.get(Machine.DISK_IOPS),
            (long) hardware.get(Machine.FSYNC),
            (long)
                Math.min(
                    BURST_SHARE * pageCacheBytes(),
                    saturated
                        ? SLACK_SECONDS * hardware.get(Machine.DISK_WRITE)
                        : Double.MAX_VALUE));
  }

  public double pageCacheBytes() {
    double memory = hardware.get(Machine.MEMORY);
    return memory - Math.min(HEAP_BYTES, memory / 4);
  }

  public Hardware hardware() {
    return hardware;
  }

  public Cores cores() {
    return cores;
  }

  public Link in() {
    return in;
  }

  public Link out() {
    return out;
  }

  public Disk disk() {
    return disk;
  }
}
