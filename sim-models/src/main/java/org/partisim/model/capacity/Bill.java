package org.partisim.model.capacity;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupConfig;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Scenario;
import org.partisim.model.workload.Load;
import org.partisim.model.workload.Retention;

/**
 * What a cluster costs a month, in US dollars. Traffic is priced at the offered load's mean over
 * days and on the healthy cluster, so a cluster never gets cheaper by failing.
 *
 * @param items a value for each metric of {@link Metric.Kind#COST}, in whole cents
 */
public record Bill(Map<Metric, Double> items) {
  private static final double SECONDS_PER_MONTH = 730 * 3600;

  /**
   * The bill without a run. It takes batches to be full, and a producer without a rate to fill the
   * brokers' disks or network. A run prices what it measured instead.
   */
  public static Bill estimate(Scenario given) {
    Scenario scenario = RentedDisk.withRates(given);
    double filling = fillingRate(scenario);
    List<Load> loads = Load.of(scenario, producer -> Load.longRunRate(scenario, producer, filling));
    Hardware machine = scenario.cluster().hardware();
    double remoteBytes = 0;
    if (machine.hasAutoDisk()
        || scenario.topics().stream()
            .anyMatch(topic -> new Retention(scenario, topic).isTiered())) {
      DiskNeed need = new DiskNeed(Layout.initial(scenario), loads);
      machine = RentedDisk.withSizeFor(machine, need.plannedBytes());
      remoteBytes = need.remoteBytes();
    }
    int brokers = scenario.cluster().brokers();
    for (EventSpec event : scenario.events()) {
      if (event.action() == EventSpec.Action.ADD_BROKER) {
        brokers += Math.max(1, event.count());
      } else if (event.action() == EventSpec.Action.REMOVE_BROKER) {
        brokers--;
      }
    }
    return of(scenario.cluster(), machine, brokers, loads, remoteBytes);
  }

  /** The records a second with which each producer without a rate would fill disks or network. */
  private static double fillingRate(Scenario scenario) {
    ClusterSpec cluster = scenario.cluster();
    List<Load> perRecord = Load.of(scenario, producer -> producer.rate().isMax() ? 1 : 0);
    double written = perRecord.stream().mapToDouble(Load::writtenBytesPerSecond).sum();
    double sent = perRecord.stream().mapToDouble(Load::sentBytesPerSecond).sum();
    double byDisk = cluster.hardware().get(Machine.DISK_WRITE) / written;
    return cluster.sharedHost()
        ? byDisk
        : cluster.brokers()
            * Math.min(byDisk, cluster.hardware().get(Machine.NETWORK) / Math.max(written, sent));
  }

  /**
   * Prices a cluster.
   *
   * @param machine a broker's, with the disk that it rents
   * @param brokers how many are paid for, which under an autoscaler is a mean over time
   */
  public static Bill of(
      ClusterSpec cluster, Hardware machine, double brokers, List<Load> loads, double remoteBytes) {
    Map<Metric, Double> items = new EnumMap<>(Metric.class);
    Stream.of(Metric.values())
        .filter(metric -> metric.kind() == Metric.Kind.COST)
        .forEach(metric -> items.put(metric, 0.0));
    double machines = cluster.sharedHost() ? 1 : brokers;
    items.put(Metric.MACHINES_USD, machines * machine.get(Machine.PRICE));
    items.put(Metric.DISKS_USD, machines * machine.monthlyDiskPrice());
    items.put(Metric.REMOTE_STORAGE_USD, remoteBytes / 0x1p30 * machine.get(Machine.REMOTE_PRICE));
    if (!cluster.sharedHost()) {
      if (cluster.metadata() != MetadataMode.KRAFT_COMBINED && !machine.provider().isManaged()) {
        items.put(
            Metric.CONTROLLERS_USD,
            cluster.controllers() * cluster.controllerHardware().get(Machine.PRICE));
      }
      loads.forEach(load -> addTraffic(cluster, load, items));
    }
    items.replaceAll((item, dollars) -> Math.round(dollars * 100) / 100.0);
    return new Bill(items);
  }

  /**
   * Charges a byte each time that it crosses between zones on its way to every replica and group.
   */
  private static void addTraffic(ClusterSpec cluster, Load load, Map<Metric, Double> items) {
    double perCrossing =
        load.bytesPerSecond()
            * SECONDS_PER_MONTH
            / 0x1p30
            * cluster.hardware().get(Machine.CROSS_ZONE_PRICE);
    int zones = cluster.zones();
    int replication = load.topic().replication();
    int brokerZones =
        (int) IntStream.range(0, cluster.brokers()).map(cluster::zoneOf).distinct().count();
    double clientElsewhere = 1 - 1.0 / zones;
    items.merge(Metric.CROSS_ZONE_PRODUCE_USD, perCrossing * clientElsewhere, Double::sum);
    if (!cluster.hardware().provider().isManaged()) {
      int followersElsewhere = replication - 1 - (replication - 1) / brokerZones;
      items.merge(Metric.CROSS_ZONE_REPLICATION_USD, perCrossing * followersElsewhere, Double::sum);
    }
    for (GroupSpec group : load.readers()) {
      double crossings =
          GroupConfig.of(cluster, group).readsInOwnZone() && cluster.fetchesFromFollowers()
              ? 1 - (double) Math.min(replication, brokerZones) / zones
              : clientElsewhere;
      items.merge(Metric.CROSS_ZONE_CONSUME_USD, perCrossing * crossings, Double::sum);
    }
  }

  public double total() {
    return Math.round(items.values().stream().mapToDouble(Double::doubleValue).sum() * 100) / 100.0;
  }
}
