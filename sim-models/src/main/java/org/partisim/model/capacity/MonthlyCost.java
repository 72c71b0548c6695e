package org.partisim.model.capacity;

import java.util.List;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.workload.Load;

/**
 * The price of the servers, their disks, and the offered load's traffic between zones on the
 * healthy cluster. It needs no run, so a cluster never gets cheaper by failing.
 */
public final class MonthlyCost {
  private static final double SECONDS_PER_MONTH = 730 * 3600;

  private MonthlyCost() {}

  /** In US dollars. */
  public static double of(Scenario scenario) {
    ClusterSpec cluster = scenario.cluster();
    Hardware broker = cluster.hardware();
    double machine = broker.get(Machine.PRICE) + broker.monthlyDiskPrice();
    if (cluster.sharedHost()) {
      return machine;
    }
    int controllers =
        cluster.metadata() == MetadataMode.KRAFT_COMBINED || broker.provider().isManaged()
            ? 0
            : cluster.controllers();
    double crossZoneBytes =
        loads(scenario).stream()
            .mapToDouble(load -> load.bytesPerSecond() * crossings(cluster, load))
            .sum();
    return cluster.brokers() * machine
        + controllers * cluster.controllerHardware().get(Machine.PRICE)
        + crossZoneBytes * SECONDS_PER_MONTH / 0x1p30 * broker.get(Machine.CROSS_ZONE_PRICE);
  }

  /** Producers without a rate are priced at what would fill the brokers' disks or network. */
  private static List<Load> loads(Scenario scenario) {
    Ceilings perRecord =
        Ceilings.of(
            scenario.cluster(), Load.of(scenario, producer -> producer.rate().isMax() ? 1 : 0));
    double filling = 1 / Math.max(perRecord.disk(), perRecord.network());
    return Load.of(scenario, producer -> Load.longRunRate(scenario, producer, filling));
  }

  /** How often a byte crosses between zones on its way to every replica and group. */
  private static double crossings(ClusterSpec cluster, Load load) {
    int zones = cluster.zones();
    int replication = load.topic().replication();
    int brokerZones = Math.min(zones, cluster.brokers());
    int followersInLeadersZone = (replication - 1) / brokerZones;
    double clientElsewhere = 1 - 1.0 / zones;
    double crossings = clientElsewhere;
    if (!cluster.hardware().provider().isManaged()) {
      crossings += replication - 1 - followersInLeadersZone;
    }
    for (GroupSpec group : load.readers()) {
      boolean readsNearby =
          cluster.fetchesFromFollowers()
              && group.config().values().getOrDefault(Setting.CLIENT_RACK, "").equals("auto");
      crossings +=
          readsNearby ? 1 - (double) Math.min(replication, brokerZones) / zones : clientElsewhere;
    }
    return crossings;
  }
}
