package org.partisim.model.infra;

import org.partisim.core.Simulation;
import org.partisim.core.resource.Cores;
import org.partisim.core.resource.Disk;
import org.partisim.core.resource.Link;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.profile.SystemCost;

/** A machine: cores, a network interface and a disk, shared by the processes on it. */
public final class Host {

  /** Linux pauses a throttled writer for about this long at a time. */
  private static final double SLACK_SECONDS = 0.2;

  private final Hardware hardware;
  private final Cores cores;
  private final Link in;
  private final Link out;
  private final Disk disk;

  /** {@code saturated} starts it with no room for a burst, as after a long time at full load. */
  Host(Simulation simulation, Hardware hardware, boolean saturated) {
    this.hardware = hardware;
    cores = new Cores(simulation, (int) hardware.get(Machine.CORES));
    in = new Link(simulation, hardware.get(Machine.NETWORK), hardware.get(Machine.NETWORK_BURST));
    out = new Link(simulation, hardware.get(Machine.NETWORK), hardware.get(Machine.NETWORK_BURST));
    disk =
        new Disk(
            simulation,
            hardware.get(Machine.DISK_WRITE),
            hardware.get(Machine.DISK_READ),
            hardware.get(Machine.DISK_IOPS),
            (long) hardware.get(Machine.FSYNC),
            (long)
                Math.min(
                    hardware.get(SystemCost.DIRTY_SHARE) * pageCacheBytes(),
                    saturated
                        ? SLACK_SECONDS * hardware.get(Machine.DISK_WRITE)
                        : Double.MAX_VALUE));
  }

  public double pageCacheBytes() {
    return hardware.get(Machine.MEMORY) - hardware.heapBytes();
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
