package org.partisim.model.capacity;

import java.util.List;
import java.util.Optional;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.workload.Load;

/**
 * The offered load against all brokers' disks and networks together: the bound in AWS's sizing
 * formula. A load within it may still overload the cluster; one beyond it always does.
 *
 * @param disk the share of the disks' write rate that the load needs
 * @param network the same for the network, in its busier direction
 */
public record Ceilings(double disk, double network) {
  /** So far beyond a ceiling that no buffer hides it from a simulated run. */
  private static final double HOPELESS = 1.1;

  public static Ceilings of(Scenario scenario) {
    return of(
        scenario.cluster(),
        Load.of(
            scenario,
            producer ->
                producer.rate().isMax()
                    ? 0
                    : producer
                        .rate()
                        .meanPerSecond(scenario.warmupNanos(), scenario.durationNanos())));
  }

  static Ceilings of(ClusterSpec cluster, List<Load> loads) {
    double written = loads.stream().mapToDouble(Load::writtenBytesPerSecond).sum();
    double sent = loads.stream().mapToDouble(Load::sentBytesPerSecond).sum();
    Hardware hardware = RentedDisk.fastest(cluster.hardware());
    int machines = cluster.sharedHost() ? 1 : cluster.brokers();
    return new Ceilings(
        written / machines / hardware.get(Machine.DISK_WRITE),
        cluster.sharedHost()
            ? 0
            : Math.max(written, sent) / machines / hardware.get(Machine.NETWORK));
  }

  /** Why the cluster cannot carry the load, if that is certain. */
  public Optional<String> rulesOut() {
    double worst = Math.max(disk, network);
    return worst <= HOPELESS
        ? Optional.empty()
        : Optional.of(
            "the load needs "
                + Math.round(100 * worst)
                + "% of the brokers' "
                + (disk > network ? "disk write rate" : "network"));
  }
}
