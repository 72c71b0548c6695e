package org.partisim.model.capacity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.SECOND;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.partisim.model.Simulator;
import org.partisim.model.Traffic;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

/** The bill and the disks of real runs, against sums done by hand from the list prices. */
class BillTest {
  private static final ClusterSpec THREE_ZONES = Traffic.CLUSTER.withZones(3);

  /** 10 MB/s in full batches, kept for a day. */
  private static Scenario load(ClusterSpec cluster) {
    ProducerSpec producer =
        ProducerSpec.of("p", "t", Traffic.perSecond(1000), 10_000)
            .with(Setting.LINGER_MS, 100)
            .with(Setting.BATCH_SIZE, 262_144);
    return Traffic.scenario(cluster, 6, producer)
        .withTopics(List.of(TopicSpec.of("t", 6, 3).with(Setting.RETENTION_MS, 86_400_000)))
        .withGroups(GroupSpec.of("g", "t", 3));
  }

  private static Scenario on(Hardware machine) {
    return load(THREE_ZONES.withHardware(machine));
  }

  private static Scenario times(double factor, Scenario scenario) {
    return scenario.withProducers(
        scenario.producers().get(0).withRate(Traffic.perSecond(1000 * factor)));
  }

  @Test
  void theItemsFollowTheListPricesAndAddUp() {
    RunResult run = Simulator.run(load(THREE_ZONES));
    double perCrossing = 10e6 * 730 * 3600 / 0x1p30 * 0.02;
    assertThat(run.get(Metric.MACHINES_USD)).isEqualTo(714.81);
    assertThat(run.get(Metric.CONTROLLERS_USD)).isEqualTo(178.71);
    assertThat(run.get(Metric.DISKS_USD)).isEqualTo(3 * 1100 * 0.08);
    assertThat(run.get(Metric.CROSS_ZONE_REPLICATION_USD))
        .isCloseTo(2 * perCrossing, withinPercentage(1));
    assertThat(run.get(Metric.CROSS_ZONE_PRODUCE_USD))
        .isCloseTo(perCrossing * 2 / 3, withinPercentage(1))
        .isEqualTo(run.get(Metric.CROSS_ZONE_CONSUME_USD));
    assertThat(
            Stream.of(Metric.values())
                .filter(metric -> metric.kind() == Metric.Kind.COST)
                .mapToDouble(run::get)
                .sum())
        .isCloseTo(run.get(Metric.MONTHLY_COST_USD), within(0.001))
        .isCloseTo(Bill.estimate(load(THREE_ZONES)).total(), withinPercentage(1));
  }

  @Test
  void followerFetchingTakesTheConsumersTrafficOffTheBill() {
    Scenario nearby =
        load(THREE_ZONES.with(Setting.REPLICA_SELECTOR_CLASS, "RackAwareReplicaSelector"))
            .withGroups(GroupSpec.of("g", "t", 3).with(Setting.CLIENT_RACK, "auto"));
    assertThat(Bill.estimate(nearby).items()).containsEntry(Metric.CROSS_ZONE_CONSUME_USD, 0.0);
  }

  @Test
  void brokersThatEventsAddAreBilled() {
    Scenario grown =
        load(THREE_ZONES).withEvents(EventSpec.of(3 * SECOND, EventSpec.Action.ADD_BROKER, ""));
    assertThat(Simulator.run(grown).get(Metric.MACHINES_USD)).isEqualTo(953.08);
    assertThat(Bill.estimate(grown).items()).containsEntry(Metric.MACHINES_USD, 953.08);
  }

  @Test
  void smallBatchesAreBilledAsTheyAreStored() {
    ProducerSpec tiny =
        ProducerSpec.of("p", "t", Traffic.perSecond(20), 50).with(Setting.LINGER_MS, 0);
    Scenario scenario = load(THREE_ZONES).withProducers(tiny);
    RunResult run = Simulator.run(scenario);
    // A record of 57 bytes travels alone, under a header of 61.
    assertThat(run.get(Metric.COMPRESSION_RATIO)).isCloseTo(57.0 / 118, withinPercentage(5));
    assertThat(run.get(Metric.CROSS_ZONE_REPLICATION_USD))
        .isCloseTo(20.0 * 118 * 2 * 730 * 3600 / 0x1p30 * 0.02, withinPercentage(5));
  }

  @Test
  void aRentedDiskIsSizedForRetentionAndAFixedOneFills() {
    RunResult rented = Simulator.run(times(3, load(THREE_ZONES)));
    assertThat(rented.get(Metric.DISK_NEEDED_GB)).isCloseTo(2592, withinPercentage(1));
    assertThat(rented.get(Metric.DISK_SIZE_GB)).isEqualTo(3300);
    assertThat(rented.get(Metric.DISK_FULL_HOURS)).isNaN();

    Hardware fixed = THREE_ZONES.hardware().with(Machine.DISK_SIZE, 1e12);
    assertThat(Simulator.run(times(3, on(fixed))).get(Metric.DISK_FULL_HOURS))
        .isCloseTo(1e12 / 30e6 / 3600, withinPercentage(1));
  }

  @Test
  void aNeedBeyondTheLargestVolumeFillsIt() {
    Scenario year =
        load(THREE_ZONES)
            .withTopics(List.of(TopicSpec.of("t", 6, 3).with(Setting.RETENTION_MS, -1)));
    RunResult run = Simulator.run(year);
    assertThat(run.get(Metric.DISK_SIZE_GB)).isEqualTo(64 * 0x1p40 / 1e9);
    assertThat(run.get(Metric.DISK_FULL_HOURS))
        .isCloseTo(64 * 0x1p40 / 10e6 / 3600, withinPercentage(1));
  }

  @Test
  void throughputAndIopsAreBoughtAsTheLoadNeedsThem() {
    Scenario large = on(Hardware.preset("m7g.8xlarge"));
    Hardware light = RentedDisk.withRates(large).cluster().hardware();
    Hardware heavy = RentedDisk.withRates(times(25, large)).cluster().hardware();
    assertThat(light.get(Machine.DISK_WRITE)).isEqualTo(125 * 0x1p20);
    assertThat(light.get(Machine.DISK_IOPS)).isEqualTo(3000);
    assertThat(heavy.get(Machine.DISK_WRITE)).isCloseTo(1e9, withinPercentage(1));
    assertThat(heavy.get(Machine.DISK_IOPS)).isGreaterThan(3800);
    assertThat(RentedDisk.withRates(times(100, large)).cluster().hardware().get(Machine.DISK_WRITE))
        .isEqualTo(1250e6);
  }

  @Test
  void aStatedThroughputIsKeptEvenIfItIsThePresetsOwn() {
    Scenario stated = on(THREE_ZONES.hardware().with(Machine.DISK_WRITE, 312.5e6));
    assertThat(RentedDisk.withRates(stated)).isEqualTo(stated);
  }
}
