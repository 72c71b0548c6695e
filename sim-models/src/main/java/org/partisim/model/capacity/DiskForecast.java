package org.partisim.model.capacity;

import java.util.ArrayList;
import java.util.List;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.Scenario;
import org.partisim.model.workload.Load;

/** The disks of a scenario before it is run, with batches taken to be full. */
public record DiskForecast(Layout layout, List<Load> loads) {
  /** A producer without a rate is taken to add nothing, so that no limit is passed by a guess. */
  public static DiskForecast of(Layout layout) {
    Scenario scenario = layout.scenario();
    return new DiskForecast(
        layout, Load.of(scenario, producer -> Load.longRunRate(scenario, producer, 0)));
  }

  /** Says where a broker would need more than a share of its disk, or of its memory maps. */
  public List<Notice> limitsPassed(double share) {
    DiskNeed need = new DiskNeed(layout, loads);
    Hardware machine = layout.scenario().cluster().hardware();
    double diskBytes = RentedDisk.withSizeFor(machine, Double.MAX_VALUE).get(Machine.DISK_SIZE);
    List<Notice> notices = new ArrayList<>();
    need.fills(share * diskBytes).ifPresent(notices::add);
    notices.addAll(new Footprint(layout, need.segments(diskBytes)).limitsPassed(share));
    return notices;
  }
}
